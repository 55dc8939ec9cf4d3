"""The phrases of an amendment note: quotations, marks, and the parts of a section."""

import re
from typing import Literal, NamedTuple

from lawgit.model.credits import named_labels
from lawgit.model.textform import LABEL
from lawgit.text.editing.instructions import LAST, Step
from lawgit.text.editing.matter import unquoted

QUOTATION = re.compile(r"“(?:[^“”\n]++|\n“?|“[^“”\n]*+”)*+”")
KIND = (
    r"(?:(?:sub)?(?:sec|par|cl)s?\b\.?|subds?\.|(?:sub)?(?:item|paragraph|clause)s?|subsections?)"
)
_LIST = rf"(?:{LABEL})+(?:(?:,? and |,? or |, | to | through |-)(?:{LABEL})+)*"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_ORDINAL = f"(?:{'|'.join(_ORDINALS)}|last|final|penultimate|next to last)"
_NUMBERS = "one two three four five six seven eight nine ten".split()
_APPEARING = r"(?: (?:\w+ ){0,2}?appear\w+)?"
_MARKS = {
    "period": ".", "semicolon": ";", "comma": ",", "colon": ":", "dash": "—", "em dash": "—",
    "hyphen": "-", "closing parenthesis": ")", "opening parenthesis": "(",
}  # fmt: skip
HEADING, TEXT, LEAD_IN, CONCLUSION = (
    Step("heading"),
    Step("text"),
    Step("preceding"),
    Step("following"),
)
DESIGNATION, DESIGNATION_AND_HEADING = Step("label"), Step("label", "heading")
CATCHLINE = Step("heading", "section")
ITEM = Step("table", "item")
HEADINGS, DESIGNATIONS = ((HEADING,), (CATCHLINE,)), ((DESIGNATION,), (DESIGNATION_AND_HEADING,))
_NOUNS = {
    r"(?:section )?catchline and text": (CATCHLINE, TEXT),
    r"(?:section )?catchline|section heading": (CATCHLINE,),
    r"headings? and text|text and headings?": (HEADING, TEXT),
    r"designations? and headings?|heading and designation": (DESIGNATION_AND_HEADING,),
    r"designations?": (DESIGNATION,),
    r"headings?": (HEADING,),
    r"introductory and (?:concluding|closing) provisions": (LEAD_IN, CONCLUSION),
    r"(?:introductory|opening) (?:provisions?|text)": (LEAD_IN,),
    r"(?:concluding|closing) (?:provisions?|text)": (CONCLUSION,),
    r"(?:(?:remainder of )?existing|remaining) (?:provisions?|text)|text": (TEXT,),
    r"table": (Step("table"),),
    r"proviso": (Step("proviso", nth=1),),
    r"(?:this )?section(?! \d)|it": (),
}
_TOKEN = re.compile(
    "|".join(
        f"(?P<{kind}>{pattern})"
        for kind, pattern in {
            "definition": r"definitions? (?:of|for) (?:the )?(?:terms? )?“\d+”"
            r"(?:,? (?:and )?“\d+”(?! for))*",
            "quote": r"“\d+”",
            "read": r",? ?(?:which|that) (?:had )?(?:reads?|provided)(?: as follows?)?:? ?(?=“)",
            "about": r",? ?(?:relat(?:ing|ed) to|referring to|defining|which"
            r"|consisting of|setting|providing) "
            rf"(?:(?!,? as (?:{KIND} )?{LABEL}|,? and (?:former )?{KIND} {LABEL},? (?:which|relat)"
            r"|,? (?:after|before) “).)*",
            "nth": rf"(?:in )?(?:the )?{_ORDINAL}(?:(?:,? and|,) {_ORDINAL}| two)*"
            rf" (?:place|time)s?{_APPEARING}",
            "each": rf"(?:wherever|throughout|(?:in )?each (?:place|instance)"
            rf"|(?:in )?(?:{'|'.join(_NUMBERS[1:])}|\d+|both) places){_APPEARING}",
            "counted": rf"(?:(?:first|last) )?(?:{'|'.join(_NUMBERS[1:])}) sentences"
            rf"|{_ORDINAL}(?:(?:,? and|,) {_ORDINAL})*"
            r" (?:sentence|proviso|(?:undesignated )?par)s?\b\.?",
            "item": r"(?:table )?(?:items?|entry|(?:undesignated |unnumbered )?par\.)"
            r"(?= relating to)",
            "labels": rf"(?:{KIND} ?)?{_LIST}",
            "kind": KIND,
            "mark": rf"\b(?:{'|'.join(_MARKS)})\b",
            "noun": rf"\b(?:{'|'.join(_NOUNS)})\b",
            "end": r"\bat (?:the )?end\b(?: thereof)?:?",
            "start": r"\bat (?:the )?beginning\b",
            "noise": r"\b(?:an?|the|former|new|temporary|generally|identically|thereof)\b"
            r"|existing(?= (?:sub|par|cl|first|intro|conclud))|, respectively|:",
            "word": r"\b(?:for|after|before|in|of|as)\b",
            "and": r",? and\b|[,;]",
            "other": r"\S+",
        }.items()
    )
)


