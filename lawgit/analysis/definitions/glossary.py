"""Every definition of an edition, worked out once. Once it is cached, no finder is loaded."""

import json
from collections.abc import Iterator
from functools import partial

from lawgit.analysis.definitions.records import Gloss
from lawgit.model.codes import CFR, SectionId
from lawgit.store.derived import Table
from lawgit.store.records import Edition
from lawgit.store.repository import Repository

_GLOSSES = Table("gloss", Gloss, __name__, index="key", is_costly=True)


def glosses(repo: Repository, edition: Edition, where: str, *parameters: object) -> list[Gloss]:
    """Those that meet an SQL condition, in the order of the code."""
    # An edition may borrow its levels from a later one, and the CFR's cite the statutes held.
    basis = repo.law_state if repo.code == CFR else edition.commit
    detail = f" {edition.label} {repo.official_editions[-1].commit}"
    work_out = partial(_work_out, repo, edition)
    return _GLOSSES.rows(repo, basis, work_out, where, *parameters, detail=detail)


def glosses_near(repo: Repository, edition: Edition, section: SectionId) -> list[Gloss]:
    """All that hold in a section, and others of its title."""
    near = "instr(runs, ?) AND (size > 1 OR instr(runs, ?))"
    return glosses(repo, edition, near, *map(json.dumps, section[:2]))


def _work_out(repo: Repository, edition: Edition) -> Iterator[Gloss]:
    from lawgit.analysis.definitions.compiling import compile_glossary

    return compile_glossary(repo, edition)
