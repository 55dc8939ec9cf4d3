"""From the names that a user gave to the downloads that they call for."""

import re
from collections.abc import Callable
from functools import partial

from lawgit.download import bills, reports
from lawgit.download.cache import Remote
from lawgit.download.client import Client
from lawgit.download.code import CodeSite
from lawgit.download.plan import GOVINFO, USCODE, Batch, Wanted, changed_site
from lawgit.download.regulations import RegulationsSite
from lawgit.errors import LawgitError, UnknownName
from lawgit.model.laws import BillId, LawId
from lawgit.names.grammar import CodeName, parse_name, split_point
from lawgit.names.regulation_grammar import is_regulation, parse_regulation
from lawgit.readers import reference_files

_APPROPRIATIONS = ("appropriations", "appropriationsreports")
_CLASSIFICATION = ("classification", "classificationtables")
_REPORT = re.compile(r"(?:crpt-)?(\d+)([hse])rpt(\d+)(?:-pt(\d+))?(?:\.html?)?", re.IGNORECASE)


class Planner:
    """A name that fails is kept among the `errors`, and the others are planned."""

    def __init__(self, client: Client, congress: int | None) -> None:
        self._client, self._congress, self._site = client, congress, CodeSite(client)
        self.requests: dict[str, list[Batch]] = {}  # By what was asked for.
        self.errors: list[LawgitError] = []
        self.warnings, self.problems = self._site.warnings, self._site.problems

    def plan(self, names: list[str], editions: list[str], all_editions: bool) -> None:
        titles, words = [], set()
        for typed in names:
            text, point = split_point(typed)
            if is_regulation(text):
                self._try(
                    typed, partial(self._plan_regulations, text, point, editions, all_editions)
                )
                continue
            name = parse_name(text)
            words.add(word := re.sub(r"[\W_]", "", text.lower()).replace("iii", "3"))
            if word == "code" or isinstance(name, CodeName):
                title = name.title if isinstance(name, CodeName) else ""
                if point:
                    self._try(typed, partial(self._site.edition, point, [title] if title else None))
                else:
                    titles.append(title)
            elif not isinstance(name.law, str):
                self._try(typed, partial(self._plan_bill, name.law, point or name.version))
            else:
                self._try(typed, partial(self._plan_other, typed, word))
        if titles or (not names and (editions or all_editions)):
            self._plan_code(
                list(dict.fromkeys(titles)) if all(titles) else [], editions, all_editions
            )
        if self._congress and not words & {*_APPROPRIATIONS, *_CLASSIFICATION}:
            plan = partial(bills.plan_congress, self._client, self._congress, self.problems)
            self._try(f"Congress {self._congress}", plan)
        if not self.requests and not self.errors:
            raise UnknownName(
                "say what to fetch: code, title12, PL111-148, 113hr3979, or --congress N."
            )

    def _try(self, name: str, plan: Callable[[], list[Batch]]) -> None:
        try:
            self.requests[name] = plan()
        except LawgitError as error:
            self.errors.append(error)

    def _plan_code(self, titles: list[str], editions: list[str], all_editions: bool) -> None:
        if all_editions:
            self._try("any edition", partial(self._site.all_editions, titles or None))
        elif not editions:
            self._try("the current edition", partial(self._site.current, titles or None))
        for label in [] if all_editions else editions:
            self._try(f"edition {label}", partial(self._site.edition, label, titles or None))

    def _plan_regulations(
        self, typed: str, point: str | None, editions: list[str], all_editions: bool
    ) -> list[Batch]:
        name = parse_regulation(typed)
        assert name
        site, own = RegulationsSite(self._client, name), point or name.year
        if all_editions and not own:
            return site.all_editions()
        *others, last = [own] if own else editions or [""]
        for label in others:
            self._try(f"{site.name} of {label}", partial(site.edition, label))
        return site.edition(last) if last else site.current()

    def _plan_bill(self, wanted: BillId | LawId, version: str | None) -> list[Batch]:
        if not wanted.congress:
            raise UnknownName(
                "a bill is fetched by its Congress and number, like 113hr3979, and a law by its "
                "number, like PL111-148."
            )
        if isinstance(wanted, LawId):
            return [Batch([bills.plan_law(wanted)])]
        return bills.plan_bill(self._client, wanted, version)

    def _plan_other(self, typed: str, word: str) -> list[Batch]:
        if word in _APPROPRIATIONS:
            if not self._congress:
                raise UnknownName(f"{typed} needs a Congress, as in --congress 118.")
            return reports.plan_appropriations(self._client, self._congress, self.problems)
        if word in _CLASSIFICATION:
            congress = self._congress or self._site.current_congress()
            return [Batch([_classification(congress, "1st"), _classification(congress, "2nd")])]
        if word == "table3":
            return [Batch([_table(typed, None, "table3/table3-xml-bulk.zip")])]
        if word == "popularnames":
            page = "popularnames/popularnames.htm"
            return [Batch([_table(typed, rb"popular-name", f"{page}l", page)])]
        if word in reference_files.DOWNLOADS:
            folder = reference_files.folder()
            wanted = [
                Wanted(name, (Remote(url, changes=True),), save_in=folder, save_as=name)
                for url, name in reference_files.DOWNLOADS[word]
            ]
            return [Batch(wanted)]
        if compilation := re.fullmatch(r"comps(\d{1,6})(?:xml)?", word):
            package = f"COMPS-{compilation[1]}"
            remote = Remote(f"{GOVINFO}/content/pkg/{package}/uslm/{package}.xml", changes=True)
            return [Batch([Wanted(package, (remote,))])]
        if report := _REPORT.fullmatch(typed.strip()):
            package = f"CRPT-{report[1]}{report[2].lower()}rpt{report[3]}"
            return [Batch([reports.plan_report(package, report[4])])]
        raise UnknownName(
            f"cannot fetch {typed!r}. Give code, title12, PL111-148, 113hr3979, CRPT-118srpt207, "
            '"12 CFR", COMPS-1885, appropriations, table3, classification, popular-names, '
            "members or districts."
        )


def _table(name: str, mark: bytes | None, *paths: str) -> Wanted:
    remotes = tuple(Remote(f"{USCODE}/{path}", mark, changes=True) for path in paths)
    return Wanted(name, remotes, advice=f"So {changed_site('that table', remotes[0].url)}")


def _classification(congress: int, session: str) -> Wanted:
    """A Congress has no second table until its second session."""
    page = f"classification/tbl{congress}pl_{session}.htm"
    name = f"the classification table of Congress {congress}, {session} session"
    table = _table(name, rb"(?i)<pre[ >]|ctRecords", f"{page}l", page)
    return table._replace(required=session == "1st")
