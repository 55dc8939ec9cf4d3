"""Comments from users' files, and from the APIs of regulations.gov and the FCC."""

import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from lawgit.errors import InputError, LawgitError
from lawgit.readers.files import MAX_FILE_BYTES, UNREADABLE, Source, find_sources, stdin, text_in
from lawgit.readers.office import EXCEL, PDF, binary_format
from lawgit.readers.records import Record, object_records, read_records
from lawgit.reuse.attachments import DATA_FILES, DOCKET_ID, Attachments, document_text, joined
from lawgit.reuse.columns import FCC_MARK, NOT_COMMENTS, TEXT_NAMES, comment_columns
from lawgit.reuse.corpus import Comment, Submission
from lawgit.reuse.dates import ORDERS, DateOrder, day_of, depends_on_order, order_of
from lawgit.reuse.saving import is_saved_fit
from lawgit.reuse.words import is_empty
from lawgit.rows import listed

MAX_COPIES = 10**9
TABLES = DATA_FILES - {".json"}
TEXTS = {".txt", ".text", ".md", ".docx", ".pdf", ""}
SPREADSHEETS = {".xls", ".ods", ".numbers"}
LIST_KEYS = "documents", "data", "comments", "filings", "filing", "results"
ECFS_ID = "id_submission"

_ROUNDED_ID = re.compile(r"(?i)\d(?:[.,]\d+)?E\+\d+")
_NO_NAME = re.compile(r"(?i)(?:(?:anonymous|anon|n/?a|none|unknown|redacted|\[\w+\])\W*)+")
_TITLED = re.compile(r"Comment (?:from|[Ss]ubmitted by) (.+)")
_COUNT = re.compile(r"(\d{1,10}|\d{1,3}(?:[,\s']\d{3}){1,3})(?:[.,]00?)?")
_NAME = r'"?\w[\w./()-]*(?: [\w./()-]+){0,3}"?'
_BAR = r"[,;\t|]"
# Short names with no space after their separators, or any line with a text column's name.
_HEADER = re.compile(
    rf"(?i){_BAR}?{_NAME}(?:{_BAR}+{_NAME})+{_BAR}*"
    rf'|(?:.*{_BAR} *)?"?(?:{"|".join(TEXT_NAMES).replace("_", "[ _]")})"? *(?:{_BAR}.*)?'
)


