"""The tour that `lawgit demo` gives."""

import shlex
import sys
import tempfile
from pathlib import Path

from lawgit.cli.main import run
from lawgit.demo import FILES
from lawgit.errors import RepositoryError
from lawgit.importer.run import import_files
from lawgit.store.git.location import is_law_repository
from lawgit.store.regulations import regulations_of
from lawgit.store.repository import Repository

STOPS = (
    ("What changed in a title, edition by edition?", "log title99"),
    ("When did a word enter the Code?", "blame whistleblower"),
    ("Which law wrote each line of a section?", "blame 99usc2"),
    ("What did it say on a day that no edition shows?", "show 99usc2 --at 2170-01-01"),
    ("What did one law do to the Code?", "changes PL200-3"),
    ("What exactly changed?", "diff 198-40..200-3 title99"),
    ("How did a bill change on its way?", "diff ih..enr 200hr7"),
    ("How complex is a law?", "complexity PL200-3"),
    ("How did a title grow?", "size title99"),
    ("Which sections does the rest lean on?", "pagerank -n 3"),
    ("Which citations lead nowhere?", "refs --broken"),
    ("Which rule wrote each line of a regulation?", "blame 99cfr10.2"),
    ("Which statutes does it rest on?", "authority '99 CFR part 10'"),
    ("Where did each section of a law come from?", "trajectory PL200-3"),
    ("What does a bill do to the Code?", "apply 200hr7@ih --at 199-12"),
)


def tour(folder: Path | None) -> int:
    """Build the demo's repository and run each stop on it; return the worst exit code."""
    path = str(folder or tempfile.mkdtemp(prefix="lawgit-demo-"))
    if is_law_repository(path):
        with Repository(path) as repo:
            titles = (o.title for own in (repo, regulations_of(repo)) for o in own.observations())
            if set(repo.congresses()) != {200} or any(t[:2] not in ("98", "99") for t in titles):
                raise RepositoryError(
                    f"{path} holds real law, and the demo is fiction. Give another folder."
                )
    import_files(FILES, path, replace=True)
    print("This is FICTION: an invented Code (titles 98 and 99), regulation and 200th Congress.")
    codes = []
    for question, line in STOPS:
        print(f"\n# {question}\n$ lawgit {line}")
        sys.stdout.flush()
        codes.append(run(["-C", path, *shlex.split(line), "--no-pager"]))
    print(f"\nRead it in a browser:\n  lawgit -C {shlex.quote(path)} serve")
    print(f"\nGo on exploring it:\n  lawgit -C {shlex.quote(path)} status")
    return max(codes)
