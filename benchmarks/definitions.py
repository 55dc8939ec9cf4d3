"""`define` on titles 12, 29 and 42 of the standard repository: recall, scope and speed.

python benchmarks/definitions.py standard.git
python benchmarks/definitions.py standard.git --sample   # prints the sample, to be labelled
"""

import csv
import random
import re
import sys
from pathlib import Path

from harness import LAWGIT, report
from speed import NOTHING, quickest

import lawgit
from lawgit.model.sections import provision_paths
from lawgit.names.editions import find_edition

TITLES = ("12", "29", "42")
LABELS = Path(__file__).with_name("definitions_labels.tsv")
QUESTIONS = (["bank"], ["bank", "12usc1843"], ["State"], ["42usc1395ww"])


def provisions(repo):
    """Each line with "the term “": its section, path and terms, and the lines that lead to it."""
    titles = repo.titles_at(find_edition(repo))
    for entry in (entry for title in TITLES for entry in repo.entries(titles[title])):
        lines = repo.section(entry).provisions
        paths = provision_paths(lines)
        for index, (path, line) in enumerate(zip(paths, lines, strict=True)):
            if terms := re.findall(r"[Tt]he term “([^”]*?)[,.]?(?:”|$)", line.line):
                above = zip(paths[: index + 1], lines, strict=False)
                context = [each.line for own, each in above if path.startswith(own)]
                yield str(entry.id), path, terms, context


def main(path):
    repo = lawgit.Repository(path)
    found = {}
    for row in lawgit.define(repo, "*"):
        found.setdefault((row.section, row.provision, row.term), row)
    wanted = list(provisions(repo))
    rows = [
        (next(filter(None, (found.get((section, path, term)) for term in terms)), None), context)
        for section, path, terms, context in wanted
    ]
    hits = [(row, context) for row, context in rows if row]
    if "--sample" in sys.argv:
        for row, context in random.Random(0).sample(hits, 100):
            print(row.section, row.provision, row.term, *context, sep="\t")
        return
    report("provisions found, %", 100 * len(hits) / len(rows), ">= 98", f"of {len(rows):,}")
    for title in TITLES:
        own = [row for (row, _), (s, *_) in zip(rows, wanted, strict=True) if s.split()[0] == title]
        report(f"  in title {title}", 100 * sum(map(bool, own)) / len(own), "", f"of {len(own):,}")
    right = 0
    with LABELS.open(encoding="utf-8") as file:
        for label in csv.DictReader(file, delimiter="\t"):
            row = found[label["section"], label["provision"], label["term"]]
            is_right = row.scope.endswith(label["scope"]) if label["scope"] else not row.scope
            right += is_right
            if not is_right:
                print(f"  {row.section}{row.provision}: {row.scope!r}, not {label['scope']!r}")
    report("scopes right, of 100", right, ">= 95")
    commands = {" ".join(each): [LAWGIT, "-C", path, "define", *each] for each in QUESTIONS}
    walls = quickest({"": [sys.executable, "-c", NOTHING], **commands})
    for question in commands:
        report(f"define {question}, to an empty command", walls[question] / walls[""], "<= 2")


if __name__ == "__main__":
    main(sys.argv[1])
