"""Whether a passage reads as paperwork (an address, a subject line, a disclaimer) or as a plea."""

import re
from enum import Enum, auto
from functools import lru_cache

_ABBREVIATION = re.compile(
    r"(?i)\W*(?:(?:[a-z]\.)+|(?:mrs?|ms|dr|hon|sec|st|ave|nos?|vs?|inc|reg|fed|doc|dept)\.)"
)
_ENDS_SENTENCE = re.compile(r"[.!?][\"”’')\]]*$")
_LABEL = (
    r"(?:re|ref|reference|regarding|subject|subj|attn|attention|to|from|cc|date|sent|via|tel|phone"
    r"|fax|e-?mail|disclaimer|notice|comments? on)\s*:"
)
# What speaks of the message itself: its sending, its readers, its standing and its filing.
_PAPERWORK = re.compile(
    rf"""(?ix) ^\W*{_LABEL}
    | ^\W*(?:to\ whom\ it\ may\ concern|sincerely|respectfully|(?:best|kind)\ regards)\W*
      (?:\w+\W*){{0,3}}$
    | \b(?:this|these|the\ (?:above|following|foregoing|preceding|attached))
      \ (?:\w+\ )?(?:e-?mail|message|communication|transmission|transmittal|submission|comments?
                   |letter|correspondence|fax|facsimile|footer|filing)\b
    | \b(?:sent|submitted|delivered|generated|transmitted|forwarded|filed|posted|powered|scanned
         |collected|received)\ (?:\w+\ ){{0,2}}(?:via|through|using|from\ my|on\ behalf|in\ error
                                              |electronically)
    | \b(?:intended|named)\ (?:recipient|addressee) | \baddressees?\b | \b(?:the|original)\ sender
    | \bby\ mistake | \brecycled\ paper
    | \bconfidential(?:ity\ notice|\ (?:and|or)\b) | \bprivileged\ (?:and|or|information)
    | \b(?:dissemination|distribution|copying|disclosure)\b[^.]{{0,120}}\bprohibited
    | \b(?:views|opinions)\ (?:\w+\ ){{0,2}}(?:expressed|stated|presented)
    | \bnot\ (?:necessarily\ (?:reflect|represent|those)|constitute\ \w+\ advice)
    | \b(?:no|any)\ (?:liability|responsibility)\ for | \bvirus(?:es|-free)\b | \bantivirus
    | \bunsubscribe | \ball\ rights\ reserved | © | \bprivacy\ (?:policy|notice|statement)
    | \bterms\ of\ (?:use|service) | \bdo\ not\ reply | \bbefore\ (?:you\ )?print
    | \bredacted\b | \bnotation\b | \bpersonal(?:ly)?\ identif\w+\ information
    | \b(?:part\ of|in|into|to)\ the\ (?:public|official|administrative|rulemaking)\ record
    | \bfor\ more\ information | \b501\ ?\(c\)
    | \bopportunity\ to\ (?:\w+\ ){{0,3}}(?:comments?|input|feedback)\b
    | \bthanks?\ (?:you\ )?for\ (?:your\ (?:time|attention|consideration)|considering|reading)
    | \b(?:writ(?:e|ing)|submit(?:ting)?|comments?)\b[^.]{{0,60}}\b(?:docket|RIN)\b
    """
)
# What a disclaimer says somewhere, however long it goes on, and a letter does not.
_DISCLAIMS = re.compile(
    r"""(?ix) \bthis\s+(?:\w+\s+)?(?:e-?mail|message|communication|transmi\w+|fax|facsimile)\b
    | \b(?:intended|named)\s+(?:recipient|addressee) | \bthe\s+sender | \bdisclaimer\b
    | \b(?:views|opinions)\s+expressed | \byou\s+(?:are\s+receiving|(?:have\s+)?received)\s+this"""
)
_DEMANDS = (
    "withdraw|reject|rescind|repeal|abandon|oppose|support|approve|adopt|finalize|stop|save|keep"
    "|protect|preserve|restore|extend|ban|vote|strengthen|reconsider"
)
_PLEA = re.compile(
    rf"""(?ix) \b(?:i|we|i['’]?m)\b(?:\W+\w+){{0,6}}?\W+
      (?:urg(?:e|ing)|oppos(?:e|ed|ition)|support|demand|object|implore|call\ (?:on|upon)|against
        |in\ favou?r|(?:dis)?agree\ (?:with|that)|concerned|outraged)\b
    | (?:^\W*|\bplease\W+|\b(?:should|must|you\ to)\ (?:not\ |be\ )?)(?:{_DEMANDS})(?:e?d|n)?\b
      (?!\ (?:this|it|a\ copy|paper|trees?|a\ tree|the\ sender|confiden))
    """
)
_OPINION = re.compile(
    r"""(?ix) \b(?:would|ought|wrong|unfair|unjust|harm|harms|hurts?|deserves?|dangerous|threatens?
    | (?:i|we)\b.{0,80}\bbecause | (?:i|we)\ (?:\w+\ )?(?:believe|think|feel|fear))\b"""
)
_REQUEST = re.compile(r"(?i)\b(?:should|must|please|needs?|(?:i|we) (?:\w+ )?(?:want|ask|hope))\b")
# Words that footers use, though a letter may too.
_OFFICE_WORD = re.compile(
    r"""(?ix) \w\.(?:org|com|gov|net|edu)\b | \bhttps?: | \b(?:
      e-?mails?|messages?|correspondence|communications?|attach(?:ed|ments?)|enclos\w+|remarks
    | comments?|submi(?:t|ts|tted|ssions?)|sign(?:ed|er|ers|ature)|senders?|recipients?
    | notif(?:y|ied)|delet(?:e|ed)|destroy\ (?:all|any|it)|cop(?:y|ies)|disclos\w+|confidential\w*
    | privileged?|liab\w+|warrant(?:y|ies)|waives?|binding|advice|endors\w+|affiliat\w+|contents?
    | records?|retained|archived?|docket|notice|official|office|clerk|contact|(?:tele)?phone
    | website|online|click|visit|follow\ us|donat\w+|newsletter|subscri\w+|non-?profit
    | non-?partisan|founded|headquarter\w+|trademarks?|copyright|on\ request|equal\ opportunity
    | translat\w+|print(?:ed|ing)?|automat\w+|proprietary|unauthori[sz]ed|attorney-client|mail
    | the\ information|applicable\ law|erase|guaranteed|monitor(?:s|ed)|learn\ more|represents
    | repl(?:y|ies)|members?|membership|organi[sz]ation|association|coalition
    | mission|platform|author)\b"""
)
_PROSE = frozenset("i we you my our is are was were be will not no it has have do don't".split())
_LINKS = frozenset("a an and at by for in of on or the to with".split())
# Shares of a passage's words, by the sentences that they stand in.
MAX_OPINION, MIN_CLERICAL, MIN_PAPERWORK, MIN_OFFICIAL = 0.2, 0.75, 0.25, 0.5
MIN_NAMES = 0.7  # The share of an address's words that are names and numbers.
MAX_SUBJECT_CHARACTERS = 300

