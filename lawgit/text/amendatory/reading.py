"""Every instruction in a bill, with its target inherited from the clauses around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.model.bills import BillSection
from lawgit.model.sections import Level
from lawgit.text.amendatory import grammar
from lawgit.text.amendatory.antecedents import Antecedents, settled
from lawgit.text.amendatory.clauses import Clause, read_clauses, without_asides
from lawgit.text.amendatory.cursor import Cursor
from lawgit.text.amendatory.effective import effective_clause, effective_rules, reach_of
from lawgit.text.amendatory.phrases import locations
from lawgit.text.amendatory.references import SUCH, references
from lawgit.text.amendatory.sentences import CODE_TITLE, CONTENTS, Sentence, amending_sentences
from lawgit.text.editing.instructions import HERE, Anchor, Edit, Instruction, Target, check_size

_END = re.compile(r"[,;.:’]* ?(?:and|or)?[,;.]*(?:(?<=\.)—)?$|[.:;] (?:\(\w+\) )?[A-Z].*")
_STANDING_RULE = re.compile(
    r"(?i)wh(?:en|er)ever,? in this (\w+).{0,80}? amendment.*?"
    r"(?:considered|deemed|made|reference is)\b.*? provisions?,?(?: respectively,)? of (.*?)\.?$"
    r"|(?:amendments|references)\b.{0,40}? (?:made by|in) this (\w+) to a section or other "
    r"provision.{0,40}? (?:are|is|shall be)\b.*? provisions? of (.*?)\.?$"
)
_GOES_FIRST = "made by this section shall be treated as having been enacted immediately before"
_IN_PART = re.compile(r",? ?(?:only|insofar|except|to the extent|with respect to|as it)\b")
_DEEMED = re.compile(
    r"\b(?:Any|Each|Every|All|any) references?\b(?![^.]{0,40}\bin this \w+\b)"
    r"(?P<where> in .{1,300}?)? to (?P<old>.{3,200}?)(?: in (?:any|a) .{1,300}?)?,? "
    r"(?:shall|is|are)(?: \w+){0,2}? (?:deemed|considered|treated|construed)(?: as| to be)?(?: a)? "
    r"(?:references?|to refer) to (?P<new>.{3,200}?)(?:[.;]$|; and$|(?<! [A-Z])[.;] [A-Z]|$)"
)
_ORPHAN = re.compile(r"(?i)(?:in [^“]*)?by (?:striking|inserting|redesignating)\b")


class _Scope(NamedTuple):
    """What a clause hands down. `pending` are edits that await a list of targets."""

    depth: int
    targets: tuple[Target, ...]
    is_amending: bool = False
    is_fiction: bool = False  # A law "shall be applied by striking …", which leaves its text alone.
    pending: tuple[Edit, ...] = ()
    unfinished: str = ""
    effective: str = ""


def read_instructions(sections: list[BillSection]) -> list[Instruction]:
    """In the order of execution: the bill's, unless a section says that it goes first."""
    reader = _Reader()
    first: list[Instruction] = []
    rest: list[Instruction] = []
    texts = [(section, section.section.text) for section in sections]
    rules = [
        rule
        for s, text in texts
        if re.search("made by|effect", text)
        for rule in effective_rules(s)
    ]
    for section, text in texts:
        if re.search("amend|repealed|redesignated|striking|(?:ny|ch|ry|ll) reference", text):
            for found in reader.read(section):
                effective = found.effective or effective_clause(rules, section, found.provision)
                (first if _GOES_FIRST in text else rest).append(found._replace(effective=effective))
    return first + rest


