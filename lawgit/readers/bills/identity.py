"""Which bill and version a file holds, from what it says and, failing that, from its path."""

import re

from lawgit.errors import InputError
from lawgit.model.laws import BILL_TYPES, VERSION_CODE, bill_name, is_law

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
_TENS = {"twenty": 20, "thirty": 30, "forty": 40}
_STAGES = {
    "introduced": "i",
    "reported": "r",
    "engrossed amendment": "ea",
    "engrossed": "e",
    "referred": "rf",
    "received": "rd",
    "placed on calendar": "pc",
    "agreed to": "at",
    "considered and passed": "cp",
}


class Unidentified(InputError):
    """A file does not say which bill, or which version, it is."""


def congress_number(printed: str) -> int | None:
    """From `113th CONGRESS` or `One Hundred Thirteenth Congress`."""
    if digits := re.match(r"\s*(\d{1,3})(?:st|n?d|rd|th|\b)", printed):
        return int(digits[1])
    words = re.findall(r"[a-z]+", printed.lower())
    if words[:2] != ["one", "hundred"]:
        return None
    units = sum(_ORDINALS.index(word) + 1 for word in words if word in _ORDINALS)
    return 100 + units + sum(_TENS.get(word, 0) for word in words)


def printed_bill(congress: int | None, number: str) -> str | None:
    """From a Congress and `H. J. Res. 59`."""
    match = re.fullmatch(rf"({BILL_TYPES})(\d{{1,5}})", re.sub(r"[.\s]", "", number).lower())
    return bill_name(congress, match[1], match[2]) if match and congress else None


def stage_code(stage: str) -> str | None:
    """From `Reported-in-House`."""
    stage = stage.lower().replace("-", " ")
    if stage.startswith("enr"):
        return "enr"
    step = next((code for words, code in _STAGES.items() if stage.startswith(words)), None)
    return step + ("h" if "house" in stage else "s") if step else None


def identify(path: str, bill: str | None, version: str | None) -> tuple[str, str]:
    """The path wins, since only it tells `eah2` from `eah`, unless it names another bill."""
    for congress, bill_type, number, code in _versions_named(path):
        # Some files state the wrong Congress.
        if not bill or bill.lstrip("0123456789") == f"{bill_type}{int(number)}":
            return bill_name(congress, bill_type, number), code
    if suffix := re.search(rf"\d_({VERSION_CODE})\.\w+$", path.lower()):
        version = version or suffix[1]
    if not bill or not version:
        raise Unidentified(
            f"it does not say which {'version' if bill else 'bill'} it is. "
            "Name the file as GPO does, like BILLS-113hr83enr.xml."
        )
    return bill, version


def misnamed(path: str, name: str) -> list[str]:
    """A warning if the path names another bill or law than the file holds."""
    if is_law(name):
        laws = re.findall(r"(?i)PLAW-(\d+)(publ|pvtl)(\d+)[^/]*$", path)
        named = [f"{'PL' if kind.lower() == 'publ' else 'PVTL'}{a}-{b}" for a, kind, b in laws]
    else:
        named = [bill_name(*parts[:3]) for parts in _versions_named(path)]
    if not named or name in named:
        return []
    return [f"its name says {named[0]}, but its text says {name}, under which it is filed"]


def bill_in(path: str) -> str | None:
    """The bill that a path names, if any."""
    return next((bill_name(*parts[:3]) for parts in _versions_named(path)), None)


def _versions_named(path: str) -> list[tuple[str, str, str, str]]:
    path = path.replace("\\", "/").lower()
    return [
        *re.findall(rf"(\d+)/bills/\w+/({BILL_TYPES})(\d+)/text-versions/({VERSION_CODE})/", path),
        *re.findall(rf"(?<!\d)(\d+)-?({BILL_TYPES})-?(\d+)-?({VERSION_CODE})[-_.][^/]*$", path),
    ]
