"""How often `earmarks` is right on four reports that no model was trained on. See docs/figures.

The rules that pick earmarks were written without reading them. Keep it so, or draw new ones.
"""

import json
from collections import Counter, defaultdict
from pathlib import Path

from earmarks_models import DATA
from harness import report

from lawgit.earmarks.extract import find_earmarks
from lawgit.earmarks.scored import THRESHOLD

SAMPLES = json.loads(Path(__file__).with_suffix(".json").read_text())["samples"]
ROW_LINES = 3  # A figure may stand so far below the first line of its row.


def found_amounts() -> dict[tuple[str, int], set[int | None]]:
    """By file and line, with the projects that are counted at another line."""
    names = sorted({name for sample in SAMPLES.values() for name in sample})
    found = defaultdict(set)
    for e in find_earmarks(*(DATA / "reports-1996-2011" / name for name in names), candidates=True):
        if e.score >= THRESHOLD:
            found[Path(e.file).name, e.line].add(e.amount)
    return found


def main() -> None:
    found = found_amounts()
    for title, sample in SAMPLES.items():
        verdicts: Counter[tuple[bool, bool]] = Counter()
        for name, labels in sample.items():
            for line, figure, is_earmark in labels:
                near = set().union(*(found[name, line - up] for up in range(ROW_LINES + 1)))
                verdicts[is_earmark, bool(near & {figure, 1000 * figure})] += 1
        right, missed, wrong = verdicts[True, True], verdicts[True, False], verdicts[False, True]
        listed = f"{right} of {right + wrong}"
        report(f"{title}: precision, %", 100 * right / (right + wrong), "none", listed)
        if not title.startswith("rows listed"):
            earmarks = f"{right} of {right + missed}"
            report(f"{title}: recall, %", 100 * right / (right + missed), "none", earmarks)


if __name__ == "__main__":
    main()
