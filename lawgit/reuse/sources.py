"""Comments from users' files, from regulations.gov's API, and from the bills of a repository."""

import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from lawgit.errors import InputError, UnknownName
from lawgit.model.sections import Section
from lawgit.readers.files import MAX_FILE_BYTES, UNREADABLE, Source, find_sources, stdin, text_in
from lawgit.readers.office import EXCEL, binary_format
from lawgit.readers.records import Column, Record, object_records, read_records
from lawgit.reuse.corpus import Comment
from lawgit.store.repository import Location, opened

MAX_COPIES = 10**9
TABLES = {".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".xlsx"}
TEXTS = {".txt", ".text", ".md", ".docx", ""}
SPREADSHEETS = {".xls", ".ods", ".numbers"}
TEXT_NAMES = (
    "comment comment_text general_comment attributes.comment data.attributes.comment text "
    "text_data comment_body body comments content message"
).split()
ID_NAMES = "document_id comment_id id data.id id_submission submission_id tracking_number".split()
COUNT_NAMES = ["dupe_count", "duplicate_comments", "count", "copies"]
TYPE_NAMES = ["document_type", "attributes.document_type", "data.attributes.document_type"]
NOT_COMMENTS = {"rule", "proposed rule", "notice", "supporting & related material", "other"}
LIST_KEYS = "documents", "data", "comments", "filings", "results"

_DOCKET_ID = re.compile(r"[A-Z][\w-]*-\d{4}-[\w-]*\d{4}-\d{4,}")
_COUNT = re.compile(r"(\d{1,10}|\d{1,3}(?:[,\s']\d{3}){1,3})(?:[.,]00?)?")
_NAME = r'"?\w[\w./()-]*(?: [\w./()-]+){0,3}"?'
_BAR = r"[,;\t|]"
# Short names with no space after their separators, or any line with a text column's name.
_HEADER = re.compile(
    rf"(?i){_BAR}?{_NAME}(?:{_BAR}+{_NAME})+{_BAR}*"
    rf'|(?:.*{_BAR} *)?"?(?:{"|".join(TEXT_NAMES)})"? *(?:{_BAR}.*)?'
)


class CommentFiles:
    """The comments in files, folders, zips or "-" (stdin), read as they are iterated over.

    Afterwards, `warnings` and `partial` say what was left out.
    """

    def __init__(
        self,
        *paths: str | os.PathLike[str],
        text_column: str | None = None,
        id_column: str | None = None,
        count_column: str | None = None,
    ) -> None:
        self._paths = [os.fspath(path) for path in paths]
        self._columns = {
            "text": Column(TEXT_NAMES, True, text_column, "--text-column"),
            "id": Column(ID_NAMES, False, id_column, "--id-column"),
            "count": Column(COUNT_NAMES, False, count_column, "--count-column"),
            "type": Column(TYPE_NAMES),
        }
        self._notes: Counter[str] = Counter()
        self._skipped: list[str] = []

    @property
    def warnings(self) -> list[str]:
        more = [f"skipped {len(self._skipped) - 5:,} more files"] if len(self._skipped) > 5 else []
        skipped = [f"skipped {problem}" for problem in self._skipped[:5]]
        return [note.format(count) for note, count in self._notes.items()] + skipped + more

    @property
    def partial(self) -> bool:
        return bool(self._skipped)

    def __iter__(self) -> Iterator[Comment]:
        self._notes, self._skipped = Counter(), []
        seen: set[str] = set()
        with ExitStack() as stack:
            sources = self._sources(stack)
            stems = Counter(PurePath(name).stem for name in sources)
            for name, source in sources.items():
                label = stem if stems[stem := PurePath(name).stem] == 1 else name
                comment = None
                try:
                    for comment in self._read(source, label, is_alone=len(sources) == 1):
                        if comment.id in seen:
                            self._notes["repeats of a regulations.gov id left out: {:,}"] += 1
                            continue
                        if _DOCKET_ID.fullmatch(comment.id):
                            seen.add(comment.id)
                        yield comment
                except (InputError, *UNREADABLE) as error:
                    problem = f"{name}: {str(error).removeprefix(f'{source.name}: ')}"
                    if comment or len(self._skipped) + 1 == len(sources):
                        raise InputError(problem) from None
                    self._skipped.append(problem)

    def _sources(self, stack: ExitStack) -> dict[str, Source]:
        for path in self._paths:
            if Path(path).suffix.lower() in SPREADSHEETS:
                raise InputError(
                    f"{path}: this kind of spreadsheet cannot be read. Save it as CSV or .xlsx."
                )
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
        suffix = PurePath(source.name).suffix.lower()
        prefix = "" if is_alone else f"{label}:"
        if suffix not in {".json", *TABLES, *TEXTS}:
            raise InputError(
                "it is not named .csv, .tsv, .json, .jsonl, .xlsx, .docx or .txt. Save it as one."
            )
        if suffix == ".docx" or (suffix in TEXTS and not is_alone):
            yield Comment(label, source.text())
        elif suffix in TABLES:
            yield from self._comments(read_records(source, self._columns), prefix)
        elif records := self._records_by_content(source, must_be_json=suffix == ".json"):
            yield from self._comments(records, prefix)
        else:
            self._notes["one text file with no header: read each line as a comment"] = 1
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
            return object_records(enumerate(_json_objects(source), 1), self._columns)
        lines = [line.strip() for line in head.splitlines() if line.strip()][:5]
        if self._columns["text"].choice or any(_HEADER.fullmatch(line[:2000]) for line in lines):
            return read_records(source, self._columns)
        return None

    def _comments(self, records: Iterator[Record], prefix: str) -> Iterator[Comment]:
        for number, record in enumerate(records, 1):
            if record["type"].casefold() in NOT_COMMENTS:
                self._notes["documents left out as not comments: {:,}"] += 1
                continue
            copies = 1
            if self._columns["count"].choice:
                copies = _copies(record)
            elif record["count"] not in ("", "0", "1"):
                self._notes["each row counts once; --count-column uses the file's counts"] = 1
            yield Comment(record["id"] or f"{prefix}{number}", record["text"], copies)


def _json_objects(source: Source) -> Sequence[Any]:
    """The items of a list, of an API's page, or of a file that is one comment."""
    try:
        content = json.loads(source.text(), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON ({error}).") from None
    if isinstance(content, dict):
        lists = (content[key] for key in LIST_KEYS if isinstance(content.get(key), list))
        content = next(lists, [content])
    if not isinstance(content, list):
        raise InputError("it holds neither a comment nor a list of them.")
    return [{"text": item} if isinstance(item, str) else item for item in content]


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


class CongressBills:
    """Each bill of a Congress as one text: its latest full version."""

    partial = False

    def __init__(self, repo: Location, congress: int) -> None:
        repo = opened(repo)
        self._repo, self._bills = repo, repo.bills(congress) if congress > 0 else []
        if not self._bills:
            raise UnknownName(
                f"no bills of Congress {congress} are held. "
                f"Get them with `lawgit fetch --congress {congress}`."
            )
        self.warnings = [
            f"each comment is a bill: the latest text of the {len(self._bills):,} held "
            f"of Congress {congress}",
            "drafting formulas alone can put unrelated bills in one campaign",
        ]

    def __iter__(self) -> Iterator[Comment]:
        for bill in self._bills:
            if version := bill.latest_text:
                parts = self._repo.bill_outline(version)
                sections = (part for part in parts if isinstance(part, Section))
                lines = (line.wording for section in sections for line in section.provisions)
                yield Comment(bill.name, "\n\n".join(lines))