class Unread(Exception):
    """A clause of a note is not in the grammar."""


class Part(NamedTuple):
    """A part of a section. Its `labels` are as the note gives them, often only the last ones.

    `kind` is like `subpar`, and `about` says what the note says that it related to.
    """

    labels: tuple[str, ...] = ()
    kind: str = ""
    steps: tuple[Step, ...] = ()
    about: str = ""

    def of(self, outer: "Part") -> "Part":
        kind = outer.kind if outer.labels else self.kind or outer.kind
        steps = outer.steps + self.steps
        return Part(outer.labels + self.labels, kind, steps, self.about or outer.about)


class Token(NamedTuple):
    """A small word, such as `for`, is its own `kind`."""

    kind: str
    text: str


def masked(words: str) -> tuple[str, list[str]]:
    """The words with “0”, “1”, … in place of their quotations, and those as the Code had them."""
    quotations: list[str] = []

    def number(match: re.Match[str]) -> str:
        quotations.append(unquoted(match[0][1:-1].replace("\n“", "\n")).strip())
        return f"“{len(quotations) - 1}”"

    return QUOTATION.sub(number, words).replace("\n", " "), quotations


class Phrases:
    """A cursor over one clause."""

    def __init__(self, clause: str, quotations: list[str]) -> None:
        self._quotations = quotations
        self._tokens = [
            Token(match[0] if match.lastgroup == "word" else match.lastgroup or "", match[0])
            for match in _TOKEN.finditer(clause)
            if match.lastgroup != "noise"
        ]
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        """The kind of a coming token; empty at the end."""
        index = self.at + ahead
        return self._tokens[index].kind if index < len(self._tokens) else ""

    def take(self, *kinds: str) -> str:
        """The next token's text, if it is of one of these kinds."""
        if self.peek() not in kinds:
            return ""
        self.at += 1
        return self._tokens[self.at - 1].text

    def need(self, kind: str) -> None:
        if not self.take(kind):
            raise Unread

    def words(self) -> str | None:
        """A quotation, or a mark that is named."""
        if quote := self.take("quote"):
            return self._quotations[int(quote[1:-1])]
        return _MARKS.get(self.take("mark"))

    def is_part(self, ahead: int = 0) -> bool:
        return self.peek(ahead) in ("labels", "kind", "noun", "counted", "item", "definition")

    def parts(self) -> list[Part]:
        """As in `first sentence of par. (2)`, `pars. (1) and (2) headings`; else nothing."""
        found = self._simple_parts()
        if about := found and self.take("about"):
            found = [part._replace(about=about) for part in found]
            if self.peek(1) == "as":
                self.take("and")
        if found and self.peek() == "and" and self.peek(1) == "of":  # "…, respectively, of …"
            self.take("and")
        if found and self.peek() == "of" and self.is_part(1):
            self.take("of")
            found = [inner.of(outer) for outer in self.parts() for inner in found]
        return found

    def _simple_parts(self) -> list[Part]:
        if defined := self.take("definition"):
            terms = (self._quotations[int(n)].rstrip(",.") for n in re.findall(r"\d+", defined))
            return [Part(steps=(Step("definition", term),)) for term in terms]
        if self.take("item"):
            return [Part(steps=(ITEM,))]
        if counted := self.take("counted"):
            if self.peek() == "labels" or re.search(r"pars?\b", counted):
                return [part._replace(about=counted) for part in self._simple_parts()] or [
                    Part(steps=(ITEM,))
                ]
            kind: Literal["proviso", "sentence"] = "proviso" if "proviso" in counted else "sentence"
            return [Part(steps=(Step(kind, nth=nth),)) for nth in ordinals(counted)]
        owners = []
        if named := self.take("labels", "kind"):
            level = _kind(named)
            chains = named_labels(named, level.endswith("cl")) or [()]
            owners = [Part(labels, level) for labels in chains]
        if noun := self.take("noun"):
            steps = next(steps for name, steps in _NOUNS.items() if re.fullmatch(name, noun))
            inner = [Part(steps=(step,)) for step in steps] or [Part()]
            return [each.of(owner) for owner in owners or [Part()] for each in inner]
        if owners and not owners[0].labels:  # "par. relating to …", "item …"
            raise Unread
        return owners


def _kind(named: str) -> str:
    found = re.match(r"(?:sub)?(?:sec|par|cl|item|d)", named)
    return found[0] if found else ""


def ordinals(words: str) -> tuple[int, ...]:
    """`first and third sentences` are 1 and 3; `last two sentences` are -2 and -1."""
    if count := next((n for n, name in enumerate(_NUMBERS, 1) if f"{name} " in words), 0):
        return tuple(range(1, count + 1) if "first" in words else range(-count, 0))
    special = {"last": LAST, "final": LAST, "penultimate": -2, "next to last": -2}
    return tuple(special.get(w) or _ORDINALS.index(w) + 1 for w in re.findall(_ORDINAL, words))
