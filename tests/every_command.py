"""Runs each command of the installed lawgit once, as a user would. `.ci/installed` calls this."""

import json
import os
import random
import shlex
import subprocess
import sys
from pathlib import Path

from mirror import Mirror
from serving import serving

from lawgit.cli.main import COMMANDS
from lawgit.demo import FILES

FIXTURES = Path(__file__).parent.parent / "fixtures"
LINES = f"""
demo demo
status
-C fetched fetch title98
-C imported import '{FIXTURES}/title97/xhtml.htm'
show 99usc3
log title99
diff 198-40..200-3 --html diff.html
diff ih..enr 200hr7 --amounts
changes PL200-3
blame whistleblower
export git exported-{os.getpid()}
export tables tables-{os.getpid()}
grep pond
define pond 99usc3
measures --all-editions
graph --by chapter --plot chapters.png
complexity PL200-3
size --plot size.png
terms pond
refs 99usc2
authority 99cfr10
impact 99usc1
core --plot core.svg
pagerank
graph -o graph.gexf
similar PL200-3
report PL200-3 --html report.html
trajectory PL200-3 --html trajectory.html
member Otter
member --congress 200
apply PL200-3 --branch ponds --html apply.html
apply PL200-3 --verbatim --in-force 2190-01-01 --print changes.docx
apply PL200-3 --print changes.pdf
import '{FIXTURES}/pending'
pending 99usc3
conflicts 200hr7@ih 200hr7@eh --at 199-12
drafts --delete ponds
bundle law.bundle
-C pulled pull law.bundle
tables '{FIXTURES}/earmarks/CRPT-118srpt900.htm'
earmarks '{FIXTURES}/earmarks/CRPT-118srpt900.htm' --csv
author train opinions.jsonl -o court.json
author predict opinions.jsonl --model court.json
reuse '{FIXTURES}/comments/lighthouses.csv' --html reuse.html
reuse '{FIXTURES}/comments/lighthouses.csv' --plot reuse.png --save reuse.fit
reuse --load reuse.fit --timeline
""".strip().splitlines()


def write_opinions():
    rng = random.Random(0)
    habits = {"Heron": "plainly thus indeed", "Otter": "however perhaps moreover"}
    with open("opinions.jsonl", "w") as file:
        for author in [*habits] * 10:
            words = rng.choices(f"the pond is a duck of law. {habits[author]}".split(), k=400)
            print(json.dumps({"author": author, "text": " ".join(words)}), file=file)


def main():
    assert {"serve", *(word for line in LINES for word in line.split())} >= set(COMMANDS)
    write_opinions()
    mirror = Mirror()
    mirror.add_release(
        "200-3", "2187-09-20", {"98": (FILES / "code/200-3/usc98.xml").read_bytes()}, "98"
    )
    environment = {**os.environ, "LAWGIT_REPO": "demo"}
    environment |= dict.fromkeys(
        ["LAWGIT_MIRROR", "LAWGIT_USCODE_URL", "LAWGIT_GOVINFO_URL"], mirror.url
    )
    lawgit = Path(sys.executable).with_name("lawgit")
    for line in LINES:
        result = subprocess.run(
            [lawgit, *shlex.split(line)], env=environment, capture_output=True, text=True
        )
        if result.returncode:
            sys.exit(f"lawgit {line}: exit {result.returncode}\n{result.stderr}")
    with serving("demo") as server:
        assert "Warden of Ponds" in server.get("/show/99usc2").text
        assert "<circle" in server.get("/trajectory/PL200-3").text
    print(f"{len(LINES) + 1} command lines work")


if __name__ == "__main__":
    main()