class CommentFiles:
    """The comments in files, folders, zips or "-" (stdin), read as they are iterated over.

    Afterwards, `warnings` and `partial` say what was left out. `date_order` is "mdy" or "dmy",
    for a file whose dates do not show which.
    """

    def __init__(
        self,
        *paths: str | os.PathLike[str],
        text_column: str | None = None,
        id_column: str | None = None,
        count_column: str | None = None,
        date_column: str | None = None,
        submitter_column: str | None = None,
        date_order: DateOrder | None = None,
    ) -> None:
        if date_order not in (None, *ORDERS):
            raise LawgitError("--date-order must be mdy or dmy.")
        self._paths, self._date_order = [os.fspath(path) for path in paths], date_order
        self._columns = comment_columns(
            text_column, id_column, count_column, date_column, submitter_column
        )
        self._start()

    def _start(self) -> None:
        self._notes: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self._skipped: list[str] = []
        self._seen: set[str] = set()  # The ids that an agency gave, and so name one comment each.
        self._attachments = Attachments(self._skipped)

    def __str__(self) -> str:
        names = ("stdin" if p == "-" else Path(os.path.abspath(p)).name for p in self._paths)
        return listed(names, 2)

    @property
    def warnings(self) -> list[str]:
        notes = [note.format(n, self._examples.get(note)) for note, n in self._notes.items()]
        notes += [f"skipped {problem}" for problem in self._skipped[:5]]
        if len(self._skipped) > 5:
            notes.append(f"skipped {len(self._skipped) - 5:,} more files")
        return notes

    @property
    def partial(self) -> bool:
        return bool(self._skipped)

    def __iter__(self) -> Iterator[Comment]:
        self._start()
        attachments, was_read = self._attachments, False
        with ExitStack() as stack:
            given = self._sources(stack)
            is_one_text = [_suffix(s) for s in given.values()] == [".txt"]  # It may hold a table.
            sources = {n: s for n, s in given.items() if is_one_text or not attachments.add(s)}
            stems = Counter(PurePath(name).stem for name in sources)
            for folder in {Path(s.path).parent for s in sources.values() if not s.members}:
                attachments.look_in(folder)
            for name, source in sources.items():
                label = stem if stems[stem := PurePath(name).stem] == 1 else name
                comment = None
                try:
                    is_alone = len(given if _suffix(source) in TEXTS else sources) == 1
                    for comment in self._read(source, label, is_alone):
                        yield comment
                    was_read = True
                except (InputError, *UNREADABLE) as error:
                    problem = f"{name}: {str(error).removeprefix(f'{source.name}: ')}"
                    if comment or (len(sources) == 1 and _suffix(source) not in TEXTS):
                        raise InputError(problem) from None
                    self._skipped.append(problem)
            for comment in attachments.unclaimed():
                if sources:
                    self._note("attachments with no row, read as comments: {:,}")
                was_read = True
                yield comment
        if not was_read:
            raise InputError(self._skipped[-1])

    def _note(self, note: str, example: str = "") -> None:
        """Count a case of a warning, whose fields are the count and the first example."""
        self._notes[note] += 1
        self._examples.setdefault(note, example)

    def _sources(self, stack: ExitStack) -> dict[str, Source]:
        for path in self._paths:
            if Path(path).suffix.lower() in SPREADSHEETS:
                raise InputError(
                    f"{path}: this kind of spreadsheet cannot be read. Save it as CSV or .xlsx."
                )
            if is_saved_fit(path):
                raise InputError(f"{path}: it is a saved fit. Open it with --load or Docket.load.")
        sources = {s.name: s for s in find_sources(path for path in self._paths if path != "-")}
        if "-" in self._paths:  # Kept in a file, to be read once for its format and once whole.
            copy = Path(stack.enter_context(TemporaryDirectory()), "stdin")
            with copy.open("wb") as stream:
                shutil.copyfileobj(stdin(), stream)
            sources["stdin"] = Source(str(copy), copy.stat().st_size)
        if not sources:
            raise InputError(f"{', '.join(self._paths)}: no files there.")
        return sources

    def _read(self, source: Source, label: str, is_alone: bool) -> Iterator[Comment]:
        suffix, prefix = _suffix(source), "" if is_alone else f"{label}:"
        if suffix not in DATA_FILES | TEXTS:
            raise InputError(
                "it is not named .csv, .tsv, .json, .jsonl, .xlsx, .pdf, .docx or .txt. "
                "Save it as one."
            )
        if source.name.endswith("_UNAVAILABLE"):
            raise InputError("it marks a comment that could not be downloaded.")
        by_content = partial(self._records_by_content, source, suffix == ".json")
        if suffix in (".docx", ".pdf") or (not suffix and _is_pdf(source)):
            text = document_text(source, self._skipped)
            yield Comment(label, self._with_attachments(label, text))
        elif suffix in TABLES:
            table = partial(read_records, source, self._columns)
            yield from self._comments(table(), table, prefix)
        elif suffix in TEXTS and not is_alone:
            if self._is_new(label):
                yield Comment(label, self._with_attachments(label, source.text()))
        elif records := by_content():
            yield from self._comments(records, lambda: by_content() or iter(()), prefix)
        else:
            self._note("one text file with no header: read each line as a comment")
            lines = filter(str.strip, source.text().split("\n"))
            yield from (Comment(str(number), line) for number, line in enumerate(lines, 1))

    def _records_by_content(self, source: Source, must_be_json: bool) -> Iterator[Record] | None:
        # Only a table can be larger than a text may be, or be a workbook.
        if source.size > MAX_FILE_BYTES or binary_format(data := source.read()) == EXCEL:
            return read_records(source, self._columns)
        head = text_in(data)[: 1 << 16]
        if re.search(r"(?m)\A\s*\{.*\}\s*\n\{", head):
            return read_records(source, self._columns)
        if must_be_json or re.match(r'\s*(\{\s*"|\[\s*[{"])', head):
            items = _json_objects(source)  # An API's last page may have none.
            return object_records(enumerate(items, 1), self._columns) if items else iter(())
        lines = [line.strip() for line in head.splitlines() if line.strip()][:5]
        if self._columns["text"].choice or any(_HEADER.fullmatch(line[:2000]) for line in lines):
            return read_records(source, self._columns)
        return None

    def _comments(
        self, records: Iterator[Record], again: Callable[[], Iterator[Record]], prefix: str
    ) -> Iterator[Comment]:
        """A file's comments. It is read `again` if the order of day and month must be found."""
        order = cache(lambda: self._date_order or order_of(map(_written_date, again())))
        for number, record in enumerate(records, 1):
            name = record["id"]
            if record["type"].casefold() in NOT_COMMENTS:
                self._note("documents left out as not comments: {:,}")
                self._attachments.take(name)
                continue
            if not self._is_new(name, is_fcc=bool(record["is_fcc"])):
                continue
            if _ROUNDED_ID.fullmatch(name):
                self._note(
                    "ids that a spreadsheet rounded, replaced by row numbers: {:,}, such as {}. "
                    "To keep them, import the original file with that column as text",
                    name,
                )
                name = ""
            copies = 1
            if self._columns["count"].choice:
                copies = _copies(record)
            elif record["count"] not in ("", "0", "1"):
                self._note("each row counts once; --count-column uses the file's counts")
            yield Submission(
                name or f"{prefix}{number}",
                self._with_attachments(name, record["text"]),
                copies,
                date=self._date(record, order),
                submitter=_submitter(record),
            )

    def _is_new(self, name: str, is_fcc: bool = False) -> bool:
        if name in self._seen:
            whose = "an FCC" if is_fcc else "a regulations.gov"
            self._note(f"repeats of {whose} id left out: {{:,}}")
            return False
        if is_fcc or DOCKET_ID.fullmatch(name):
            self._seen.add(name)
        return True

    def _with_attachments(self, name: str, text: str) -> str:
        if not (files := self._attachments.take(name)):
            return text
        if not (attached := list(self._attachments.texts(files))):
            return "See attached" if is_empty(text) else text
        self._note("comments read with their attachments: {:,}")
        return joined(text, attached)

    def _date(self, record: Record, order: Callable[[], DateOrder | None]) -> str | None:
        if not (written := _written_date(record)):
            return None
        chosen = order() if depends_on_order(written) else "mdy"
        if not chosen:
            self._note(
                "dates left out, since the file does not show whether the day or the month comes "
                "first: {:,}, such as {}. Give --date-order mdy or dmy",
                written,
            )
        elif not (day := day_of(written, chosen)):
            self._note("dates left out as unreadable: {:,}, such as {!r}", written[:40])
        else:
            if not record["date"]:
                self._note("comments dated by their posting, which can be days after sending: {:,}")
            return day
        return None


