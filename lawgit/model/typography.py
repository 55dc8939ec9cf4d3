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
    **{
        fraction: " " + unicodedata.normalize("NFKC", fraction) for fraction in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
    },
}
# Beside the rare marks: controls, zero-width marks and direction overrides, which are dropped.
_RARE_OR_INVISIBLE = re.compile(
    f"[{''.join(_RARE)}\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_OPENING_DOUBLE = re.compile(r'"(?<![^\s(\[—‘]")(?=\S)')
_OPENING_SINGLE = re.compile(r"'(?<![^\s(\[—“]')(?=[^\s”])")
_SECTION_SIGN = re.compile(r"§(?=[^\s§])")
IMAGE = "[image]"  # Stands where the source has a picture, or a formula set as one.
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
TO_BASELINE = str.maketrans(SUPERSCRIPTS + "₀₁₂₃₄₅₆₇₈₉", "0123456789+-0123456789")
_TO_RAISED = str.maketrans("0123456789+-−–", SUPERSCRIPTS + "⁻⁻")
_TO_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ACCENTED = re.compile("[À-ž]")
_UNITS_POWER = re.compile(f"[{SUPERSCRIPTS}](?<=[A-Za-z].)[{SUPERSCRIPTS}]*")
_NOT_PLAIN = re.compile(f"[À-ž{SUPERSCRIPTS}]")
_DASH_GAP = re.compile(r"— (?=\S)")


def single_spaced(text: str) -> str:
    if "  " not in text and text.isprintable():  # No other kind of space is printable.
        return text.strip()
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


def plain_letters(text: str) -> str:
    """As plain-text sources have them: no accents, and `ft3` for `ft³`. `10³` stays as it is.

    Letter for letter, so that places in the text stay as they were.
    """
    if not _NOT_PLAIN.search(text):
        return text
    text = _UNITS_POWER.sub(lambda match: match[0].translate(TO_BASELINE), text)
    return _ACCENTED.sub(lambda match: unicodedata.normalize("NFD", match[0])[0], text)


def raised(text: str) -> str:
    """A superscript in plain characters: `⁻⁷`, `^D`, `^(n+1)`; but `30th`."""
    text = text.strip()
    if re.fullmatch(r"[\d+−–, -]*", text):
        return text.translate(_TO_RAISED)
    if re.fullmatch(r"(?i)st|nd|rd|th|tm|[^\w]+", text):
        return text
    return f"^{text}" if len(text) == 1 else f"^({text})"


def lowered(text: str) -> str:
    return text.translate(_TO_LOWERED)


def _replace_rare(match: re.Match[str]) -> str:
    replacement = _RARE.get(match[0], "")
    follows_word = match.string[match.start() - 1 : match.start()].isalnum()
    return replacement if follows_word else replacement.lstrip()
