"""A bill's rows in the index: what the catalog says of it and of its law, put together."""

import sqlite3
from hashlib import sha1

from lawgit.model.bills import LAW, TEXT, Status, version_history
from lawgit.model.dates import best_date
from lawgit.model.laws import is_law, stored_id
from lawgit.model.sources import READER
from lawgit.store.git.catalog import Catalog
from lawgit.store.index.schema import insert


def file_bill(db: sqlite3.Connection, catalog: Catalog, filed: str) -> None:
    """Rewrite the rows under one name. The versions' texts are in `bill_text` already."""
    for table in ("bill", "version", "vote"):
        db.execute(f"DELETE FROM {table} WHERE filed = ?", (filed,))
    if not catalog.bill_blob(filed):
        return
    record = catalog.bill(filed)
    linked = catalog.bill(record.link) if record.link else None
    bill, law = (linked, record) if is_law(filed) and linked else (record, linked)
    title, sponsor = bill.status.title, bill.status.sponsor
    for position, (code, date, estimated, source) in enumerate(version_history(bill, law)):
        stored = source.kind, source.format, source.commit, source.tree, source.reader
        insert(db, "version", filed, position, code, date, estimated, *stored)
        text = db.execute("SELECT short_title FROM bill_text WHERE tree = ?", (source.tree,))
        title, sponsor = text.fetchone()[0] or title, sponsor or source.sponsor
    for position, vote in enumerate(bill.status.votes):
        insert(db, "vote", filed, position, *vote)
    enacted = best_date(bill.dates.get(LAW) or (law.dates.get(LAW, {}) if law else {}))[0]
    names = bill.name, bill.name if is_law(bill.name) else bill.link
    congress, has_status = stored_id(filed).congress, bill.status != Status()
    insert(db, "bill", filed, congress, *names, title, sponsor, enacted, has_status)


def sum_up_congress(db: sqlite3.Connection, number: int, tree: str | None) -> None:
    """`tree` is its folder in the catalog, if it has one."""
    db.execute("DELETE FROM congress WHERE number = ?", (number,))
    if tree:
        laws = db.execute(
            "SELECT * FROM bill LEFT JOIN version USING(filed) "
            "WHERE congress = ? AND law NOT NULL ORDER BY filed, position",
            (number,),
        ).fetchall()
        db.execute(
            f"""INSERT INTO congress SELECT ?1, ?2, count(DISTINCT filed), count(*),
                count(DISTINCT filed) FILTER (
                    WHERE law NOT NULL AND code IN ('{LAW}', 'enr') AND kind = '{TEXT}'),
                min(date), max(date), count(*) FILTER (WHERE reader < {READER}), ?3
            FROM bill JOIN version USING(filed) WHERE congress = ?1 AND filed = name""",
            (number, tree, sha1(repr(laws).encode()).hexdigest() if laws else ""),
        )
