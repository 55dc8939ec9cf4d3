"""One opinion, whatever file it came from."""

import re
from dataclasses import dataclass

from lawgit.model.typography import single_spaced

PER_CURIAM = "per_curiam"
# The first that fits a byline or a label.
_TYPES = {
    PER_CURIAM: r"per.?curiam",
    "mixed": r"mixed|concur.*dissent|dissent.*concur|in ?part$(?<!ing in part)",
    "majority": r"majority|unanim|lead|deliver.* opinion (of|for)|opinion of the court",
    "plurality": r"plurality|announc",
    "dissent": r"dissent",
    "concurrence": r"concur|dubitante",
    "statement": r"statement|respecting|regarding",
}
TYPES = tuple(_TYPES)


@dataclass(frozen=True)
class Opinion:
    """`text` is the body: no caption, byline, running heads or footnotes.

    `signed` names its known authors. Opinions that share one of `case_keys` belong to one case.
    `folder` is where a file of plain text was found, which names its author if nothing else does.
    """

    id: str
    text: str
    signed: tuple[str, ...] = ()
    type: str | None = None
    case: str | None = None
    date: str | None = None
    term: int | None = None
    case_keys: tuple[str, ...] = ()
    folder: str | None = None

    @property
    def period(self) -> tuple[str, str] | None:
        """The first and last day on which it may have been decided."""
        if self.date:
            return self.date, self.date
        return (f"{self.term}-10-01", f"{self.term + 1}-09-30") if self.term else None


def opinion_type(description: str) -> str | None:
    text = single_spaced(description[:1000].lower())
    text = re.sub(r"with whom .*?\b(joins?|concurs?)\b", "", text)
    return next((name for name, pattern in _TYPES.items() if re.search(pattern, text)), None)


def term_of(date: str | None) -> int | None:
    """The term in which a date falls. A term runs from October."""
    return int(date[:4]) - (date[5:7] < "10") if date else None


def case_key(text: str) -> str:
    """A docket number or name in a form that is equal for `No. 11–393` and `11-393`."""
    return "-".join(re.findall(r"[^\W_]+", re.sub(r"^nos?\. ", "", text.casefold())))
