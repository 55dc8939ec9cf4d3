"""Import and query speed, as ratios from one run. About 10 minutes; needs an idle machine.

    python benchmarks/speed.py [STANDARD_REPOSITORY] [--only import|queries|editions]

Build the standard repository with tests/standard.py. If words-to-data is installed, it is compared.
"""

import argparse
import random
import re
import shlex
import shutil
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from harness import LAWGIT, corpus, measure, report

import lawgit

BARE_PASS = """
import sys
from lxml import etree
for path in sys.argv[1:]:
    for _, element in etree.iterparse(path):
        if element.tag.endswith("}section"):
            element.clear()
"""
NOTHING = "import typer; typer.run(lambda: None)"
WORDS_TO_DATA = """
import sys, words_to_data as w
titles = [w.parse_uslm_xml(path, "2026-01-01") for path in sys.argv[1:]]
titles[1:] and w.compute_diff(*titles)
"""
ROUNDS = 12
WARM = (
    "status",
    "log title12",
    "log 12usc1841",
    "show 'SSA 1886(d)'",
    "blame whistleblower",
    "blame 42usc1395ww",
    "complexity PL111-148",
)


def quickest(commands: dict[str, list[object]]) -> dict[str, float]:
    """Short commands take turns, so that a slow moment of the machine hits them alike."""
    rounds = [{name: measure(line).wall for name, line in commands.items()} for _ in range(ROUNDS)]
    return {name: min(walls[name] for walls in rounds) for name in commands}


def next_edition(text: str, rng: random.Random, share: float = 0.01) -> str:
    """With a word added to a share of the sections, and every id made anew."""
    parts = text.split("</section>")
    for index in range(len(parts)):
        if rng.random() < share:
            word = f" amended{rng.randrange(10**6)}</content>"
            parts[index] = parts[index].replace("</content>", word, 1)
    return re.sub(r'\b(id|idref)="', rf'\1="x{rng.randrange(999)}', "</section>".join(parts))


def imports(work: Path) -> None:
    titles = sorted((corpus() / "code/uslm/119-100").glob("*.xml"))
    later, rng = work / "later", random.Random(0)
    later.mkdir()
    for title in titles:
        text = next_edition(title.read_text(encoding="utf-8"), rng)
        (later / title.name).write_text(text.replace("@119-100", "@119-101"), encoding="utf-8")
    bare = measure([sys.executable, "-c", BARE_PASS, *titles])
    first = measure([LAWGIT, "-C", work / "code.git", "import", *titles])
    second = measure([LAWGIT, "-C", work / "code.git", "import", later])
    report("whole-Code import / bare lxml pass", first.wall / bare.wall, "4", f"{first.wall:.1f} s")
    report("whole-Code import, GiB over all processes", first.gib, "1.5")
    report("next edition / first", second.wall / first.wall, "0.5", f"{second.wall:.1f} s")
    if find_spec("words_to_data"):
        pair = [corpus() / "code/uslm/119-100/usc26.xml", later / "usc26.xml"]
        ours = measure([LAWGIT, "-C", work / "one.git", "import", pair[0]])
        theirs = measure([sys.executable, "-c", WORDS_TO_DATA, pair[0]])
        report("import of title 26 / words-to-data's parse", ours.wall / theirs.wall, "none")
        ours = measure([LAWGIT, "-C", work / "code.git", "diff", "119-100..119-101", "title26"])
        theirs = measure([sys.executable, "-c", WORDS_TO_DATA, *pair])
        report("diff of title 26 / words-to-data's parse and diff", ours.wall / theirs.wall, "none")


def queries(standard: str) -> None:
    git = ["git", "-C", standard]
    commands = {line: [LAWGIT, "-C", standard, *shlex.split(line)] for line in WARM}
    walls = quickest({"nothing": [sys.executable, "-c", NOTHING], **commands})
    for line in WARM:
        report(f"{line} / empty typer command", walls[line] / walls["nothing"], "2")
    pickaxe = measure([*git, "log", "-i", "-Swhistleblower", "--oneline", "main"]).wall
    report("git log -i -S / blame whistleblower", pickaxe / walls["blame whistleblower"], ">= 20")
    trees = ["edition/114-219:title26", "edition/119-100:title26"]
    ours = [LAWGIT, "-C", standard, "diff", "114-219..119-100", "title26"]
    walls = quickest({"ours": ours, "git": [*git, "diff", "--word-diff", *trees]})
    ratio = walls["ours"] / walls["git"]
    report("diff of title 26 / git diff --word-diff", ratio, "2", f"{walls['ours']:.2f} s")


def editions(work: Path) -> None:
    """400 editions of one title, an import each, with 1 % of its sections changed each time."""
    text, rng = (
        (corpus() / "code/uslm/119-100/usc31.xml").read_text(encoding="utf-8"),
        random.Random(0),
    )
    text, file, repo = text.replace("@119-100", ""), work / "title.xml", work / "400.git"
    seconds, sizes = [], {}
    for number in range(1, 401):
        file.write_text(next_edition(text, rng) if number > 1 else text, encoding="utf-8")
        text = re.sub(r'="x\d+', '="', file.read_text(encoding="utf-8"))
        start = time.perf_counter()
        lawgit.import_files(file, repo, edition=f"120-{number}")
        seconds.append(time.perf_counter() - start)
        if number in (1, 40, 400):
            sizes[number] = sum(f.stat().st_size for f in repo.rglob("*") if f.is_file())
        if number == 40:
            shutil.copytree(repo, work / "40.git")
    for line in (
        "log title31",
        "blame whistleblower",
        "complexity title31",
        "show 31usc5323",
        "blame 31usc5323",
    ):
        walls = quickest(
            {n: [LAWGIT, "-C", work / f"{n}.git", *line.split()] for n in ("40", "400")}
        )
        report(f"{line}: 400 editions / 40", walls["400"] / walls["40"], "2")
    report(
        "time of an import: editions 361-400 / 2-40",
        sum(seconds[360:]) / 40 / (sum(seconds[1:40]) / 39),
        "about 1",
    )
    per_edition = (sizes[400] - sizes[40]) / 360
    report(
        "disk for an edition: 41-400 / 2-40", per_edition / ((sizes[40] - sizes[1]) / 39), "about 1"
    )
    report("disk for an edition / disk for the first", per_edition / sizes[1], "small")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("standard", nargs="?")
    parser.add_argument("--only", choices=["import", "queries", "editions"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.only in (None, "import"):
            imports(Path(folder))
        if options.only in (None, "queries") and options.standard:
            queries(options.standard)
        if options.only in (None, "editions"):
            editions(Path(folder))
