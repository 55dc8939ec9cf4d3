"""What a user of the installed lawgit would store, with the answers that it gives from it.

At each release, run with that release installed: python tests/stored.py fixtures/released/COMMIT
"""

import contextlib
import json
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from every_command import FIXTURES, write_opinions
from surface import json_rows, printed

from lawgit.demo import FILES

STEPS = """
import sources
apply 200hr7@ih --at 199-12 --branch ponds
author train opinions.jsonl -o ridge.json
author train opinions.jsonl -o paper.json --method paper
earmarks conference.txt --labels known.csv --train earmarks.npz
""".strip().splitlines()
QUESTIONS = """
log
log title99
log 200hr7
show title96@198-40 --notes
show title96 --notes
show title99@198-40 --notes
show title99 --notes
show title99@ponds
show 200hr7@ih
show 200hr8
show PL200-3
diff 198-40..200-3
diff 199-12..ponds
blame whistleblower
blame 99usc2
complexity PL200-3
similar PL199-8
core "Kite Act"
author predict opinions.jsonl -m ridge.json
author predict opinions.jsonl -m paper.json
earmarks conference.txt --all --model earmarks.npz
""".strip().splitlines()


def store(target):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(FILES, "sources")
        shutil.copytree(FIXTURES / "released/sources", "sources", dirs_exist_ok=True)
        for name in ("conference.txt", "known.csv"):
            shutil.copy(FIXTURES / "earmarks" / name, name)
        write_opinions()
        for line in STEPS:
            assert json_rows(line, "law.git"), line
        answers = {line: json_rows(line, "law.git") for line in QUESTIONS}
        assert all(answers.values()), [line for line, rows in answers.items() if not rows]
        printed("grep pond --notes", repo="law.git")  # So that every cache is there too.
        target.mkdir(parents=True)
        with tarfile.open(target / "stored.tar.xz", "w:xz") as archive:
            archive.add(".", filter=lambda member: member.replace(mtime=0, deep=False))
    (target / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")


if __name__ == "__main__":
    store(Path(sys.argv[1]).resolve())
