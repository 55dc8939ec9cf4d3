"""The standard repository, on which the project's figures are taken.

Build it with: python tests/standard.py DIR (and the corpus in $LAWGIT_CORPUS)
"""

import os
import sys
from pathlib import Path

PATTERNS = (
    "code/annual/[12][09]??",
    "code/plain",
    "code/uslm/113-31",
    "code/uslm/117-80",
    "code/uslm/119-88",
    "code/uslm/119-100",
    "code/misc/releasepoints/releasepoints.json",
    "bills/laws/PLAW-111publ148.txt",
    "bills/laws/PLAW-111publ203.htm",
    "bills/bills",
    "bills/data/113",
)


def standard_files(corpus):
    return [path for pattern in PATTERNS for path in sorted(corpus.glob(pattern))]


if __name__ == "__main__":
    from lawgit.cli.main import run

    files = standard_files(Path(os.environ["LAWGIT_CORPUS"]))
    sys.exit(run(["-C", sys.argv[1], "import", *map(str, files)]))
