import json

import pytest

from lawgit.earmarks.extract import find_earmarks
from lawgit.earmarks.tables import find_tables

pytestmark = pytest.mark.corpus


def listed(corpus, name):
    return json.loads((corpus / "earmarks" / name).read_text())["tables"]


def test_the_gold_tables(corpus):
    golds = listed(corpus, "gold-tables.json")
    tables = find_tables(*(corpus / "earmarks" / gold["file"] for gold in golds))
    for gold in golds:
        middle = (gold["first_line"] + gold["last_line"]) / 2
        (table,) = [
            t
            for t in tables
            if t.file.endswith(gold["file"]) and t.first_line < middle < t.last_line
        ]
        assert (table.header, len(table.rows)) == (gold["header"] or [], gold["data_rows"])
        assert table.unit == gold["units"].split()[0]
        assert all(table.rows[row["index"]] == row["cells"] for row in gold["sample_rows"])


def test_the_earmarks_that_the_senate_declares(corpus):
    rows = find_earmarks(corpus / "earmarks/senate-reports-fy2024-25")
    assert len(rows) == 3504
    assert all(e.amount and e.sponsors and not e.topic_guessed for e in rows)
    for table in listed(corpus, "table-labels.json"):
        if table.get("kind") == "rule XLIV disclosure table":
            lines = range(table["first_line"], table["last_line"])
            assert (
                sum(e.file.endswith(table["file"]) and e.line in lines for e in rows)
                == table["rows"]
            )


def test_other_reports_yield_almost_nothing(corpus):
    assert len(find_earmarks(corpus / "earmarks/reports-non-appropriations")) <= 2
