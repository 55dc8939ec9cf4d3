"""Checking someone else's repository: whatever is taken from it, lawgit could have written."""

import json
import re
from collections.abc import Callable, Iterator
from hashlib import sha1
from typing import Any, NoReturn

from lawgit.errors import InputError
from lawgit.model.bills import AMENDMENTS, INCOMPLETE, LAW, TEXT
from lawgit.model.dates import BASES, numeric_date
from lawgit.model.editions import LABEL, RELEASE_POINT
from lawgit.model.laws import BILL_TYPES, VERSION_CODE, is_law
from lawgit.model.parts import PART_KEY, PART_NUMBER, held_part
from lawgit.model.sources import CFR_FORMATS, FIRST_READER, FORMATS, READER
from lawgit.model.tables import ACT_SECTIONS, CLASSIFICATIONS, LAW_NAMES
from lawgit.store.git.catalog import (
    OWN_PATH,
    REFERENCES,
    REGULATIONS,
    RELEASE_POINTS,
    bill_path,
    edition_path,
    record_name,
    regulations_path,
)
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER, OUTLINE_FILE
from lawgit.store.git.process import TREE_ENTRY, Objects

MAX_OBJECT_BYTES = 512 << 20
MAX_UNPACKED_RATIO = 200  # To the bytes that were fetched, as for a zip.
_UNPACKED_ALLOWANCE = 64 << 20
_FILE, _FOLDER = "100644", "40000"
_SECTION_FILE = re.compile(r"outline\.txt|[\d_+][\w,+.%-]{0,120}(?:~\d+)?\.txt", re.ASCII)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class _Each:
    """The shape of a JSON object whose keys, and whose values, all have one shape."""

    def __init__(self, key: Any, value: Any) -> None:
        self.key, self.value = key, value


def _fits(value: Any, shape: Any) -> bool:
    """A shape is a pattern, a test, a list of one shape, a tuple or dict of shapes, or `_Each`."""
    if isinstance(shape, str):
        return isinstance(value, str) and bool(re.fullmatch(shape, value, re.ASCII))
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if isinstance(shape, tuple):
        return (
            isinstance(value, list) and len(value) == len(shape) and all(map(_fits, value, shape))
        )
    if isinstance(shape, _Each):
        return isinstance(value, dict) and all(
            _fits(key, shape.key) and _fits(item, shape.value) for key, item in value.items()
        )
    if isinstance(shape, dict):
        known = {"reader": FIRST_READER} if "reader" in shape else {}
        record = known | value if isinstance(value, dict) else {}
        return record.keys() == shape.keys() and all(_fits(record[k], shape[k]) for k in shape)
    return bool(shape(value))


def _is_date(value: Any) -> bool:
    return isinstance(value, str) and numeric_date(value) == value


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


def _is_reader(value: Any) -> bool:
    if type(value) is int and value > READER:
        raise InputError("a newer lawgit read some of its sources. Upgrade lawgit to pull it.")
    return type(value) is int and value >= FIRST_READER


_WORDS = "[^\ud800-\udfff]*"  # Metadata is stored as published, and escaped where it is shown.
_ID = "[0-9a-f]{40}"
_TITLE = r"(?:[1-9]\d?)?a?"
_BILL_NAME = rf"\d{{1,3}}(?:{BILL_TYPES})\d{{1,5}}"
_LAW_NAME = r"(?:PL|PVTL)\d{1,3}-\d{1,4}"
_DATES = _Each("|".join(BASES), _is_date)
_SOURCE = {"format": "|".join(FORMATS), "reader": _is_reader}
_EDITION = {
    "label": LABEL,
    "dates": lambda dates: _fits(dates, _DATES) and dates,
    "titles": _Each(r"[1-9]\d?a?", {**_SOURCE, "tree": f"{_ID}|", "heading": _WORDS}),
    "label_estimated": _is_flag,
    "commit": _ID,
}
_CFR_FORMAT = "|".join(CFR_FORMATS)
_REGULATIONS = {
    "date": _is_date,
    "parts": _Each(
        lambda key: _fits(key, PART_KEY) and held_part(key).key == key,
        {"format": _CFR_FORMAT, "reader": _is_reader, "tree": _ID, "heading": _WORDS},
    ),
    "above": _Each(PART_KEY, [_WORDS]),
    "ranges": [(r"[1-9]\d?", PART_NUMBER, PART_NUMBER, _CFR_FORMAT)],
    "commit": _ID,
}
_VERSION = {
    **_SOURCE,
    "tree": _ID,
    "kind": f"{TEXT}|{AMENDMENTS}|{INCOMPLETE}",
    "sponsor": _WORDS,
    "commit": _ID,
}
_STATUS = (r"[\d-]{0,10}", _WORDS, _WORDS, [_WORDS], [(_is_date, "house|senate", _is_flag)])
_POINTS = [(f"(?=.{{,80}}$){RELEASE_POINT}", _is_date, [_WORDS])]
_ACT = r"(?:PL\d{1,3}-\d{1,9}|\d{4}-\d\d-\d\d:ch\d{1,9})"
_TABLE_ROWS = {
    CLASSIFICATIONS: re.compile(rf"{_ACT}\t{_TITLE}\t\d[^\t]*\t(?:text|note|heading)"),
    ACT_SECTIONS: re.compile(
        rf"{_ACT}\t[^\t]*\t[^\t]+\t{_TITLE}\t\d[^\t]*\t(?:text|note)\t(?:table3|compilation)"
    ),
    LAW_NAMES: re.compile(rf"{_ACT}\t[^\t]*"),
}


