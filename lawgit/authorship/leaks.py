"""Removes what gives an author away but is not style. Training and prediction both start here.

Stored models depend on this text form: a change to it needs a new model format.
"""

import hashlib
import re
from collections.abc import Iterable

from lawgit.authorship.bench import justices, name_key, surname
from lawgit.model.typography import single_spaced, unify

NAME, NUMBER = "NAME", "0"

_PAGE_MARKS = r"\[\*+\d+\]|\*\d{1,4}|\bL?(?:Ed)?HN\[?\d+\]?|\[\d{1,3}\]|\[Footnote \d+\]"
_FOOTNOTE_CALL = r"(?<=[a-z)\]”’][.,;:”’])\d{1,3}\b(?![.,]?\d)|(?<=[a-z]{3})\d{1,2}\b|[⁰¹²³⁴-⁹†‡]"
_SURNAME = r"V(?i:an Devanter)|[A-Z][^\W\d](?:[^\W\d]|’(?![sS]\b))*|[A-Z]’[^\W\d]+"
_TITLED = (
    r"\b(?:(?:M[Rr][Ss]?\. )?(?:Chief |CHIEF )?(?:Justices?|JUSTICES?|Judge|JUDGE)"
    rf" (?:{_SURNAME})|(?:The |THE |the )?(?:Chief Justice|CHIEF JUSTICE))"
)
_CLOSING = (
    r"\b(?:With respect, )?(?:I|[Ww]e)(?: therefore| must| respectfully)* (?:dissent|concur)\."
    r"|\b(?:It is so|So) ordered\."
)

# In order. Each makes the text of two sources, or of two benches, the same.
_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (_PAGE_MARKS, ""),
        (_FOOTNOTE_CALL, ""),
        (r"\*", ""),
        # A hyphen at a line's end may or may not be the word's.
        (r"-(?<=[^\W\d]-)(?=[^\W\d])", ""),
        (r"\.(?: ?\.){2,3}", " … "),
        (r"\d(?:[-,.]?\d)*|_{2,}", NUMBER),  # Years, dockets, volumes, and pages yet to be set.
        (r" {2,}", " "),
        (r"\.(?<=\b[A-Z]\.) (?=[A-Z]\.|0d\b)", "."),  # U. S. C. and F. 3d
        (r"§+ ?", "§"),
        (r" ?— ?", "—"),
        (r" (?=[,;:)”’]|\.(?!\w))|(?<=[(“‘]) ", ""),
        (r" \(slip op\., at 0\)", ""),  # Only the slip opinions of recent years are cited so.
        (_TITLED, NAME),
        (rf"\b(?:{_SURNAME}), (?:C\.)?JJ?\.", NAME),
        (rf"{NAME}’S\b", f"{NAME}’s"),
        (_CLOSING, ""),
    )
]
_CAPITALISED = re.compile(rf"\b(?:{_SURNAME})")


def without_leaks(text: str, authors: Iterable[str] = ()) -> str:
    """One line of prose in one typography, with names and numbers masked.

    The justices' surnames are always masked, and those of `authors` too.
    """
    text = unify(single_spaced(text))
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    masked = {*justices(), *(name_key(surname(author)) for author in authors)}
    names = {word for word in set(_CAPITALISED.findall(text)) if name_key(word) in masked}
    return single_spaced(_CAPITALISED.sub(lambda m: NAME if m[0] in names else m[0], text))


def fingerprint(masked: str) -> str:
    """Equal for two copies of an opinion from different sources, as a rule."""
    opening = re.sub(r"[^a-z]", "", masked[:2000].lower())[:400] or masked
    return hashlib.sha256(opening.encode()).hexdigest()[:12]