class _Reader:
    def __init__(self) -> None:
        self._rules: list[tuple[tuple[Level, ...], str, Target]] = []  # Reach, section, law.
        self._antecedents = Antecedents()
        self._quotations: list[str] = []
        self._standing = Target()

    def read(self, section: BillSection) -> Iterator[Instruction]:
        clauses, self._quotations = read_clauses(section.section)
        self._note_standing_rules(section, clauses)
        scopes = [_Scope(-2, HERE)]
        for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
            # A section's opening words stand at the depth of the provisions that they introduce.
            depth = clause.depth if clause.path else -1
            while scopes[-1].depth >= depth:
                scopes.pop()
            leads_in = bool(following and following.path and following.depth > depth)
            edits, scope = self._clause(clause.text, scopes[-1]._replace(depth=depth), leads_in)
            check_size(max(len(edits), len(scope.targets)))
            scopes.append(scope)
            for edit in edits:
                yield Instruction(
                    section.path, clause.path, clause.printed, settled(edit), scope.effective
                )

    def _note_standing_rules(self, section: BillSection, clauses: list[Clause]) -> None:
        for clause in clauses:
            rule = "provision" in clause.text and _STANDING_RULE.search(clause.text)
            if rule and (laws := references(self._cursor(without_asides(rule[2] or rule[4])))):
                unit = (rule[1] or rule[3]).lower()
                reach = reach_of(unit, section)
                self._rules.append((reach, section.path * (unit == "section"), laws[0]))
        in_force = (
            law
            for reach, path, law in reversed(self._rules)
            if section.levels[: len(reach)] == reach and path in ("", section.path)
        )
        self._standing = next(in_force, Target())

    def _cursor(self, text: str) -> Cursor:
        return Cursor(text, self._quotations)

    def _clause(self, text: str, scope: _Scope, leads_in: bool) -> tuple[list[Edit], _Scope]:
        if not text:
            return [], scope
        if sentences := list(amending_sentences(text, self._quotations)):
            parsed = [self._sentence(sentence, scope, leads_in) for sentence in sentences]
            return [edit for edits, _ in parsed for edit in edits], parsed[-1][1]
        if deemed := _DEEMED.search(text):
            is_everywhere = not deemed["where"] or bool(re.search(r"\blaw\b", deemed["where"]))
            old = Anchor(self._spelled_out(deemed["old"]), each=is_everywhere)
            return [Edit("deem", anchor=old, matter=self._spelled_out(deemed["new"]))], scope
        if scope.pending:
            return self._listed(without_asides(text), scope, leads_in)
        if scope.is_amending:
            return self._predicate(f"{scope.unfinished} {without_asides(text)}", scope, leads_in)
        self._antecedents.note([Target(title=title) for title in CODE_TITLE.findall(text)[-1:]])
        if re.search(r"\b(?:appl(?:y|ied)|treated|deemed|as if)\b", text):
            return [], scope._replace(is_fiction=True)
        if leads_in and (named := self._bare_subject(text)):
            return [], scope._replace(targets=named)
        if not _ORPHAN.match(text) or scope.is_fiction:
            return [], scope
        if scope.targets == HERE:
            return [Edit("unparsed")], scope
        return self._predicate(without_asides(text), scope._replace(is_amending=True), leads_in)

    def _bare_subject(self, text: str) -> tuple[Target, ...]:
        """A lead-in that names a section and leaves "is amended" out, or to the clauses below."""
        if not re.match(r"(?:Section|Paragraph|Subsection) [\d(].*—$", text):
            return ()
        cursor = self._cursor(without_asides(text).rstrip(",—"))
        named = references(cursor)
        return () if cursor.rest else tuple(self._placed(target, Target()) for target in named)

    def _spelled_out(self, name: str) -> str:
        words = re.sub(r"“(\d+)”", lambda number: self._quotations[int(number[1])], name)
        return re.sub(r"^the |,$", "", words.strip())

    def _sentence(
        self, sentence: Sentence, scope: _Scope, leads_in: bool
    ) -> tuple[list[Edit], _Scope]:
        subject, verb, rest = sentence
        if not subject.text and scope.targets != HERE:
            subject = subject._replace(targets=HERE)
        if not subject.targets:
            unknown = (Target(act=f"{SUCH}law"),)
            return [Edit("unparsed")], scope._replace(is_amending=True, targets=unknown)
        targets = [self._placed(t, outer) for outer in scope.targets for t in subject.targets]
        self._antecedents.note(targets)
        inner = _Scope(scope.depth, tuple(targets), effective=subject.effective or scope.effective)
        if subject.is_list and leads_in:
            cursor = self._cursor(rest)
            pending = [Edit("repeal")] if verb == "repealed" else grammar.edits(cursor)
            if verb != "repealed" and pending and not _END.fullmatch(cursor.rest):
                pending = [Edit("unparsed")]
            return [], inner._replace(pending=tuple(pending), is_amending=not pending)
        if subject.is_list:
            return [Edit("unparsed", tuple(targets))], inner
        if verb == "amended":
            return self._predicate(rest, inner._replace(is_amending=True), leads_in)
        return self._passive(verb, rest, targets), inner

    def _placed(self, target: Target, outer: Target) -> Target:
        if target.act.startswith(SUCH):
            return self._antecedents.resolve(target) or target
        target = target.within(outer)
        target = target if target.names_law else target.within(self._standing)
        if target.names_law or any(target.citation) or not target.section:
            return target
        title = self._antecedents.only_title()
        return target._replace(title=title, is_assumed=bool(title))

    def _predicate(self, text: str, scope: _Scope, leads_in: bool) -> tuple[list[Edit], _Scope]:
        """What follows "is amended", here or in a clause below it."""
        scope = scope._replace(unfinished="")
        cursor = self._cursor(text.strip())
        edits = grammar.edits(cursor)
        found = [self._aimed(edit, outer) for outer in scope.targets for edit in edits]
        if edits and _END.fullmatch(cursor.rest) and not (leads_in and cursor.rest == ":"):
            return found, scope
        if leads_in:
            if edits and cursor.take(r"(?:in )?(?:each of )?(?:the following[^:—]*)?[:—]$"):
                return [], scope._replace(pending=tuple(edits))
            cursor.take(r"[,;]? ?and")
            places = locations(cursor) or tuple(cursor.attempt(references) or HERE)
            cursor.take(r",? ?(?:as follows|by)?[:—,.-]*$")
            targets = tuple(self._inner(p, outer) for outer in scope.targets for p in places)
            return found, scope._replace(targets=targets, unfinished=cursor.rest.rstrip(":—"))
        places = locations(self._cursor(text.strip())) or HERE
        is_contents = bool(CONTENTS.search(text))
        targets = tuple(self._inner(places[0], outer) for outer in scope.targets)
        targets = tuple(t._replace(is_contents=t.is_contents or is_contents) for t in targets)
        return [Edit("unparsed", targets)], scope

    def _inner(self, target: Target, outer: Target) -> Target:
        """Inside an instruction, "such section" is the one that is being amended."""
        if target.act in (
            f"{SUCH}{unit}" for unit in ("section", "law", "title", "act", "chapter")
        ):
            outer = outer._replace(steps=())
        return (target._replace(act="") if target.act.startswith(SUCH) else target).within(outer)

    def _aimed(self, edit: Edit, outer: Target) -> Edit:
        return edit._replace(
            targets=tuple(self._inner(target, outer) for target in edit.targets),
            destination=self._inner(edit.destination, outer),
        )

    def _listed(self, text: str, scope: _Scope, leads_in: bool) -> tuple[list[Edit], _Scope]:
        """An entry under "The following provisions are repealed:"."""
        cursor = self._cursor(re.sub(r"[,;.:—]* ?(?:and)?$", "", text))
        named = locations(cursor) or references(cursor)
        if not named or cursor.rest:
            return [Edit("unparsed", scope.targets)], scope
        targets = tuple(self._placed(t, outer) for outer in scope.targets for t in named)
        self._antecedents.note(targets)
        if leads_in:
            return [], scope._replace(targets=targets)
        return [self._aimed(edit, target) for target in targets for edit in scope.pending], scope

    def _passive(self, verb: str, rest: str, targets: list[Target]) -> list[Edit]:
        """“Is repealed”, “is redesignated as …”, “is transferred to …”."""
        if verb == "repealed":
            is_partial = _IN_PART.match(rest)
            return [Edit("unparsed" if is_partial else "repeal", (target,)) for target in targets]
        cursor = self._cursor(rest)
        edits: list[Edit] = []
        current = targets
        if verb != "redesignated":
            home = targets[0]._replace(steps=())
            for edit in grammar.destination(cursor, targets):
                edits.append(edit._replace(destination=self._placed(edit.destination, home)))
                current = list(grammar.results(edits[-1]))
        if verb == "redesignated" or (edits and cursor.take(r",? ?(?:and )?(?:is )?redesignated")):
            for edit in grammar.redesignate(cursor, current):
                edits.append(edit)
                current = list(grammar.results(edit))
        self._antecedents.note(current)
        if edits and cursor.take(r",? ?and (?:is )?amended"):
            edits += [self._aimed(e, target) for e in grammar.edits(cursor) for target in current]
        return (
            edits if edits and _END.fullmatch(cursor.rest) else [Edit("unparsed", tuple(targets))]
        )
