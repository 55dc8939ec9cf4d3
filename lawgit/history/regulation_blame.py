"""The rule behind each paragraph of a section of the CFR, as far as the editions narrow it."""

from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.counts import plain_words
from lawgit.model.rules import Rule, cited_rules, in_order
from lawgit.model.sections import Section
from lawgit.names.targets import CodeTarget
from lawgit.past.lineage import OLDEST
from lawgit.past.regulations import changes_of
from lawgit.store.records import Observation, Span
from lawgit.store.repository import Repository
from lawgit.text.pairing import SAME
from lawgit.text.redline import Line, redline
from lawgit.text.rule_changes import is_abridged


class RuleOrigin(NamedTuple):
    """A line has read so since `seen`. One of `rules` made it so, if the notes name any."""

    seen: Observation
    rules: list[Rule]
    added_by: list[Rule]
    oldest: bool = False
    earlier: tuple[Rule, ...] = ()
    is_editorial: bool = False


def only(rules: list[Rule]) -> Rule | None:
    return rules[0] if len(rules) == 1 else None


def rule_origins(repo: Repository, target: CodeTarget, span: Span) -> list[RuleOrigin]:
    """For each line. In the first text held, any rule in the source note may be behind any."""
    section: Section | None = None
    origins: list[RuleOrigin] = []
    for seen, (status, _, entry), rules in changes_of(repo, target, span):
        if entry is None:
            continue
        new = repo.section(entry)
        if section is None:
            noted = [] if is_abridged(repo.notes(entry)) else cited_rules(new.credit)
            noted = noted if status == OLDEST else [rule for rule in noted if rule in rules]
            origins = [RuleOrigin(seen, noted, noted, status == OLDEST)] * len(new.provisions)
        else:
            changed = RuleOrigin(seen, rules, rules)
            origins = list(_carried(origins, section, new, changed, status == SAME))
        section = new
    return origins


def _carried(
    origins: list[RuleOrigin], old: Section, new: Section, changed: RuleOrigin, is_same: bool
) -> Iterator[RuleOrigin]:
    for line in redline(old.provisions, new.provisions):
        if line.new_index is None:
            continue
        before = None if line.old_index is None else origins[line.old_index]
        if before and (line.same_wording or is_same):
            yield before
        elif before:
            earlier = tuple(in_order([*before.earlier, *before.rules]))
            is_editorial = not changed.rules and _has_same_words(line)
            yield changed._replace(
                added_by=before.added_by, earlier=earlier, is_editorial=is_editorial
            )
        else:
            yield origins[0] if is_same else changed


def _has_same_words(line: Line) -> bool:
    return not any(plain_words(text) for op, text in line.diff.segments if op)
