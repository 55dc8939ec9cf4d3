"""What to say of a law beside its number."""

import json
from typing import NamedTuple

from lawgit.model.codes import USC
from lawgit.model.laws import LawId, is_law
from lawgit.store.database import AMONG
from lawgit.store.repository import Repository
from lawgit.text.short_titles import ALIAS, MENTIONED

# In a title that is itself law, "This chapter may be cited as" does not name the law in the credit.
_BEST_NAME = f"""
SELECT name FROM short_title LEFT JOIN text USING(blob) LEFT JOIN span ON span.text = text.id
WHERE law = ? AND (rank <= {MENTIONED} OR rank = {ALIAS} AND levels || sections = '')
AND coalesce(title, '') NOT IN {AMONG}
GROUP BY rank, name ORDER BY rank, count(*) DESC, name LIMIT 1"""


class LawFacts(NamedTuple):
    """The name is from the Code's notes or the law's text; the rest from a bill that is held."""

    name: str | None = None
    bill: str | None = None
    sponsor: str | None = None


def law_facts(repo: Repository, law: LawId | None) -> LawFacts:
    if law is None:
        return LawFacts()
    stated = repo.query(_BEST_NAME, str(law), json.dumps(list(USC.enacted_titles)))
    name = stated[0][0] if stated else None
    if not (bill := repo.bill(str(law))):
        return LawFacts(name)
    return LawFacts(
        name or bill.title or None, None if is_law(bill.name) else bill.name, bill.sponsor or None
    )