def _bill_shape(name: str) -> dict[str, Any]:
    own, other = (_LAW_NAME, _BILL_NAME) if is_law(name) else (_BILL_NAME, _LAW_NAME)
    return {
        "name": own,
        "link": lambda link: link is None or _fits(link, other),
        "status": _STATUS,
        "dates": _Each(VERSION_CODE, _DATES),
        "versions": _Each(LAW if is_law(name) else VERSION_CODE, _VERSION),
    }


class Inspector:
    """Each method raises an InputError at the first thing that lawgit would not have written."""

    def __init__(self, objects: Objects, fetched_bytes: int, held: Callable[[str], bool]) -> None:
        """`held` tells the objects that are one's own already, whose size is no threat."""
        self._objects, self._held = objects, held
        self._allowance = _UNPACKED_ALLOWANCE + MAX_UNPACKED_RATIO * fetched_bytes
        self._checked_texts: set[str] = set()

    def catalog(self, commit: str) -> None:
        for path, blob in self._catalog_files(f"{commit}^{{tree}}", ""):
            if path.startswith(REFERENCES):
                self._table(path, blob)
            elif path.endswith(".json"):
                self._record(path, blob)

    def title(self, tree: str) -> None:
        entries = self._entries(tree)
        if entries.get(OUTLINE_FILE, ("",))[0] != _FILE:
            _refuse("a title has no outline")
        notes = NOTES_FOLDER.rstrip("/")
        files = [item for item in entries.items() if (item[0], item[1][0]) != (notes, _FOLDER)]
        if len(files) < len(entries):
            files += self._entries(entries[notes][1]).items()
        for name, (mode, blob) in files:
            if mode != _FILE or not _SECTION_FILE.fullmatch(name):
                _refuse(f"a title holds {name!r}")
            self._law_text(blob, name)

    def bill(self, tree: str) -> None:
        entries = self._entries(tree)
        if [(name, mode) for name, (mode, _) in entries.items()] != [(BILL_FILE, _FILE)]:
            _refuse(f"a bill holds more or less than {BILL_FILE}")
        self._law_text(entries[BILL_FILE][1], BILL_FILE)

    def _catalog_files(self, tree: str, folder: str) -> Iterator[tuple[str, str]]:
        for name, (mode, item) in self._entries(tree).items():
            path = folder + name
            if mode == _FOLDER and re.fullmatch(
                r"editions|drafts|cfr|bills(/\d+)?|references(/[\w-]+)?", path
            ):
                yield from self._catalog_files(item, f"{path}/")
            elif mode == _FILE and OWN_PATH.fullmatch(path):
                yield path, item
            else:
                _refuse(f"its catalog holds {path!r}")

    def _record(self, path: str, blob: str) -> None:
        try:
            record = json.loads(self._text(blob, path))
        except (ValueError, RecursionError):
            _refuse(f"{path} is not JSON")
        if path == RELEASE_POINTS:
            is_sound = _fits(record, _POINTS)
        elif path.startswith("editions/"):
            is_sound = _fits(record, _EDITION) and path == edition_path(record["label"])
        elif path.startswith(REGULATIONS):
            is_sound = _fits(record, _REGULATIONS) and path == regulations_path(record["date"])
        elif path.startswith("bills/"):
            shape = _bill_shape(record_name(path))
            is_sound = _fits(record, shape) and path == bill_path(record["name"])
        else:
            is_sound = True  # A draft, which is not taken.
        if not is_sound:
            _refuse(f"{path} is no record of lawgit's")

    def _table(self, path: str, blob: str) -> None:
        folder, _, name = path.removeprefix(REFERENCES).partition("/")
        if (row := _TABLE_ROWS.get(f"{folder}/")) is None:
            raise InputError(f"it has tables ({folder}) from a newer lawgit. Upgrade lawgit.")
        text = self._text(blob, path)
        is_named_rightly = name == f"{sha1(text.encode()).hexdigest()}.tsv"
        if not is_named_rightly or not all(map(row.fullmatch, text.removesuffix("\n").split("\n"))):
            _refuse(f"{path} is no table of lawgit's")

    def _law_text(self, blob: str, name: str) -> None:
        if blob not in self._checked_texts and _CONTROL.search(self._text(blob, name)):
            _refuse(f"{name} holds control characters")
        self._checked_texts.add(blob)

    def _text(self, blob: str, name: str) -> str:
        try:
            return self._read(blob, "blob").decode()
        except UnicodeDecodeError:
            _refuse(f"{name} is not UTF-8")

    def _entries(self, tree: str) -> dict[str, tuple[str, str]]:
        """The mode and object of each name. Nothing recurses unasked, so no tree can explode."""
        data = self._read(tree, "tree")
        found, end = [], 0
        while entry := TREE_ENTRY.match(data, end):
            found.append((entry[2].decode(errors="replace"), entry[1].decode(), entry[3].hex()))
            end = entry.end()
        entries = {name: (mode, item) for name, mode, item in found}
        order = [name + ("/" if mode == _FOLDER else "") for name, mode, _ in found]
        if end < len(data) or len(entries) < len(found) or order != sorted(order):
            _refuse(f"tree {tree} is ill-formed")
        return entries

    def _read(self, name: str, kind: str) -> bytes:
        header = self._objects.describe(name)
        if header is None or header[0] != kind:
            raise InputError(f"it is damaged or incomplete: {kind} {name} is missing.")
        if not self._held(name):
            self._allowance -= header[1]
        if header[1] > MAX_OBJECT_BYTES or self._allowance < 0:
            raise InputError(
                f"it unpacks past the limit of {MAX_OBJECT_BYTES >> 20} MiB a file, "
                f"or {MAX_UNPACKED_RATIO} times its size."
            )
        found = self._objects.find(name)
        assert found
        return found[1]


def _refuse(reason: str) -> NoReturn:
    raise InputError(f"it is damaged, or was altered: {reason}.")
