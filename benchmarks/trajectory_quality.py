"""The matcher against two sets of public labels: Kim et al. (2021) and Casas et al. (2020)."""

import csv
import tempfile
from pathlib import Path

import numpy as np
from harness import corpus, report
from sklearn.metrics import f1_score, precision_score, recall_score
from sklearn.model_selection import StratifiedKFold

import lawgit
from lawgit.trajectory import judge
from lawgit.trajectory.comparison import compare_texts
from lawgit.trajectory.paper import threshold
from lawgit.trajectory.sources import source_bills

FOLDS, SHUFFLES = 5, 10
GRID = np.arange(30, 100) / 100


def read_csv(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def precision_and_recall(truth, found):
    return f"precision {precision_score(truth, found):.2f}, recall {recall_score(truth, found):.2f}"


def classes_at(pairs, constant, value):
    """What `compare_texts` says of each pair with one of its thresholds changed."""
    shipped = getattr(judge, constant)
    setattr(judge, constant, value)
    try:
        return [compare_texts(a, b).match for a, b in pairs]
    finally:
        setattr(judge, constant, shipped)


def cross_validated(predictions, truth, labels):
    """Each fold is scored at the threshold that is best on the other folds."""
    scores = []
    for seed in range(SHUFFLES):
        held_out = np.zeros(len(truth), bool)
        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
        for train, test in folds.split(labels, labels):
            found, wanted = predictions[:, train], truth[train]
            f1 = 2 * (found & wanted).sum(1) / (found.sum(1) + wanted.sum())
            held_out[test] = predictions[f1.argmax(), test]
        scores.append(f1_score(truth, held_out))
    return scores


def kim():
    rows = read_csv(corpus() / "bills/labels/kim2021/val_sub_sec_pairs.csv")
    pairs = [(row["sec_a_text"], row["sec_b_text"]) for row in rows]
    labels = np.array([int(row["label"]) for row in rows])
    compared = [compare_texts(a, b) for a, b in pairs]
    paper = [
        c.jaccard >= threshold(len(a.split())) for c, (a, _) in zip(compared, pairs, strict=True)
    ]
    for lowest, classes, constant, target in (
        (3, ["identical"], "IDENTICAL_SIMILARITY", ">= 0.90"),
        (2, ["identical", "reworked"], "REWORKED_SIMILARITY", ">= 0.95"),
    ):
        truth, what = labels >= lowest, f"Kim, labels {lowest}-4, F1"
        grid = np.array([np.isin(classes_at(pairs, constant, value), classes) for value in GRID])
        scores = cross_validated(grid, truth, labels)
        spread = f"{np.mean(scores):.3f}, {min(scores):.3f} to {max(scores):.3f}"
        report(f"{what}, cross-validated", np.mean(scores), target, spread)
        shipped = np.isin([c.match for c in compared], classes)
        f1 = f1_score(truth, shipped)
        report(f"{what}, as shipped", f1, "", f"{f1:.3f}, {precision_and_recall(truth, shipped)}")
        report(f"{what}, paper's rule", f1_score(truth, paper), "")


def casas(folder):
    """Each labelled version goes in as a bill of its own, undated: some are later than the law."""
    derived = corpus() / "bills/derived"
    truth = {}
    for row in read_csv(corpus() / "bills/labels/casas2020/hr146_bi80_uni90_labeled.csv"):
        source = derived / "hitchhiker-sources" / f"{row['version_a']}.txt"
        if source.exists():
            number = 9000 + len(truth)
            header = (
                f"[Congressional Bills 111th Congress]\n[H.R. {number} Introduced in House (IH)]\n"
            )
            body = header + source.read_text(encoding="utf-8").partition("\n")[2]
            (folder / f"BILLS-111hr{number}ih.txt").write_text(body, encoding="utf-8")
            truth[f"111hr{number}"] = row["true_match_num2"] == "1"
    lawgit.import_files([*folder.iterdir(), derived / "laws/PL111-11.txt"], folder / "law.git")
    with lawgit.Repository(folder / "law.git") as repo:
        for method in ("default", "paper"):
            shares = {r.source: r.share for r in source_bills(repo, "PL111-11", method=method)}
            for least in (0.5, 0.9):
                wanted = list(truth.values())
                found = [shares.get(bill, 0) >= least for bill in truth]
                what = f"Casas, {len(truth)} versions, {method}, share >= {least}, F1"
                report(what, f1_score(wanted, found), "", precision_and_recall(wanted, found))


if __name__ == "__main__":
    kim()
    with tempfile.TemporaryDirectory() as temporary:
        casas(Path(temporary))
