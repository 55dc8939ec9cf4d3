"""`impact`: the sections and the regulations that a change reaches."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lawgit.analysis.scope import LAW, Scope, find_scope, joined
from lawgit.errors import UnknownName
from lawgit.model.codes import CFR, USC, SectionId
from lawgit.model.parts import held_part
from lawgit.names.codes import chosen_codes, code_of
from lawgit.names.moments import Point
from lawgit.names.resolve import Name
from lawgit.rows import Notice, Rows, plural
from lawgit.store.repository import Location, opened


@dataclass(frozen=True)
class Dependent:
    """`section` cites `via`. `chain` is a shortest run of citations from `via` to the change.

    A whole part of the CFR is listed where it names `via` as its authority.
    """

    section: str
    depth: int
    via: str
    chain: tuple[str, ...]
    heading: str
    observed: str | None


def impact(
    repo: Location,
    name: Name,
    *,
    at: Point | None = None,
    depth: int | None = None,
    code: str | None = None,
) -> Rows[Dependent]:
    """The sections that a change reaches, in at most `depth` citations, nearest first.

    They are of the `code` that is given; else of the name's own, and for a law or bill of both.
    """
    repo = opened(repo)
    scope = find_scope(repo, name, at, code)
    codes = chosen_codes(code) if code else [code_of(name)]
    if not code and scope.kind == LAW and repo.has_regulations:
        try:
            scope, codes = joined(scope, name, at), [USC, CFR]
        except UnknownName as error:
            scope.warnings.append(Notice(f"regulations are left out: {error}", "coverage"))
    graph, chains = scope.graph, _chains(scope, depth, code_of(name) == USC)
    wanted = {each.abbreviation for each in codes}
    rows = [
        Dependent(str(each), len(chain), chain[0], chain, graph.heading(each), graph.observed(each))
        for each in graph.edges
        if (chain := chains.get(each)) and each.code in wanted
    ]
    warnings = scope.whole_warnings + scope.code_warnings
    if CFR in codes and code_of(name) == USC and (parts := list(_resting(scope))):
        rows += parts
        warnings.append(
            f"{plural(len(parts), 'part')} of the CFR rest on a section that is changed"
        )
    rows.sort(key=lambda row: row.depth)
    return Rows(Dependent, rows, warnings)


def _chains(scope: Scope, depth: int | None, is_statute: bool) -> dict[SectionId, tuple[str, ...]]:
    """A change to a statute runs down to regulations, and not from them back up."""
    citing = defaultdict(list)
    for source, targets in scope.graph.edges.items():
        for target in targets:
            if not is_statute or source.code == CFR.abbreviation or source.code == target.code:
                citing[target].append(source)
    chains: dict[SectionId, tuple[str, ...]] = dict.fromkeys(scope.sections, ())
    queue = list(scope.sections)
    for via in queue:
        if depth is None or len(chains[via]) < depth:
            reached = [source for source in citing[via] if source not in chains]
            chains |= dict.fromkeys(reached, (str(via), *chains[via]))
            queue += reached
    return chains


def _resting(scope: Scope) -> Iterator[Dependent]:
    """Each part whose authority takes in a changed section, once; best by one that it names."""
    from lawgit.analysis.authority_notes import grounds, resting_on
    from lawgit.analysis.joint_graph import JointGraph

    assert isinstance(scope.graph, JointGraph)
    regulations, found = scope.graph.regulations, defaultdict(list)
    stated = grounds(regulations)
    for ground, section in resting_on(regulations.statutes, stated, set(scope.sections)):
        found[held_part(ground.part).whole].append((section != ground.section, section))
    for part, sections in found.items():
        via, seen = str(min(sections, key=lambda each: each[0])[1]), regulations.parts[part][0]
        yield Dependent(str(part), 1, via, (via,), seen.heading, seen.edition)