def _suffix(source: Source) -> str:
    return PurePath(source.name).suffix.lower()


def _is_pdf(source: Source) -> bool:
    with source.open() as stream:
        return binary_format(stream.read(4)) == PDF


def _written_date(record: Record) -> str:
    return record["date"] or record["posted"]


def _submitter(record: Record) -> str | None:
    """A person, or else an organization, or else the name in a title like "Comment from …"."""
    person, titled = f"{record['first_name']} {record['last_name']}", _TITLED.match(record["title"])
    for name in record["submitter"], person, record["organization"], titled[1] if titled else "":
        if name.strip() and not _NO_NAME.fullmatch(name.strip()[:200]):
            return " ".join(name.split())
    return None


def _json_objects(source: Source) -> Sequence[Any]:
    """The items of a list, of an API's page, or of a file that is one comment."""
    try:
        content = json.loads(source.text(), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON ({error}).") from None
    if isinstance(content, dict):
        keys = () if ECFS_ID in content else LIST_KEYS  # A filing's `documents` are its files.
        content = next((content[k] for k in keys if isinstance(content.get(k), list)), [content])
    if not isinstance(content, list):
        raise InputError("it holds neither a comment nor a list of them.")
    return list(map(_as_object, content))


def _as_object(item: Any) -> Any:
    if isinstance(item, str):
        return {"text": item}
    if isinstance(item, dict) and ECFS_ID in item:  # Only the FCC's express comments have a text.
        text = item.get("text_data") or ("See attached" if item.get("documents") else "")
        return item | {"text_data": text, FCC_MARK: True}
    return item


def _copies(record: Record) -> int:
    """A row is a comment at least: regulations.gov leaves the count blank or 0 for a single one."""
    match = _COUNT.fullmatch(record["count"] or "1")
    copies = int(re.sub(r"\D", "", match[1])) if match else MAX_COPIES + 1
    if copies > MAX_COPIES:
        raise InputError(
            f"line {record.line} has the count {record['count'][:40]!r}. "
            f"Write it as a whole number up to {MAX_COPIES:,}."
        )
    return max(copies, 1)