# A subject line, which may run on over a few lines if a salutation closes it.
SUBJECT_LINE = re.compile(
    rf"""(?imx) ^[ \t]*(?:(?:re|subject|subj)[ \t]*: | docket\ (?:id|no|number)\b)
    (?!.*\b(?:(?-i:I)|we|my|please|should|must)\b) .{{0,{MAX_SUBJECT_CHARACTERS}}}\n
    (?:(?:.{{1,120}}\n){{1,3}}?(?=\s*(?:dear|to\ whom)\b))? \s*"""
)


class Reading(Enum):
    PAPERWORK = auto()  # It speaks of the message.
    NAMES = auto()  # Names and numbers, as in an address.
    OFFICIAL = auto()  # It has the words of an office.
    NEUTRAL = auto()
    REQUEST = auto()
    OPINION = auto()
    PLEA = auto()


def ends_sentence(piece: str, following: str) -> bool:
    """Whether a sentence or a line of its own ends with `piece`, a word and the space after it."""
    word = piece.rstrip()
    if "\n" in piece and (not following[:1].islower() or piece.count("\n") > 1):
        return True
    return bool(_ENDS_SENTENCE.search(word)) and not _ABBREVIATION.fullmatch(word)


def reading(sentences: list[str]) -> Reading:
    """How a passage reads as a whole. One plea makes it a plea; otherwise most words decide."""
    words = dict.fromkeys(Reading, 0)
    for sentence in sentences:
        words[sentence_reading(sentence)] += len(sentence.split())
    total, paperwork = sum(words.values()), words[Reading.PAPERWORK]
    clerical, official = paperwork + words[Reading.NAMES], words[Reading.OFFICIAL]
    if words[Reading.PLEA]:
        return Reading.PLEA
    if words[Reading.OPINION] > MAX_OPINION * total:
        return Reading.OPINION
    if clerical + official * (paperwork >= MIN_PAPERWORK * total) >= MIN_CLERICAL * total:
        return Reading.PAPERWORK if paperwork else Reading.NAMES
    if clerical + official >= MIN_OFFICIAL * total or any(map(_DISCLAIMS.search, sentences)):
        return Reading.OFFICIAL
    return Reading.REQUEST if words[Reading.REQUEST] > clerical + official else Reading.NEUTRAL


@lru_cache(maxsize=1 << 12)
def sentence_reading(sentence: str) -> Reading:
    sentence = " ".join(sentence.split())
    for pattern, read in (
        (_PLEA, Reading.PLEA),
        (_OPINION, Reading.OPINION),
        (_PAPERWORK, Reading.PAPERWORK),
    ):
        if pattern.search(sentence):
            return read
    is_request = _REQUEST.search(sentence)
    if not is_request and _is_names(sentence):
        return Reading.NAMES
    if _OFFICE_WORD.search(sentence):
        return Reading.OFFICIAL
    return Reading.REQUEST if is_request else Reading.NEUTRAL


def _is_names(sentence: str) -> bool:
    words = [word for word in sentence.split() if word not in _LINKS]
    if any(word.lower().strip(",!?") in _PROSE for word in words):
        return False
    names = sum(not re.fullmatch(r"\W*[a-z'’-]+\W*", word) for word in words)
    return names >= MIN_NAMES * len(words)
