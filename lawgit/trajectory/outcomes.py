"""What became of whole bills, counting their text that was enacted inside other bills."""

from collections import Counter, defaultdict
from typing import NamedTuple

from lawgit.model.bills import PREAMBLE, TEXT, short_title
from lawgit.model.laws import BillId, stored_id
from lawgit.model.sections import Section
from lawgit.names.targets import BillTarget
from lawgit.store.records import Bill, Version
from lawgit.store.repository import Repository
from lawgit.trajectory.bill_texts import BillTexts
from lawgit.trajectory.fate import DROPPED, ENACTED, PENDING, find_enactment, has_ended
from lawgit.trajectory.hashing import among
from lawgit.trajectory.headings import are_alike
from lawgit.trajectory.in_laws import trace_into_laws
from lawgit.trajectory.judge import MOST
from lawgit.trajectory.timeline import EXCHANGE, FINAL, OWN_CHAMBER, has_passed, phase
from lawgit.trajectory.tracing import Trace

PARTLY_ENACTED, VEHICLE, ADOPTED, UNKNOWN = "partly enacted", "vehicle", "adopted", "unknown"

# Another law counts if it has most of a bill, or else so much of it, and so many of its phrases.
LEAST_SHARE, LEAST_WORDS = 0.1, 500  # Either will do.
LEAST_PHRASES = 30


class EnactedText(NamedTuple):
    """`share` of a bill's `version` is in `laws`. `words` counts them by the laws' sections."""

    version: Version
    share: float
    laws: tuple[str, ...]
    words: Counter[str]


class Outcome(NamedTuple):
    """`text` is None where the sponsor's text is not held, or is all boilerplate.

    A bill `is_vehicle` if it became law under another title, with none of that text.
    """

    fate: str
    text: EnactedText | None
    is_vehicle: bool


def can_become_law(bill: Bill) -> bool:
    """Whether it is a bill or joint resolution, and not a simple or concurrent one."""
    return _type(bill) not in ("hres", "sres", "hconres", "sconres")


def find_outcomes(bill_texts: BillTexts, bills: list[Bill]) -> dict[str, Outcome]:
    """The outcome of each bill, by its name."""
    targets = [
        BillTarget(bill.name, bill, version)
        for bill in filter(can_become_law, bills)
        for version in _sponsors_versions(bill)
    ]
    texts = defaultdict(list)
    for trace in trace_into_laws(bill_texts, targets):
        if text := _enacted_text(trace):
            texts[trace.bill.name].append(text)
    outcomes = {}
    for bill in bills:
        text = max(texts[bill.name], key=lambda text: text.share, default=None)
        is_vehicle = _is_vehicle(bill_texts.repo, bill, texts[bill.name])
        outcomes[bill.name] = Outcome(_fate(bill_texts, bill, text, is_vehicle), text, is_vehicle)
    return outcomes


def first_title(repo: Repository, bill: Bill) -> str:
    """The title as introduced of a bill that the other chamber amended; else its present one."""
    if not any(phase(bill, version) == EXCHANGE for version in bill.versions[1:]):
        return bill.title
    sections = [item for item in repo.bill_outline(bill.versions[0]) if isinstance(item, Section)]
    long_title = next((s.text for s in sections if s.heading == PREAMBLE), "").partition("\n")[0]
    return short_title("\n".join(s.text for s in sections[:3])) or long_title or bill.title


def _is_vehicle(repo: Repository, bill: Bill, texts: list[EnactedText]) -> bool:
    """A bill that keeps its title was rewritten, and is no vehicle."""
    if not bill.enacted_text or not texts or any(bill.law in text.laws for text in texts):
        return False
    return not are_alike(first_title(repo, bill), bill.title)


def _sponsors_versions(bill: Bill) -> list[Version]:
    """Its first and last texts in its own chamber. The other chamber may put anything into it."""
    texts = [v for v in bill.versions if v.kind == TEXT and phase(bill, v) < EXCHANGE]
    own = [version for version in texts if phase(bill, version) == OWN_CHAMBER] or texts[:1]
    return list({version.tree: version for version in own[-1:] + own[:1]}.values())


def _enacted_text(trace: Trace) -> EnactedText | None:
    length = 0
    words: dict[str, Counter[str]] = defaultdict(Counter)  # By law, and by its section.
    phrases: Counter[str] = Counter()
    for section in trace.sections:
        if section.is_boilerplate:
            continue
        passage = trace.bill_texts.passage(section.place.text)
        length += len(passage)
        if (found := find_enactment(trace, section)) and (law := found.bill.law):
            words[law][f"{found.law_name}"] += round(len(passage) * found.verdict.share)
            in_law = trace.bill_texts.passage(found.place.text).distinctive
            phrases[law] += int(among(passage.distinctive, in_law).sum())
    if not length:
        return None

    def counts(law: str) -> bool:
        taken = words[law].total()
        is_enough = (
            taken >= min(LEAST_SHARE * length, LEAST_WORDS) and phrases[law] >= LEAST_PHRASES
        )
        return law == trace.bill.law or taken >= MOST * length or is_enough

    laws = sorted(filter(counts, words), key=lambda law: -words[law].total())
    counted = sum((words[law] for law in laws), Counter[str]())
    return EnactedText(trace.version, counted.total() / length, tuple(laws), counted)


def _fate(bill_texts: BillTexts, bill: Bill, text: EnactedText | None, is_vehicle: bool) -> str:
    if text and text.share >= MOST:
        return ENACTED
    if bill.law:
        return VEHICLE if is_vehicle else ENACTED
    if text and text.laws:
        return PARTLY_ENACTED
    is_enrolled = any(phase(bill, version) == FINAL for version in bill.versions)
    if not can_become_law(bill) and (is_enrolled or _is_agreed_to(bill)):
        return ADOPTED
    if is_enrolled and not bill.has_status:
        return UNKNOWN
    return DROPPED if has_ended(bill_texts, bill.congress) else PENDING


def _is_agreed_to(resolution: Bill) -> bool:
    """A concurrent resolution that the chambers passed in different forms is not."""
    if "con" not in _type(resolution):
        return bool(has_passed(resolution))
    is_amended = any(phase(resolution, version) == EXCHANGE for version in resolution.versions)
    return len({vote.chamber for vote in resolution.votes if vote.passed}) == 2 and not is_amended


def _type(bill: Bill) -> str:
    named = stored_id(bill.name)
    return named.type if isinstance(named, BillId) else ""
