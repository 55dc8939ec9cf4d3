"""Whether a letterhead or a footer, added to a real docket, changes any of its campaigns.

python benchmarks/reuse_boilerplate.py [unseen] [letters] [developed] [--first N] [--refit]

All three parts run by default. `--first N` takes only the first N comments of each docket.
A fit depends only on the texts, so it is not repeated where cutting gives the clean docket's texts
back byte for byte. `--refit` repeats it even then, for the share of 80 %.
"""

import argparse
import random
from collections import Counter, defaultdict
from functools import cache
from itertools import product

from harness import corpus, report
from reuse_passages import DEVELOPED, LETTERS, UNSEEN

import lawgit

SHARES = 0.3, 0.8, 1.0
JOINS = {"own line": "\n\n", "run in": " "}
NAMES = "Ames Bell Cole Dale Eden Ford Gray Hale Ives Jay Kent Lane Moss Nash Orr Page".split()
LETTER_DOCKET = 1000  # Comments.


@cache
def dockets() -> dict[str, list[str]]:
    paths = sorted((corpus() / "texts/comments").iterdir())
    return {p.stem: [c.text for c in lawgit.CommentFiles(p)][: OPTIONS.first] for p in paths}


@cache
def clean(name: str) -> lawgit.Docket:
    return lawgit.Docket(dockets()[name])


def members(docket: lawgit.Docket) -> list[frozenset[int]]:
    """For each comment, the members of its campaign."""
    campaigns = [row.campaign for row in docket.comments()]
    groups = defaultdict(list)
    for place, campaign in enumerate(campaigns):
        groups[campaign] += [place] if campaign else []
    sets = {campaign: frozenset(places) for campaign, places in groups.items()}
    return [sets[campaign] for campaign in campaigns]


def moved(before: lawgit.Docket, after: lawgit.Docket) -> int:
    """The comments that enter or leave a campaign, with campaigns paired by their overlap."""
    pairs = Counter(zip(members(before), members(after), strict=True))
    nobody = frozenset[int]()
    stayed, old, new = pairs[nobody, nobody], {nobody}, {nobody}
    for (was, now), count in pairs.most_common():
        if was not in old and now not in new:
            stayed, old, new = stayed + count, old | {was}, new | {now}
    return pairs.total() - stayed


def same_texts(first: lawgit.Docket, second: lawgit.Docket) -> bool:
    a, b = first.corpus, second.corpus
    return a.roll.numbers == b.roll.numbers and a.utf8.tobytes() == b.utf8.tobytes()


def add(texts: list[str], passage: str, place: str, share: float, join: str) -> list[str]:
    """In a passage, {n} and {name} stand for a number and a name that vary."""
    draw, changed = random.Random(passage), list(texts)
    for row in draw.sample(range(len(texts)), round(share * len(texts))):
        name = " ".join(draw.sample(NAMES, 2))
        parts = [passage.format(n=draw.randint(1, 28), name=name), texts[row]]
        changed[row] = join.join(parts if place == "start" else parts[::-1])
    return changed


def boilerplate(title: str, passages: dict[str, tuple[str, str]]) -> None:
    results = defaultdict(list)
    for (name, texts), kind, share, join in product(dockets().items(), passages, SHARES, JOINS):
        place, passage = passages[kind]
        docket = lawgit.Docket(add(texts, passage, place, share, JOINS[join]))
        must_fit = share == 0.8 and OPTIONS.refit
        is_same = not must_fit and same_texts(clean(name), docket)
        count = 0 if is_same else moved(clean(name), docket)
        results[share].append(count / len(texts))
        if count:
            print(f"  {name}, {kind}, {share:.0%}, {join}: {count:,} of {len(texts):,} moved")
    for share, changes in results.items():
        detail = f"{changes.count(0)} of {len(changes)} unchanged; worst {max(changes):.1%} moved"
        report(f"{title} passages on {share:.0%}", changes.count(0) / len(changes), "= 1", detail)


def letters() -> None:
    """The opposite fault: 80 % send one letter, and their own paragraph opens a real comment."""
    shares = []
    for name, letter, own in product(dockets(), LETTERS, ("before", "after", "some", "none")):
        rows = zip(dockets()[name], clean(name).comments(), strict=True)
        texts = [text for text, row in rows if row.kind == "text" and not row.campaign]
        draw = random.Random(letter)
        texts = draw.sample(texts, min(len(texts), LETTER_DOCKET))
        senders = round(0.8 * len(texts))
        for row in range(senders):
            paragraph = " ".join(texts[row].split()[: len(letter.split()) // 2])
            forms = {"before": [paragraph, letter], "after": [letter, paragraph], "none": [letter]}
            texts[row] = "\n\n".join(forms.get(own) or draw.choice(list(forms.values())))
        shares.append([])
        for keep in False, True:
            found = lawgit.Docket(texts, lawgit.ReuseSettings(keep_boilerplate=keep)).comments()
            sizes = Counter(row.campaign for row in found[:senders] if row.campaign)
            shares[-1].append(max(sizes.values(), default=0) / senders)
        if shares[-1][0] < 0.95:
            print(
                f"  {name}, {letter[:20]!r}, {own}: {shares[-1][0]:.0%}; uncut {shares[-1][1]:.0%}"
            )
    cut, uncut = zip(*shares, strict=True)
    detail = f"of {len(cut)} dockets; {min(uncut):.2f} with nothing cut"
    report("senders of a letter in one campaign, worst", min(cut), ">= 0.95", detail)


if __name__ == "__main__":
    parts = {
        "developed": lambda: boilerplate("developed", DEVELOPED),
        "unseen": lambda: boilerplate("unseen", UNSEEN),
        "letters": letters,
    }
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--first", type=int)
    parser.add_argument("--refit", action="store_true")
    OPTIONS = parser.parse_args()
    for part in OPTIONS.parts or parts:
        parts[part]()
