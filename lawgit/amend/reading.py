"""Every instruction in a bill, with its target inherited from the clauses around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawgit.amend import grammar
from lawgit.amend.antecedents import Antecedents, settled
from lawgit.amend.clauses import Clause, read_clauses, without_asides
from lawgit.amend.cursor import Cursor
from lawgit.amend.effective import effective_clause, effective_rules, reach_of
from lawgit.amend.instructions import HERE, Edit, Instruction, Target, check_size, each_within
from lawgit.amend.phrases import locations
from lawgit.amend.references import SUCH, references
from lawgit.model.bills import BillSection
from lawgit.model.sections import Level

_VERB = re.compile(
    r"\b(?:is|are|shall be)(?: (?:each|hereby|further|both|also))* "
    r"(amended|repealed|redesignated|"
    r"(?:transferred|moved)"
    r"(?= to (?:(?:sub)?(?:chapter|title|section|part) [\dA-Z(]|the end|appear)))\b"
)
_AMENDING = re.compile(
    r"\b(?:by (?:strik|insert|add|delet|re[dp]|amend|mov|transfer|substit|designat)"
    r"|to read|as follows)|“|[—:]\.?$|^$|^,? ?(?:in (?!accord)|strik|insert|add)"
)
_SUBJECT_START = re.compile(r"^|(?<=[,.:;] )|(?<=—)|(?<=That )|(?<=, and )")
_OPENS_REFERENCE = re.compile(
    r"(?i)(?:sub)?(?:section|paragraph|clause|chapter|title|part)s? [\d(]"
)
_CONTENTS = re.compile(
    r"(?i)\btables? of (?:\w+ )?(?:sections|contents|chapters|\w*parts|sub\w+)"
    r"|\banalysis\b|\bitems? relating to"
)
_LISTED = re.compile(r"(?i)(?:each of )?the following\b(?:[\w ]*? of (?=the |title|such))?")
_END = re.compile(r"[,;.:’]* ?(?:and|or)?[,;.]*(?:(?<=\.)—)?$|[.:;] (?:\(\w+\) )?[A-Z].*")
_STANDING_RULE = re.compile(
    r"(?i)wh(?:en|er)ever,? in this (\w+).{0,80}? amendment.*?"
    r"(?:considered|deemed|made|reference is)\b.*? provisions?,?(?: respectively,)? of (.*?)\.?$"
    r"|(?:amendments|references)\b.{0,40}? (?:made by|in) this (\w+) to a section or other "
    r"provision.{0,40}? (?:are|is|shall be)\b.*? provisions? of (.*?)\.?$"
)
_GOES_FIRST = "made by this section shall be treated as having been enacted immediately before"
_ORPHAN = re.compile(r"(?i)(?:in [^“]*)?by (?:striking|inserting|redesignating)\b")
_EFFECTIVE = re.compile(r"(?i)(?:effective|on|upon|beginning|subject to|if)\b.*")
_CODE_TITLE = re.compile(r"[Tt]itle (\d+), United States Code")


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
    rules = [rule for s, text in texts if "made by" in text for rule in effective_rules(s)]
    for section, text in texts:
        if re.search("amend|repealed|redesignated|striking", text):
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
        scopes = [_Scope(-2, (Target(),))]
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
        if _VERB.search(text) and _VERB.search(bare := without_asides(text)):
            return self._sentences(bare, scope, leads_in)
        if scope.pending:
            return self._listed(without_asides(text), scope, leads_in)
        if scope.is_amending:
            return self._predicate(f"{scope.unfinished} {without_asides(text)}", scope, leads_in)
        self._antecedents.note([Target(title=title) for title in _CODE_TITLE.findall(text)[-1:]])
        if re.search(r"\b(?:appl(?:y|ied)|treated|deemed|as if)\b", text):
            return [], scope._replace(is_fiction=True)
        is_orphan = _ORPHAN.match(text) and not scope.is_fiction  # Its lead-in lacks "is amended".
        return [Edit("unparsed", scope.targets)] if is_orphan else [], scope

    def _sentences(self, text: str, scope: _Scope, leads_in: bool) -> tuple[list[Edit], _Scope]:
        """A clause with a subject of its own, or several, as in a run of provisos."""
        verbs = list(_VERB.finditer(text))
        subjects = [
            self._subject(text[previous.end() if previous else 0 : verb.start()].rstrip(", "))
            for previous, verb in zip([None, *verbs], verbs, strict=False)
        ]
        ends = [verb.end() + subject[0] for verb, subject in zip(verbs, subjects[1:], strict=False)]
        found: list[Edit] = []
        inner = scope
        for verb, (_, lead, subject, named), end in zip(
            verbs, subjects, [*ends, len(text)], strict=True
        ):
            rest = text[verb.end() : end].strip()
            if verb[1] == "amended" and not _AMENDING.search(rest.partition(": Provided")[0]):
                continue
            is_list = bool(_LISTED.match(subject))
            if not named and _CONTENTS.search(subject):
                laws = [Target(title=title) for title in _CODE_TITLE.findall(subject)]
                named = [(laws or [Target()])[0]._replace(is_contents=True)]
            if not named and "under the heading" in subject and "U.S.C." not in subject:
                named = [Target(act="a paragraph of an appropriations Act")]
            if not named and not is_list:
                if (
                    verb[1] == "amended"
                    and re.search("“|[—:]$", rest)
                    or _OPENS_REFERENCE.search(subject)
                ):
                    found.append(Edit("unparsed"))
                    inner = scope._replace(is_amending=True, targets=(Target(act=f"{SUCH}law"),))
                continue
            targets = [
                self._placed(t, outer) for outer in scope.targets for t in named or [Target()]
            ]
            self._antecedents.note(targets)
            effective = _EFFECTIVE.match(lead.rpartition(". ")[2])
            inner = _Scope(
                scope.depth,
                tuple(targets),
                effective=effective[0].rstrip(", ") if effective else scope.effective,
            )
            if is_list:
                pending = (
                    [Edit("repeal")] if verb[1] == "repealed" else grammar.edits(self._cursor(rest))
                )
                inner = inner._replace(pending=tuple(pending), is_amending=not pending)
            elif verb[1] == "amended":
                edits, inner = self._predicate(rest, inner._replace(is_amending=True), leads_in)
                found += edits
            else:
                found += self._passive(verb[1], rest, targets)
        return found, inner

    def _subject(self, text: str) -> tuple[int, str, str, list[Target]]:
        """The longest reference that ends the text: where it starts, what precedes it, itself."""
        starts = [match.start() for match in _SUBJECT_START.finditer(text)][-40:]
        for start in starts:
            lead, subject = text[:start], text[start:]
            cursor = self._cursor(subject)
            listed = cursor.take(_LISTED.pattern.removeprefix("(?i)"))
            cursor.take(
                r"each of|in(?= (?:sub)?section)|(?-i:That)(?= (?:sub)?sections? [\d(]| the)"
            )
            named = references(cursor)
            places = locations(cursor) or HERE
            named = list(each_within(places, named)) if named else []
            sentence = re.split(r"(?<=[a-z”⟩)])[.:;] ", lead)[-1]
            if (listed or named and not cursor.rest) and not _OPENS_REFERENCE.match(sentence):
                return start, lead, subject, named
        subject = re.split(r"(?<=[a-z”⟩)])[.:;] ", text)[-1]
        return len(text) - len(subject), "", subject, []

    def _placed(self, target: Target, outer: Target) -> Target:
        if target.act.startswith(SUCH):
            return self._antecedents.resolve(target) or target
        target = target.within(outer)
        return target if target.names_law else target.within(self._standing)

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
        places = locations(self._cursor(text.strip())) or [Target()]
        is_contents = bool(_CONTENTS.search(text))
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
        """ "Is repealed", "is redesignated as …", "is transferred to …"."""
        if verb == "repealed":
            return [Edit("repeal", (target,)) for target in targets]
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
