"""One typography for every source: curly quotes, em dashes, plain hyphens, single spaces."""

import re
import unicodedata

_REPLACEMENTS = (
    ("``", "“"),
    ("`", "‘"),
    ("--", "—"),
    ("–", "-"),
    ("⁄", "/"),
    ("\xad", ""),
)
_RARE = {
    **dict.fromkeys("\u2010\u2011\u2012\u2212", "-"),
    "\u2015": "—",
    "′": "’",
    "″": "”",
    "…": "...",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬀ": "ff",
    "¼": " 1/4",
    "½": " 1/2",
    "¾": " 3/4",
    "⅓": " 1/3",
    "⅔": " 2/3",
    "⅛": " 1/8",
    "⅜": " 3/8",
    "⅝": " 5/8",
    "⅞": " 7/8",
}
# Beside the rare marks: controls, zero-width marks and direction overrides, which are dropped.
_RARE_OR_INVISIBLE = re.compile(
    f"[{''.join(_RARE)}\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_OPENING_DOUBLE = re.compile(r'"(?<![^\s(\[—‘]")(?=\S)')
_OPENING_SINGLE = re.compile(r"'(?<![^\s(\[—“]')(?=[^\s”])")
_SECTION_SIGN = re.compile(r"§(?=[^\s§])")
_ACCENTED = re.compile("[À-ž]")
_DASH_GAP = re.compile(r"— (?=\S)")


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def unify(text: str) -> str:
    """Unify the marks of single-spaced lines, keeping their indentation."""
    text = _RARE_OR_INVISIBLE.sub(_replace_rare, unicodedata.normalize("NFC", text))
    for old, new in _REPLACEMENTS:
        text = text.replace(old, new)
    if "'" in text:
        text = text.replace("'''", "’”").replace("''", "”")
    if '"' in text:
        text = _OPENING_DOUBLE.sub("“", text).replace('"', "”")
    if "'" in text:
        text = _OPENING_SINGLE.sub("‘", text).replace("'", "’")
    text = text.replace(" .—", ".—").replace("’ ”", "’”").replace("“ ‘", "“‘")
    return _DASH_GAP.sub("—", _SECTION_SIGN.sub("§ ", text))


def without_accents(text: str) -> str:
    """Letter for letter, so that places in the text stay as they were."""
    return _ACCENTED.sub(lambda match: unicodedata.normalize("NFD", match[0])[0], text)


def _replace_rare(match: re.Match[str]) -> str:
    replacement = _RARE.get(match[0], "")
    follows_word = match.string[match.start() - 1 : match.start()].isalnum()
    return replacement if follows_word else replacement.lstrip()
