"""Taking a passage out of a text, whatever its letter case, spacing and punctuation there."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Place = Literal["start", "end", "anywhere"]

BLANK = "〔…〕"  # Stands for a few words that each sender fills in, such as a name.
_SLACK = 500  # Characters of spacing by which a footer may be longer than its example.


class Passage(NamedTuple):
    """What to cut, and where. A text that has it has the `clue`, which is quick to look for."""

    text: str
    place: Place
    pattern: re.Pattern[str]
    clue: str = ""
    is_given: bool = False

    @classmethod
    def of(cls, text: str, place: Place, *, is_given: bool = False) -> "Passage":
        """In a passage that the user did not give, numbers may vary, as dates and ids do."""
        gaps = re.split(r"\w+", text.strip())
        parts = [r"\W+".join(re.findall(r"\w+", part)) for part in text.split(BLANK)]
        if not is_given:
            parts = [re.sub(r"\d+", r"\\d+", part) for part in parts]
        body = r"\b(?s:.{1,100}?)\b".join(parts)
        before = "".join(rf"{re.escape(marks)}\s*" for marks in gaps[0].split())
        after = re.sub(r"\s+", " ", gaps[-1]).split(" ")
        closing = r"\s*".join(map(re.escape, after))
        pattern = rf"(?i)(?:{before})?\b{body}\b(?:{closing})?[.,:;!]*\s*"
        clue = max(re.findall("[a-z]+", text.lower()), key=len, default="")
        text = " ".join(text.replace(BLANK, "[…]").split())
        return cls(text, place, re.compile(pattern + r"\Z" * (place == "end")), clue, is_given)

    def cut(self, text: str) -> str:
        if self.place == "anywhere":
            return self.pattern.sub("", text).strip() if self.clue in text.lower() else text
        if self.place == "start":
            match = self.pattern.match(text)
            return text[match.end() :] if match else text
        match = self.pattern.search(text, max(len(text) - len(self.text) - _SLACK, 0))
        return text[: match.start()].rstrip() if match else text


def cut_all(text: str, passages: Iterable[Passage], copies: int, tally: Counter[Passage]) -> str:
    """A text without the passages, each of which is credited with `copies` if it was there."""
    for passage in passages:
        before, text = text, passage.cut(text)
        if len(text) < len(before):
            tally[passage] += copies
    return text
