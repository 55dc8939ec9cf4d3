"""Terms without quotation marks. Regulations set them in italics, which the stored text lacks."""

import re

from lawgit.text.definitions.scopes import scope_words
from lawgit.text.definitions.terms import MEANS, NOUN, QUALIFIER, VERB, Spotted, verb_kind

_WORD = r"(?:[\w§$][\w’/&.%-]*|\([^()]{1,60}\))"
_CLAUSE = re.compile(r"^|, |—| (?=the terms? )")
_TERM = re.compile(
    r"(?P<first>^(?:\(\w{1,4}\) |\w{1,2}\. )?)?"
    rf"(?P<noun>(?:[Tt]he|A) {NOUN},? )?(?:(?:[Aa]n?|[Tt]he|To) )?"
    rf"(?P<term>(?!\(){_WORD}(?:(?:,| ?/)? {_WORD}){{0,13}}?(?: \([A-Z][\w&/-]{{1,20}}\))?)"
    rf"(?={QUALIFIER} (?P<verb>{VERB})|(?P<is> (?:is|are) (?:an?|any|the)\b))"
)
_HAS_VERB = re.compile(r"mean|clud|defined|refer| is | are ")
# No term has these words, so a subject that does is something else.
_NO_TERM = re.compile(
    r"(?i)^(?:this|these|those|that|such|it|they|which|each|any|all|no|if|for|in|as|and|or|but|by"
    r"|when|where|with|except|subject|examples?|also|used?|defined|of)(?: |$)"
    r"|^(?:sub)?(?:section|paragraph|clause)s?(?: \(|$)|^(?-i:term)$"
    r"|\b(?:shall|must|may|will|should|is|are|be|does|not|this|which|definitions?)\b"
    r"|\b(?:by|any|other|a|an|the|such|of|and|or|to|that|no|it|they|terms|following)$"
)
_AS_A_NOUN = re.compile(
    r"means?(?:[.;)]| (?:of|for(?! (?:the )?purposes?)|by|that are|or|and (?!includes)|used"
    r"|available|shall|must|may|is|are|such|provided|specified|described|high|low|sea)\b)"
)
_PLAINLY_MEANS = re.compile(r"means(?! to\b)|shall mean|ha(?:s|ve) the")
# A regulation's heading runs into its text: "Pond. A small lake."
_RUN_IN = re.compile(r"([A-Z0-9][^.:;“”]{1,80}?)(?:\. |—|: )(?=[A-Z]|means)")
_NO_HEADWORD = re.compile(
    r"(?i)\b(?:general|definitions?|terms?|examples?|notes?|scope|purposes?|applicability|rules?"
    r"|exceptions?|exclusions?|shall|must|is|are|this|reserved)\b|^[IVX\d]+$"
)


def bare_term(sentence: str, is_listed: bool, is_regulation: bool, names: str) -> Spotted | None:
    """`is_listed` among definitions; `names` has a line for each heading over the sentence.

    A statute quotes its terms, so it takes "the term" or a heading to make one of other words.
    """
    starts = _CLAUSE.finditer(sentence, 0, 400) if _HAS_VERB.search(sentence) else ()
    for found in filter(None, (_TERM.match(sentence, start.end(), 700) for start in starts)):
        term, verb = found["term"].rstrip(","), sentence[max(found.start("verb"), 0) :]
        if _NO_TERM.search(term) or (found["verb"] and _AS_A_NOUN.match(verb)):
            continue
        opens = found["first"] is not None and not sentence[found.end("first")].islower()
        is_plain = bool(found["verb"] and _PLAINLY_MEANS.match(verb))
        if found["noun"] and found["verb"]:
            is_defined = is_regulation or verb.startswith(("means", "shall mean"))
        elif f"\n{term.lower()}\n" in names:
            is_defined = is_plain or (is_listed and (is_regulation or not verb.startswith("shall")))
        elif opens:
            is_defined = is_regulation and (is_plain or is_listed)
        else:
            is_defined = is_regulation and is_plain and bool(scope_words(sentence[: found.start()]))
        if is_defined:
            terms = _alternatives(term, "terms" in (found["noun"] or ""))
            return Spotted(terms, MEANS if found["is"] else verb_kind(found), *found.span("term"))
    return None


def headword(line: str) -> Spotted | None:
    """Of an entry in a list of definitions that has no verb."""
    head = _RUN_IN.match(line)
    if not head or _NO_HEADWORD.search(head[1]) or len(head[1].split()) > 8:
        return None
    return Spotted(_alternatives(head[1], False), MEANS, *head.span(1))


def _alternatives(words: str, are_several: bool) -> tuple[str, ...]:
    """`Pond Agency (PA)` is two terms, and so is `Mooring or moor`."""
    parts = re.split(r",? (?:or|and) |, " if are_several else r",? or |, ", words)
    are_names = all(part[:1].isupper() for part in parts) or all(" " not in part for part in parts)
    is_whole = any(part.count("(") != part.count(")") for part in parts)
    terms: list[str] = []
    for part in parts if (are_several or are_names) and not is_whole else [words]:
        abbreviated = re.fullmatch(r"(.+) \((?:or )?([A-Z][\w&/ -]{1,20})\)", part)
        terms += abbreviated.groups() if abbreviated else [part]
    return tuple(terms)
