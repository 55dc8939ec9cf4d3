"""The sections of an edition, by the Act that their source credits open with."""

import json
from collections.abc import Iterable

from lawgit.store.records import Observation
from lawgit.store.repository import Repository


def credit_openings(repo: Repository, titles: Iterable[Observation]) -> list[tuple[str, str, str]]:
    """(title, number, the first entry of its credit) for the live sections of some titles."""
    return repo.query(
        "SELECT title, number, substr(credit, 1, instr(credit || ';', ';') - 1) "
        "FROM json_each(?) AS wanted CROSS JOIN span ON line = json_extract(wanted.value, '$[0]') "
        "AND title = json_extract(wanted.value, '$[1]') "
        "AND json_extract(wanted.value, '$[2]') BETWEEN first AND end - 1 "
        "CROSS JOIN text ON text.id = span.text WHERE credit != ''",
        json.dumps([observation[:3] for observation in titles]),
    )
