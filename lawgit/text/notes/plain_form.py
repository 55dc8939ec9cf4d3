"""The roundabout forms of a note, brought to the plain one: "substituted “0” for “1”".

These functions take words whose quotations are masked.
"""

import re

VERB = (
    "(?:substituted|inserted|struck out|added|amended|redesignated|designated|realigned|reenacted"
    "|renumbered|transferred|moved|repealed)"
)
_PAST_TENSES = {
    "substituting": "substituted", "substitution of": "substituted", "inserting": "inserted",
    "insertion of": "inserted", "striking out": "struck out", "striking": "struck out",
    "adding": "added", "addition of": "added", "redesignating": "redesignated",
    "redesignation of": "redesignated", "designating": "designated", "repealing": "repealed",
    "repeal of": "repealed", "amending": "amended", "renumbering": "renumbered",
    "deleting": "struck out", "deletion of": "struck out", "realigning": "realigned",
}  # fmt: skip
_GERUND = re.compile(rf"(?:\bby )?\b(?:the )?({'|'.join(_PAST_TENSES)})\b")
_ASIDES = re.compile(
    r"(?<=[.”]) See .*?(?= Prior to |$)"
    r"|(?:first )?as (?:\(\w+\)|[ ,]|to|and)+then (?=as )|\b(?:first|correspondingly) (?=\w+ed\b)"
    r"|\btemporarily |\b(?:then|subsequently|also|further) (?=\w+ed\b)"
    r"|,? as (?:so )?(?:redesignated|amended|added)"
    r"(?: by Pub\. L\. [\d-]+(?:, § \S+[^\s,])?,?|,|(?=\.))"
    r"|(?:,? to reflect|,? as the probable intent|,? so as to appear|, which had been) "
    r".*?(?=\. [A-Z]|$)"
)
# Changes to another law's words, or to an Act's where the Code has its own.
_NO_CHANGE = re.compile(
    r"(?:^|,? and |, )made (?:\w+ )*?(?:amendment|correction|change)s? (?:to|in|of) "
    r"(?:directory language|Pub\. L\.|(?:\w+ )*references? (?:in (?:the )?orig|to .*? to reflect))"
    rf".*?(?=,? and {VERB}|$)"
    r"|^(?:amended|repealed|corrected|renumbered|redesignated) (?:the )?"
    r"(?:directory language|Pub\. L\.|§|amendments? ).*"
    r"|^made (?:an )?amendments? (?:\w+ )?identical to .*"
    r"|^.*\b(?:resulting|resulted|requiring|required) (?:in )?no change in text.*"
)
_DIRECTED = re.compile(
    r"which(?:,[^“]*?,)? (?:had )?directed (.*?)(?:,? (?:was|were) executed (.*)|$)"
)
_CAME_TO_NOTHING = re.compile(
    r"\b(?:(?:could|did|was|were|can) ?not|repealed|no longer|never|was amended"
    r"|terminated|omitted)\b|in original act"
)
_PLACE_FIRST = re.compile(
    r"\b(and|substituted|inserted|out), (in [^“,]+|wherever appearing), (?=“)"
)
_INCORPORATED = re.compile(r"^incorporated the substance of .*? into this section by ")
_MAKING = re.compile(r"by making (?:the |such )?\w+ ?(.*)")
_AMENDED_BY = re.compile(
    r"(?:amended|made (?:\w+ )?identical amendments?(?: to)?) ?(.*?)"
    r"(?: identically| generally)?,? (?:by )?"
    r"(?=(?:substituting|inserting|striking|adding|redesignating|designating|renumbering) )"
)


def plain_form(words: str) -> str:
    """Empty where the Code's words did not change."""
    if words.startswith("which"):
        directed = _DIRECTED.match(words)
        is_executed = directed and directed[2] and "in original act" not in directed[1]
        if "certain amendments" in words or (not is_executed and _CAME_TO_NOTHING.search(words)):
            return ""
        if directed:
            words = _as_executed(directed[1], directed[2] or "") + _prior_text(words)
    words = _INCORPORATED.sub("amended by ", words)
    words = _ASIDES.sub("", _NO_CHANGE.sub("", words)).lstrip(", ").removeprefix("and ")
    if how := _AMENDED_BY.search(words):
        is_restated = "generally" in how[0] and (
            "“" not in words or "provisions" in words or "Prior to" in words
        )
        if is_restated:
            words = f"{words[: how.end()].rstrip(', ').removesuffix(' by')}.{_prior_text(words)}"
        else:
            place = (
                f"in {how[1]}, "
                if re.search("catchline|heading|provisions|sentence", how[1])
                else ""
            )
            words = words[: how.start()] + place + _in_past_tense(words[how.end() :])
    words = _PLACE_FIRST.sub(r"\1 \2 ", words.replace("struck it out", "struck out it"))
    return re.sub(r"\b(?:struck|deleted) (?!out\b)", "struck out ", words)


def _prior_text(words: str) -> str:
    found = re.search(r"(?<=\.) (?:Prior to|Text) .*", words)
    return found[0] if found else ""


def _as_executed(directed: str, executed: str) -> str:
    """The editors say how they read an instruction that did not fit the text."""
    executed = re.sub(
        r"(?:,? (?:to reflect|as the probable|because|in view of)|\. [A-Z]).*|\.$", "", executed
    )
    directed = _in_past_tense(
        re.sub(r"^(?:the )?amendment (?:of|to) .*?\bby |^that .*? be amended by ", "", directed)
    )
    if "general amendment" in directed or "generally" in executed:
        return "amended it generally."
    directed = re.sub(
        r" (?:in|of) (?:section|subsec\. \(\w+\) of section) \d.*|,? without .*", "", directed
    )
    executed = re.sub(r"^in [^“]*? (?=by )", "", executed)
    if not (making := _MAKING.match(executed)):
        is_told_anew = _GERUND.match(executed) and ("“" in executed or "“" not in directed)
        return (_in_past_tense(executed) if is_told_anew else directed) + "."
    where = re.sub(r"^to\b|(?<=”) in text", "", making[1])
    if where.startswith("for "):
        return f"{directed.partition(' for ')[0]} {where}."
    quoted = re.match(rf"({VERB}) .*?(“\d+”(?: for “\d+”)?)", directed)
    if quoted and re.match("after |before |in |at |both ", where):
        return f"{quoted[1]} {quoted[2]} {where}."
    return f"{directed}."


def _in_past_tense(words: str) -> str:
    return _GERUND.sub(lambda match: _PAST_TENSES[match[1]], words)
