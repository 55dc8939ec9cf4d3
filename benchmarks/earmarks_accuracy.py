"""How often tables, earmarks, matches, states and topics are right. See docs/figures."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
from earmarks_models import DATA, MATCHER_TEST, fields, fy2022_list, read_csv
from harness import report
from sklearn.model_selection import StratifiedKFold

from lawgit.earmarks import linear
from lawgit.earmarks.candidates import read_listings
from lawgit.earmarks.chairs import changes, mean_effect
from lawgit.earmarks.documents import DocumentReader
from lawgit.earmarks.extract import find_earmarks
from lawgit.earmarks.labels import Labels
from lawgit.earmarks.locating import locate
from lawgit.earmarks.matching import match_records
from lawgit.earmarks.places import named_places, state_code, stated_states
from lawgit.earmarks.roc import earmark_curves
from lawgit.earmarks.topics import guess_topics, topic_named, train_topics
from lawgit.earmarks.training import labelled_examples, measure_by_file, train

TABLES = json.loads((DATA / "table-labels.json").read_text())["tables"]
RECENT, OLD = {2024, 2025}, {1997, 1999, 2004}


def classifier() -> None:
    years = {Path(table["file"]).name: table["fiscal_year"] for table in TABLES}
    files = sorted({DATA / table["file"] for table in TABLES})
    examples = labelled_examples(DocumentReader(files), Labels(DATA / "table-labels.json"))
    for name, seen, unseen, target in (
        ("FY2025 to FY2024", {2025}, {2024}, 95),
        ("FY2024-25 to FY1997-2004", RECENT, OLD, 85),
        ("FY1997-2004 to FY2024-25", OLD, RECENT, 85),
    ):
        model, _ = train([e for e in examples if years[e.file] in seen])
        test = [e for e in examples if years[e.file] in unseen]
        scores = model.probabilities(linear.matrix(e.features for e in test))
        result = measure_by_file(test, scores)[-1]
        report(f"F1, {name}, %", 100 * result.f1, f">= {target}", str(result))


def curves() -> None:
    files = sorted({DATA / table["file"] for table in TABLES})
    for curve in earmark_curves(*files, labels=DATA / "table-labels.json", test_years=sorted(OLD)):
        report(f"AUC on FY1997-2004, {curve.family}, %", 100 * curve.auc, "none")


def prose() -> None:
    """The numbered lists of projects, by their first and last lines (model-labelled)."""
    path = DATA / "reports-1996-2011/House Report 108-401.txt"
    lists = [(59578, 62060), (63175, 63420), (63449, 63850), (64076, 65400), (65625, 66050)]
    lines = path.read_text().split("\n")
    printed = {
        at: words[1].strip("$,").replace(",", "")
        for first, last in lists
        for at in range(first, last + 1)
        if len(words := lines[at - 1].split()) > 1
        and words[0].removesuffix(".").isdigit()
        and words[0].endswith(".")
        and words[1].startswith("$")
    }
    found = {e.line: str(e.amount) for e in find_earmarks(path)}
    right = sum(found.get(at) == amount for at, amount in printed.items())
    report(
        "numbered prose found with its amount, %",
        100 * right / len(printed),
        ">= 90",
        f"{right} of {len(printed)}",
    )
    others = find_earmarks(DATA / "reports-non-appropriations")
    report("earmarks in the non-appropriations reports", len(others), "about 0")


def increases() -> None:
    """The lines of the narrow tables that have a plus and no other figure."""
    path = DATA / "reports-1996-2011/Senate Report 109-141.txt"
    printed = {
        at: 1000 * int(plus[1].replace(",", ""))
        for at, line in enumerate(path.read_text().split("\n"), 1)
        if len(line.rstrip()) < 80 and (plus := re.search(r"\.{3} +\.{3,} +\+([\d,]+) *$", line))
    }
    found = {e.line: e.amount for e in find_earmarks(path, candidates=True)}
    right = sum(found.get(at) == amount for at, amount in printed.items())
    detail = f"{right} of {len(printed)}; {len(find_earmarks(path))} rows are listed"
    report(
        "Defense increases read with their amount, %", 100 * right / len(printed), "none", detail
    )


def matcher() -> None:
    """The matcher sees no amounts, so an equal amount confirms a pair."""
    listings = read_listings(
        next(iter(DocumentReader([DATA / "senate-reports-fy2024-25" / MATCHER_TEST])))
    )
    known = [row for each in listings if each.names_sponsors for row in each.candidates]
    rows = [row for each in listings if not each.names_sponsors for row in each.candidates]
    pairs = match_records(
        linear.load("matcher"), [(k.description, "", k.recipient) for k in known], rows
    )
    best = {pair.record: pair.row for pair in sorted(pairs, key=lambda pair: pair.probability)}
    right = sum(known[record].amount == rows[row].amount for record, row in best.items())
    report(
        "records paired with their row, %",
        100 * right / len(known),
        ">= 97",
        f"{right} of {len(known)}",
    )


def states() -> None:
    members = DATA / "members"
    homes = {
        row["bioguide_id"]: row["state"]
        for path in members.glob("legislators-*.csv")
        for row in read_csv(path)
    }
    rows = [
        row
        for row in fy2022_list()
        if stated_states(*fields(row))
        or any(p.is_sure for p in named_places("; ".join(fields(row))))
    ]
    for name, known in (("text alone", {}), ("text and sponsors", homes)):
        answers = [
            locate(
                fields(row), [known[v] for k, v in row.items() if "bioguide" in k and v in known]
            )[0]
            for row in rows
        ]
        right = sum(answer == row["state"] for answer, row in zip(answers, rows, strict=True))
        given = sum(map(bool, answers))
        detail = f"{right} right, {given - right} wrong, {len(rows) - given} left empty"
        report(
            f"state right where a place is named, {name}, %",
            100 * right / len(rows),
            ">= 95",
            detail,
        )


def topics() -> None:
    rows = fy2022_list()
    texts, truth = list(map(fields, rows)), np.array([topic_named(row["category"]) for row in rows])
    right = 0
    for seen, unseen in StratifiedKFold(5, shuffle=True, random_state=0).split(texts, truth):
        model = train_topics([texts[at] for at in seen], truth[seen])
        right += (guess_topics(model, [texts[at] for at in unseen]) == truth[unseen]).sum()
    report("topic right, cross-validated, %", 100 * right / len(rows), ">= 87")
    later = find_earmarks(DATA / "senate-reports-fy2024-25")
    guesses = guess_topics(
        linear.load("topics"), [(e.description, e.recipient or "", "") for e in later]
    )
    right = sum(guess == e.topic for guess, e in zip(guesses, later, strict=True))
    report("topic right on the FY2024-25 reports, %", 100 * right / len(later), "none")


def chairs() -> None:
    """On the paper's own counts for the 104th to 111th Congresses."""
    held = {"house": "LA LA FL FL FL CA WI WI", "senate": "OR AK AK WV AK MS WV HI"}
    table = {(c, n): s for c, states in held.items() for n, s in enumerate(states.split(), 104)}
    rows = read_csv(DATA / "earmark-lists/dssg-congress_earmarks.csv")
    by_state = {state_code(row["map_names"].partition(":")[0]): row for row in rows}
    counts = {
        n: Counter({state: int(row[f"{n}th Congress"]) for state, row in by_state.items()})
        for n in range(104, 112)
    }
    found = list(changes(counts, table, None))
    mean = mean_effect(found)
    detail = f"{len(found)} changes, standard error {mean.standard_error:.1f}"
    report("earmarks gained with a chair", mean.effect, "none", detail)


if __name__ == "__main__":
    for part in (classifier, curves, prose, increases, matcher, states, topics, chairs):
        part()
