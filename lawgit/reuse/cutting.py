"""Taking a passage out of a text, whatever its letter case, spacing and punctuation there."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Place = Literal["start", "end", "anywhere"]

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
        words, gaps = re.findall(r"\w+", text), re.split(r"\w+", text.strip())
        body = r"\W+".join(words)
        if not is_given:
            body = re.sub(r"\d+", r"\\d+", body)
        before = "".join(rf"{re.escape(marks)}\s*" for marks in gaps[0].split())
        after = re.sub(r"\s+", " ", gaps[-1]).split(" ")
        closing = r"\s*".join(map(re.escape, after))
        pattern = rf"(?i)(?:{before})?\b{body}\b(?:{closing})?[.,:;!]*\s*"
        clue = max(re.findall("[a-z]+", text.lower()), key=len, default="")
        text = " ".join(text.split())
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
