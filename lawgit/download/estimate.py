"""How much a fetch will download."""

from lawgit.download.cache import Remote
from lawgit.download.client import Client, Offer
from lawgit.download.plan import Wanted
from lawgit.work import Progress

MAX_SIZE_REQUESTS = 120


def estimate(client: Client, things: list[Wanted], progress: Progress) -> str:
    listed = [w.size for w in things if w.size and not client.cache_file(w.remotes[0]).exists()]
    unlisted = [wanted for wanted in things if wanted.size is None]
    # Asking for every size of a long plan would take minutes, so a sample stands for it.
    sample = unlisted[:: len(unlisted) // MAX_SIZE_REQUESTS + 1]
    offers: dict[Remote, Offer | None] = {}
    for done, wanted in enumerate(sample, 1):
        for remote in wanted.remotes:
            if remote not in offers:
                offers[remote] = client.offer(remote)
            if offers[remote]:
                break
        progress("Asking for sizes", done, len(sample))
    sizes = [offer.size for offer in offers.values() if offer and offer.size != 0]
    scale = len(unlisted) / (len(sample) or 1)
    files = len(listed) + round(scale * len(sizes))
    megabytes = (sum(listed) + scale * sum(filter(None, sizes))) / 1e6
    if not files:
        return "nothing large to download"
    if None in sizes and not megabytes:
        return f"downloading an amount that the site does not state, in {files:,} file(s)"
    bound = "at least" if None in sizes else "about"
    return f"downloading {bound} {megabytes:,.1f} MB in {files:,} file(s)"
