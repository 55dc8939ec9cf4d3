"""The words that say where a definition holds: "in this chapter", "for purposes of clause (i)"."""

import re

_UNIT = (
    r"(?:(?:sub)?(?:title|chapter|part|division|section|paragraph|clause|item)|[Aa]ppendix|Act"
    r"|Code|sentence|definition|regulation|rule|guideline)s?"
)
_NUMBER = r"(?:\d[\w.-]*+(?<!\.)|\d[\w.-]*\w|\d|[IVXLC]+(?:-[A-Z])?\b|[A-Z]{1,3}(?:-\d)?\b)"
_LABELS = r"(?:\(\w{1,5}\))"
_PLACE = (
    rf"(?:(?:this|these|such|that|the (?:preceding|previous|foregoing)) {_UNIT}\b"
    rf"(?: {_LABELS}+)?|(?:{_UNIT}|§§?) (?:{_NUMBER}{_LABELS}*(?:-\d+)?|{_LABELS}+))"
)
_ASIDE = r"\((?:[^()]|\([^()]{0,80}\)){6,300}\)|\[[^\]]{1,80}\]"
_JOINER = (
    r"(?:,? (?:and/or|and|or|through|to|of|except(?: for| as used| when used)?|other than)"
    r"(?: also)?(?: in| for (?:the )?purposes? of)? |, (?:in )?)"
)
_PLACES = (
    rf"{_PLACE}(?:{_JOINER}(?:{_PLACE}|{_NUMBER}{_LABELS}*(?! [a-z]+s\b| percent)|{_LABELS}+)"
    rf"| (?:{_ASIDE})|, inclusive|,? of the (?:[A-Z][\w,]* (?:(?:and|of|for) )?)*?Act\b(?: of \d+)?"
    r"|, United States Code| only\b)*"
)
_ALL_OF = r"(?:applying )?(?:(?:any|the) provisions? of )?"
_WORDS = (
    r"(?:[^,;:—“()]|\([^()]{0,200}\)){1,300}?"
    r"(?=[,;:—“]|\.?$| the (?:term|word|following)| (?:means|shall|has|have)\b)"
)
_SCOPE = re.compile(
    r"(?:\b(?:[Ff]or (?:the |all )?purposes? of"
    r"|(?:[Aa]s |[Ww]hen |[Ww]here |[Ww]herever |[Ww]henever |(?<=terms )|(?<=, ))"
    r"(?:(?:such|the|that) terms? (?:is|are) |it is |they are )?(?:used|appearing) "
    r"(?:(?:in and )?for (?:the )?purposes? of|in|under|throughout)"
    r"|In determining the meaning of|In (?:the construction of|construing))"
    rf" (?:{_ALL_OF}{_PLACES}|{_WORDS})"
    r"|\b(?:[Aa]s|[Ww]hen) used herein"
    r"|(?:(?:^|(?<=[,”—)] )|(?<=[(—])|(?<=referred to )|(?<=after ))(?:[Ii]n|[Ww]ithin|[Uu]nder)"
    r"|(?P<applies>\b(?:appl(?:y|ies|icable)|control|govern)(?: only)? )(?:to|in|throughout|under))"
    rf" {_PLACES})"
    # "In this Act, and the provisions that it amends:"
    r"(?:,? and (?:the|any|all) (?!terms?\b|following)(?:(?!\bthe term)[a-zA-Z ]){9,90}(?=[,:—]))?"
)
_OPENING = re.compile(
    rf"^[a-z ]*?\b(?:of|(?:with)?in(?! the con| det| and)|under|throughout|construing) {_ALL_OF}"
)
_ONLY_PLACES = re.compile(_PLACES)
_A_SENSE = re.compile(r"used in (?:connection|relation|reference|respect|[a-z ]*senses?\b)")
_EXCEPTED = re.compile(
    r"(?:[Ee]xcept|[Uu]nless|other than|provided|specified|indicated|defined|not) $"
)


def scope_words(text: str) -> str:
    """The first statement of a scope, in lower case at its start; else nothing."""
    for found in _SCOPE.finditer(text):
        is_sense = _A_SENSE.search(found[0])
        if not is_sense and not _EXCEPTED.search(text[max(found.start() - 12, 0) : found.start()]):
            words = found[0].removeprefix(found["applies"] or "").strip()
            words = re.sub(r"^to ", "in ", words)
            return words[0].lower() + words[1:]
    return ""


def saving_words(text: str) -> str:
    """ "Except as otherwise provided in this subtitle" states no scope, but implies one."""
    found = re.match(
        r"Except as (?:otherwise )?provided in this (?:sub)?(?:title|chapter|part)", text
    )
    return f"e{found[0][1:]}" if found else ""


def scope_places(scope: str) -> str:
    """Without its opening words: "this chapter"."""
    return _OPENING.sub("", scope)


def names_only_places(words: str) -> bool:
    """Not so "the tax imposed by section 5", which takes a reader to apply."""
    return bool(_ONLY_PLACES.fullmatch(words))
