"""What `trajectory --fate` and `member` say, on random samples, against model-made labels.

Give it the standard repository in $LAWGIT_STANDARD. With `--read dropped` or `--read credited`, it
prints a sample beside the passages of law that are most like it, for labelling. Those are found by
TF-IDF, which shares no code with lawgit's search or judge.
"""

import csv
import os
import sys
from collections import Counter
from hashlib import sha1
from pathlib import Path

from harness import report
from sklearn.feature_extraction.text import TfidfVectorizer

import lawgit
from lawgit.model.bills import named_sections
from lawgit.names.targets import BillTarget
from lawgit.trajectory.bill_texts import with_bill_texts
from lawgit.trajectory.fate import fates
from lawgit.trajectory.in_laws import trace_into_laws
from lawgit.trajectory.outcomes import find_outcomes

CONGRESS, SEED, SAMPLE = 113, 2015, 100
LABELS = Path(__file__).with_name("trajectory_labels.tsv")


def drawn(names):
    """A random sample that hardly changes when the population does."""
    print(f"{SAMPLE} of {len(names):,}")
    return sorted(names, key=lambda name: sha1(f"{SEED} {name}".encode()).digest())[:SAMPLE]


def dropped(repo):
    """Sections that are called dropped, in bills of which some section was enacted."""
    targets = [BillTarget(b.name, b, b.latest_text) for b in repo.bills(CONGRESS) if b.latest_text]

    def find(bill_texts):
        bills = map(fates, trace_into_laws(bill_texts, targets))
        in_part = (rows for rows in bills if any(row.fate == "enacted" for row in rows))
        return [row.name for rows in in_part for row in rows if row.fate == "dropped"]

    return drawn(with_bill_texts(repo, find))


def credited(repo):
    """Bills that `member` calls enacted, though they did not become law themselves."""
    bills = [bill for bill in repo.bills(CONGRESS) if not bill.law]
    outcomes = with_bill_texts(repo, lambda bill_texts: find_outcomes(bill_texts, bills))
    return drawn([name for name, outcome in outcomes.items() if outcome.fate == "enacted"])


def passages(section):
    """A section, and each of its provisions with all that stands under it."""
    yield f"{section.heading}\n{section.text}"
    lines = section.provisions
    for start, line in enumerate(lines):
        after = (n for n in range(start + 1, len(lines)) if lines[n].depth <= line.depth)
        end = next(after, len(lines))
        if end - start < len(lines):
            yield " ".join(f"{each.label} {each.wording}" for each in lines[start:end])


class LawPassages:
    def __init__(self, repo):
        self.found = [
            (f"{law.law}/{named.path}", law.enacted, text)
            for law in repo.bills(CONGRESS, enacted=True)
            if law.enacted_text
            for named in named_sections(repo.bill_outline(law.enacted_text))
            for text in passages(named.section)
        ]
        self._vectorizer = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
        self._matrix = self._vectorizer.fit_transform(text for *_, text in self.found).T.tocsr()

    def closest(self, text, since, count):
        """The closest passage of each of a few sections enacted since a day, with its cosine."""
        cosines = (self._vectorizer.transform([text]) @ self._matrix).toarray()[0]
        best = {}
        for index in cosines.argsort()[::-1]:
            name, enacted, passage = self.found[index]
            if enacted >= since:
                best.setdefault(name, (name, cosines[index], passage))
            if len(best) == count:
                break
        return list(best.values())


def read(repo, names):
    laws = LawPassages(repo)
    for name in names:
        bill_name, _, path = name.partition("/")
        bill = repo.bill(bill_name)
        sections = named_sections(repo.bill_outline(bill.latest_text))
        chosen = [named.section for named in sections if path in ("", named.path)]
        text = " ".join(f"{section.heading} {section.text}" for section in chosen)
        print(f"## {name}\t{bill.title}\t{' '.join(text.split())}")
        for law, cosine, passage in laws.closest(text, bill.versions[0].date, 3):
            print(f"{law}\t{cosine:.2f}\t{' '.join(passage.split())}")


def labels_of(names):
    with LABELS.open(encoding="utf-8") as file:
        labels = {row["name"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    return Counter(labels.get(name, "unlabelled") for name in names)


if __name__ == "__main__":
    with lawgit.Repository(os.environ.get("LAWGIT_STANDARD") or sys.exit(__doc__)) as repo:
        if sys.argv[1:2] == ["--read"]:
            read(repo, {"dropped": dropped, "credited": credited}[sys.argv[2]](repo))
        else:
            counts = labels_of(dropped(repo))
            report(
                "dropped sections that are in a law", counts["in law"], "<= 2", str(dict(counts))
            )
            counts = labels_of(credited(repo))
            report(
                "credited bills that are not in a law", counts["not in law"], "", str(dict(counts))
            )
