"""Dates, votes, sponsors and laws: BILLSTATUS, MODS, and unitedstates/congress's data.json."""

import re
from typing import Any

from lawgit.errors import InputError
from lawgit.model.bills import LAW, Status, Vote
from lawgit.model.dates import numeric_date, typed_date
from lawgit.model.laws import BILL_ID, VERSION_CODE, bill_name
from lawgit.readers.documents import BillMetadata, NoLaw
from lawgit.readers.markup import Element, Xml, text_of

_CHAMBERS = {"h": "house", "s": "senate"}
_APPROPRIATIONS_COMMITTEES = ("hsap00", "ssap00")
_PASSED = {"pass": True, "fail": False}
_VOTE = re.compile(
    r"(Passed/agreed to|Failed of passage/not agreed to|Conference report agreed to) in "
    r"(House|Senate)"
    r"|(Resolving differences) -- (House|Senate) actions"
)


def read_json(data: dict[str, Any]) -> BillMetadata:
    try:
        if "bill_version_id" in data:
            number, congress, code = data["bill_version_id"].split("-")
            return BillMetadata(_name(congress + number), dates=_dated(code, data.get("issued_on")))
        number, congress = data["bill_id"].split("-")
        enacted = data.get("enacted_as")
        votes = [
            Vote(_date(action["acted_at"]), _CHAMBERS[action["where"]], _PASSED[action["result"]])
            for action in data.get("actions") or []
            if action["type"] == "vote"
        ]
        status = Status(
            numeric_date(data.get("updated_at")) or "",
            str(data.get("short_title") or data.get("official_title") or ""),
            _member(data.get("sponsor")),
            tuple(_member(member) for member in data.get("cosponsors") or []),
            tuple(votes),
        )
        law = (
            _law(enacted["law_type"], f"{enacted['congress']}-{enacted['number']}")
            if enacted
            else None
        )
        dates = _dated(LAW, (data.get("history") or {}).get("enacted_at"))
        return BillMetadata(_name(congress + number), status, law, dates)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"it is not a bill's data.json as expected ({error!r}).") from None


def read_billstatus(xml: Xml) -> BillMetadata:
    bill = xml.root().find("bill")
    if bill is None:
        raise InputError("it describes no bill.")
    name = _name(
        _first(bill, "congress")
        + _first(bill, "billType", "type")
        + _first(bill, "billNumber", "number")
    )
    dates: dict[str, str] = {}
    for item in bill.iterfind("textVersions/item"):
        if code := re.search(
            rf"BILLS-{BILL_ID}({VERSION_CODE})\b", _first(item, "formats/item/url")
        ):
            dates |= _dated(code[4], _first(item, "date"))
    votes = set()
    for item in bill.iterfind("actions/item"):
        text, date = _first(item, "text"), numeric_date(_first(item, "actionDate"))
        if date and (vote := _VOTE.match(text)):
            failed = text.startswith("Failed") or " Failed " in text
            votes.add(Vote(date, (vote[2] or vote[4]).lower(), not failed))
        elif re.match(r"Became (?:Public|Private) Law", text):
            dates |= _dated(LAW, date)
    status = Status(
        numeric_date(_first(bill, "updateDate")) or "",
        _first(bill, "title"),
        _first(bill, "sponsors/item/fullName"),
        tuple(map(text_of, bill.iterfind("cosponsors/item/fullName"))),
        tuple(sorted(votes)),
    )
    number = _first(bill, "laws/item/number")
    return BillMetadata(
        name, status, _law(_first(bill, "laws/item/type"), number) if number else None, dates
    )


def appropriations_reports(xml: Xml) -> list[str]:
    """The packages of a measure's reports, if an Appropriations Committee reported it."""
    root = xml.root()
    is_reported = any(
        _first(committee, "systemCode").lower() in _APPROPRIATIONS_COMMITTEES
        and any(
            text_of(name).startswith("Reported")
            for name in committee.iterfind("activities/item/name")
        )
        for committee in root.iterfind("bill/committees//item")
    )
    citations = " ".join(map(text_of, root.iterfind("bill/committeeReports//citation")))
    numbers = re.findall(r"([HS])\. ?Rept\. (\d+)-(\d+)", citations) if is_reported else []
    return [f"CRPT-{congress}{chamber.lower()}rpt{n}" for chamber, congress, n in numbers]


def read_mods(xml: Xml) -> BillMetadata | NoLaw:
    root = xml.root()
    package = re.fullmatch(rf"BILLS-({BILL_ID})({VERSION_CODE})", _first(root, ".//{*}accessId"))
    if not package:
        return NoLaw("a catalogue record")
    return BillMetadata(
        _name(package[1]), dates=_dated(package[5], _first(root, ".//{*}dateIssued"))
    )


def _first(element: Element, *paths: str) -> str:
    return next(filter(None, (text_of(element.find(path)) for path in paths)), "")


def _name(printed: str) -> str:
    match = re.fullmatch(BILL_ID, printed.lower())
    if not match:
        raise InputError(f"{printed!r} is not a bill's number.")
    return bill_name(*match.groups())


def _law(kind: str, number: str) -> str:
    if not re.fullmatch(r"\d{1,3}-\d{1,4}", number):
        raise InputError(f"{number!r} is not a law's number.")
    return ("PVTL" if kind.lower().startswith("priv") else "PL") + number


def _dated(code: str, printed: str | None) -> dict[str, str]:
    return {code: _date(printed)} if printed and re.fullmatch(VERSION_CODE, code) else {}


def _date(printed: str) -> str:
    return numeric_date(printed) or typed_date(printed)


def _member(member: dict[str, Any] | None) -> str:
    """As BILLSTATUS writes it, less the party: `Rep. Ames, Ada [NY-8]`."""
    if not member:
        return ""
    seat = "-".join(str(part) for part in (member.get("state"), member.get("district")) if part)
    title = f"{member['title']}. " if member.get("title") else ""
    return f"{title}{member['name']}" + (f" [{seat}]" if seat else "")
