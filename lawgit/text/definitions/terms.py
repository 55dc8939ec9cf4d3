"""The terms in quotation marks that a sentence defines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MEANS, INCLUDES, EXCLUDES = "means", "includes", "excludes"
REFERENCE, SHORT_NAME, DELEGATED = "reference", "short name", "delegated"

_QUOTE = r"“[^“”]{1,300}”"
_ASIDE = r"\((?:[^()]|\([^()]{0,80}\)){1,300}\)"
_QUOTES = re.compile(
    rf"{_QUOTE}(?:(?: {_ASIDE})?[,;]? (?:(?:and/or|and|or),? )?"
    rf"(?:the (?:terms?|words?) |an? |the )?{_QUOTE})*"
)
NOUN = r"(?:[Tt]erms?|[Ww]ords?|[Pp]hrases?|[Ee]xpressions?)"
_INTRODUCED = re.compile(rf"(?:\b(?:[Tt]he|[Ss]uch|[Aa]|[Aa]ny) )?\b{NOUN}[,:]? ?—?$")
_AUXILIARY = r"(?:(?:shall|will|may|also|each|only|further|both|generally|be \w+ to),? ){0,4}"
VERB = (
    r"(?:(?P<reference>(?:shall |each |will ){0,2}ha(?:s|ve)\b[a-z, ]{1,30}meanings?\b"
    r"|(?<!term )(?<!terms )(?:is|are|shall be) (?:as |used as )?defined (?:in|by|under|at)\b"
    r"|means? the same as)"
    r"|(?P<excludes>(?:does|do|shall|will|may) not(?:, [^,]{1,120},)? (?:be \w+ to )?"
    r"(?:include|mean|apply)\b|(?:shall )?excludes?\b)"
    rf"|{_AUXILIARY}(?:(?P<means>means?\b(?!-)|refers? to|denotes?\b"
    r"|(?<!term )(?<!terms )(?:is|are|be) defined\b)"
    r"|(?P<includes>includes?\b|embraces?\b|encompass)))"
)
_ANY_VERB = re.compile(rf"(?<![\w-]){VERB}")
# What may stand between a term and its verb: ", when used with respect to a pond,".
QUALIFIER = (
    rf"(?: {_ASIDE})?(?:,? (?:as (?:used|applied|defined|it|the term|such term|they)"
    r"|when(?:ever)?|where|wherever|with (?:respect|reference|regard)"
    r"|for (?:the )?purposes? of|unless|except"
    r"|in (?:this|relation|reference|the case|connection)|used)\b[^;“]{0,250}?"
    r"|, (?:in|for|or|and|if|to) [^;“]{1,150}?,)?,?"
)
_THEN_VERB = re.compile(rf"{QUALIFIER} {VERB}")
_THEN_OF_VERB = re.compile(rf" (?:of|for|in|to|by|under|with|on|from) [^;“]{{1,100}}?,? {VERB}")
_THEN_IS = re.compile(
    rf"{QUALIFIER}(?: (?:is|are|shall be(?! substituted)|consists?)\b|—$|:$)|[^;“]{{0,60}} is\b"
)
_OPENS_CLAUSE = re.compile(r"(?:^|[,;—:] ?|\(\w{1,4}\) )(?:(?:[Aa]n?|[Tt]he|[Tt]o|and) )?$")
_QUOTES_A_TITLE = re.compile(r"(?:titled|heading|substitut\w+|inserting|striking|” for),? $")
_SHORT_NAME = re.compile(
    r"(?:\((?:[^()]|\([^()]{1,9}\))*\b(?:referred to|called|known)(?:[^()“]|\(\w+\)){0,80}"
    r"|\b(?:[Hh]erein\w*|[Hh]ereafter|in this \w+),? (?:\w+ ){0,4}(?:referred to|called)[^“]{0,40}"
    r"|\breferred to in this \w+ as (?:\w+ )?"
    r"|(?P<bare>\((?:(?:herein\w*|hereafter|collectively|together|each|in this \w+),? )?"
    r"(?:the |an? )?))$"
)
# What the words before "the term “pond”" make of it, where it is not the subject of its clause.
_AS_AN_OBJECT = {
    EXCLUDES: re.compile(
        r"(?:exclu\w+|except\w+)[^;]{0,60} from(?: the \w+ of)? $"
        r"|not (?:be )?includ\w+ (?:with)?in(?: the \w+ of)? $"
    ),
    INCLUDES: re.compile(r"includ\w+ (?:with)?in(?: the \w+ of)? $"),
    DELEGATED: re.compile(
        r"(?:shall|may|to)\b[^;]{0,120}\bdefin(?:e|ing|itions? (?:of|for))(?:,? by \w+,?)?,? $"
    ),
    REFERENCE: re.compile(r"\b[Aa]s $"),
}
_AFTER_PREPOSITION = re.compile(
    r"\b(?:of|for|to|from|given|by|with|within|in|under|as|using|uses?|used|includes?|including"
    r"|contains?|containing|bears?|bearing|defin\w+|substitut\w+|insert\w+|apply|applying|than) $"
)
_IS_DEFINED_ELSEWHERE = re.compile(
    r" (?:is |are |as |\(as )(?:defined|used)\b|,? (?:\w+ ){0,4}?(?:is|are) the same as"
)


class Spotted(NamedTuple):
    """The terms of one definition stand from `start` to `end` of their sentence."""

    terms: tuple[str, ...]
    kind: str
    start: int
    end: int


def quoted_terms(sentence: str, is_among_definitions: bool) -> Iterator[Spotted]:
    """Among definitions, "a “pond” is…" is one too."""
    for quotes in _QUOTES.finditer(sentence):
        before = sentence[max(quotes.start() - 250, 0) : quotes.start()]
        if kind := _kind(before, sentence[quotes.end() :][:600], is_among_definitions):
            terms = (term.strip("“”,.;: ") for term in re.findall(_QUOTE, quotes[0]))
            yield Spotted(tuple(filter(None, terms)), kind, *quotes.span())


def _kind(before: str, after: str, is_among_definitions: bool) -> str | None:
    if (short := _SHORT_NAME.search(before)) and (not short["bare"] or after.startswith(")")):
        return SHORT_NAME
    verb = _THEN_VERB.match(after)
    if introduced := _INTRODUCED.search(before):
        leading = before[: introduced.start()]
        if not _AFTER_PREPOSITION.search(leading):
            is_term = "erm" in introduced[0]
            verb = verb or (_ANY_VERB.search(after) if is_term else _THEN_OF_VERB.match(after))
            return verb_kind(verb) if verb else MEANS if is_term else None
        kind = next((k for k, words in _AS_AN_OBJECT.items() if words.search(leading)), None)
        if kind in (None, REFERENCE) and not re.search(r"meanings? [^,;“]{0,30}$", leading):
            if _IS_DEFINED_ELSEWHERE.match(after):
                return REFERENCE
            return verb_kind(verb) if verb and not verb["reference"] else None
        return kind
    if _QUOTES_A_TITLE.search(before):
        return None
    opens_clause = _OPENS_CLAUSE.search(before)
    if verb := verb or (_THEN_OF_VERB.match(after) if opens_clause else None):
        return verb_kind(verb)
    return MEANS if is_among_definitions and opens_clause and _THEN_IS.match(after) else None


def verb_kind(verb: re.Match[str]) -> str:
    return next(kind for kind in (REFERENCE, EXCLUDES, MEANS, INCLUDES) if verb[kind])
