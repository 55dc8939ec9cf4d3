"""Sums in running prose: "of which $50,000 shall be for the Elm Bay Museum in Orono, Maine"."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from lawgit.earmarks.amounts import SUM, dollars
from lawgit.earmarks.blocks import unpaged
from lawgit.earmarks.prose import recipient_in
from lawgit.model.typography import single_spaced

MAX_PURPOSE = 500  # Characters.
MAX_LEAD = 160

# The words between a sum and what it is for.
_LINK = re.compile(
    r",? (?:(?:which )?(?:shall|should|is|are|will|must|be)(?: to)?(?: be)?(?: only| made)* )?"
    r"(?:(?:available|awarded|provided|used|included|allocated|designated|directed|reserved"
    r"|recommended|granted|earmarked|only|to remain available until expended,?) )*"
    r"(?:(?:as|for|in) an? (?:direct |one-time )?(?:grant|award|payment) )?(?:to|for) "
    r"(?!remain |be (?:derived|transferred|deposited) )"
)
_STOP = re.compile(r"[;:]|\.(?:''|”)?(?= [A-Z(`]|--|$)")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|St|Ste|Ft|Mt|Dr|Mr|Mrs|Jr|Sr|Inc|Co|Corp|No|Ave|Rd|Rt|Dept|Univ|Sec)\.$"
)
_OPENINGS = (" The ", " Of ", " In ", " Within ")  # They begin a sentence, even after "Inc."
_TAIL = re.compile(
    r"(?:[ ,]+(?:and|or|of which|including|with|plus|an?|additional|up to|not? less than|at least"
    r"|not to exceed|not? more than|(?:in|de)creases?|of|the conferees (?:provide|include)"
    r"|\(\w{1,3}\)))*[ ,.(]*$"
)
_COMPARISON = re.compile(r",? (?:instead\b|as proposed by|the same (?:amount|level) as)")
_NAMED_FIRST = re.compile(r"[;:] (?:and )?(?:for )?(?P<purpose>[^$]+?)(?:, |- ?- ?|— ?)")
_PART = re.compile(r"\b(?:of which|including),? (?:[a-z]+ ){0,4}$")
_MARGIN_NOTE = re.compile(r"<<NOTE:[^<>]*>> ?")


class Mention(NamedTuple):
    """A sum and what it is for. `lead` is its clause up to the sum.

    `is_part` says that the sum comes out of the one before it.
    """

    amount: float
    description: str
    recipient: str
    lead: str
    is_part: bool
    line: int = 0


def sentence_mentions(lines: Sequence[str], taken: Collection[int]) -> Iterator[list[Mention]]:
    """The sums of each sentence that has some, outside the lines that are `taken`."""
    for paragraph in _paragraphs(lines, taken):
        if not any("$" in lines[at] for at in paragraph):
            continue
        pieces = [single_spaced(lines[at]) + " " for at in paragraph]
        line_ends = list(accumulate(map(len, pieces)))
        text = "".join(pieces).rstrip()
        cuts = [at for at in _stops(text) if text.startswith((".", ": Provided"), at)]
        for start, end in pairwise([0, *cuts, len(text)]):
            mentions = [
                mention._replace(line=paragraph[bisect(line_ends, start + offset)])
                for offset, mention in _mentions(text[start:end])
            ]
            if mentions:
                yield mentions


def _paragraphs(lines: Sequence[str], taken: Collection[int]) -> Iterator[list[int]]:
    paragraph: list[int] = []
    for at in unpaged(lines):
        line = lines[at]
        is_text = bool(line.strip()) and at not in taken
        follows_stop = paragraph and lines[paragraph[-1]].rstrip().endswith((".", ":"))
        if not is_text or (follows_stop and line.startswith("  ")):
            yield paragraph
            paragraph = []
        if is_text:
            paragraph.append(at)
    yield paragraph


def _mentions(sentence: str) -> Iterator[tuple[int, Mention]]:
    """Each sum that is for something, with its place in the sentence."""
    sums = list(SUM.finditer(sentence))
    for money, following in zip_longest(sums, sums[1:]):
        before = sentence[max(0, money.start() - MAX_LEAD) : money.end("sign")]
        lead = before[max(_stops(before), default=0) :]
        after = sentence[money.end() : following.start() if following else None]
        if purpose := _purpose_after(lead, after[:MAX_PURPOSE]) or _purpose_before(lead, after):
            mention = Mention(
                amount=dollars(money),
                description=purpose,
                recipient=recipient_in(purpose),
                lead=lead,
                is_part=bool(_PART.search(lead)),
            )
            yield money.start(), mention


def _purpose_after(lead: str, after: str) -> str:
    """The purpose in "$50,000 is for Elm Bay pier"."""
    link = _LINK.match(after)
    if not link or lead.endswith(" -"):
        return ""
    clause = _MARGIN_NOTE.sub("", after[link.end() :])
    clause = clause[: next(_stops(clause), None)]
    return _TAIL.sub("", _COMPARISON.split(clause)[0])


def _purpose_before(lead: str, after: str) -> str:
    """The purpose in one of a series: "; Elm Bay pier (ME), $50,000;"."""
    item = _NAMED_FIRST.fullmatch(lead)
    is_in_series = after.startswith(";") or (lead.startswith(";") and not after.strip(". "))
    return item["purpose"] if item and is_in_series else ""


def _stops(text: str) -> Iterator[int]:
    """Where clauses and sentences end."""
    for stop in _STOP.finditer(text):
        at = stop.start()
        is_abbreviation = _ABBREVIATION.search(text, max(0, at - 5), at + 1)
        if not is_abbreviation or text.startswith(_OPENINGS, at + 1):
            yield at
