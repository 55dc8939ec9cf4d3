"""Taking out the parts that a law added, and putting back those that it struck."""

import re
from itertools import takewhile

from lawgit.model.counts import plain_words
from lawgit.model.sections import Provision
from lawgit.text.editing.instructions import Edit, Failed, Reason, Step
from lawgit.text.editing.provision_edits import Steps
from lawgit.text.notes.changes import Replaced, Reworded
from lawgit.text.notes.phrases import (
    CATCHLINE,
    CONCLUSION,
    DESIGNATION_AND_HEADING,
    DESIGNATIONS,
    HEADING,
    HEADINGS,
    ITEM,
    LEAD_IN,
    TEXT,
    Part,
)
from lawgit.text.notes.places import descend, paths_of
from lawgit.text.notes.reading import Note, Path
from lawgit.text.notes.relabelling import designate, dissolve
from lawgit.text.notes.rewinding import Rewinding
from lawgit.text.notes.rewording import carry_out, reword
from lawgit.text.notes.tree import UNKNOWN, Node, label_of, new_line, quoted_nodes

Place = tuple[Path, Part]
_WHOLE = ((), (TEXT,))
_DEFINES = re.compile(r"The terms? “(.+?),?”")
_SECTION_HEAD = re.compile(r"(?:§|Sec\.) \S+ [^\n]*\n")


def replace(section: Rewinding, note: Note, change: Replaced) -> None:
    heads = [path for part in change.position.places for path in paths_of(part, note.paths) if path]
    new, old = (_places(parts, tuple(heads) or note.paths) for parts in (change.new, change.old))
    if (
        len(new) == len(old) == 1
        and new[0][0] == old[0][0]
        and (
            new[0][1].steps == old[0][1].steps or {new[0][1].steps, old[0][1].steps} <= set(_WHOLE)
        )
    ):
        _restate(section, note, *old[0], change)
        return
    found = [(path, part, *section.locate(path, part)) for path, part in new]
    for path, part, node, steps in reversed(found):  # Earlier sentences then keep their numbers.
        if not steps and node.parent:
            _remove(section, node, path)
        elif not node.is_lost:
            _take_out(section, note, node, steps, part)
    if change.text and new and not old:  # "substituted pars. (1) and (2) for “…”"
        carry_out(section.made(new[0][0][:-1]), (), Edit("add", side="end", matter=change.text))
    if provisions := [path for path, part in old if path and part.steps in _WHOLE]:
        _put_back(section, note, provisions, change)
    for path, part in old:
        if path not in provisions and not (provisions and change.text):
            _put_back_part(section, note, path, part, change)
            if change.text:
                break


def _places(parts: tuple[Part, ...], heads: tuple[Path, ...]) -> list[Place]:
    """The "heading and text of par. (2)" are that paragraph."""
    texts = {part.labels for part in parts if part.steps == (TEXT,)}
    own = [part for part in parts if part.steps not in HEADINGS or part.labels not in texts]
    return [(path, part) for part in own for path in paths_of(part, heads)]


def _remove(section: Rewinding, node: Node, path: Path) -> None:
    """An added provision may have been made to hold older ones, which stay."""
    assert node.parent
    section.will_change(node.parent)
    section.removed[path] = node
    if older := [child for child in node.children if child.is_restored]:
        section.mend(node.parent)
    if node in node.parent.children:
        node.give_way(older)


def _take_out(section: Rewinding, note: Note, node: Node, steps: Steps, part: Part) -> None:
    if steps in HEADINGS:
        if node.parent:
            node.text = node.line.provision._replace(heading="").line
    elif steps in DESIGNATIONS and node.parent:
        dissolve(section, node)
    elif steps in _WHOLE:
        _lose(node, note)
    elif steps[-1].kind == "definition":
        for each in _definition(node, steps[-1].value):
            each.give_way()
    elif steps == (ITEM,):
        _item_about(node, part.about).give_way()
    elif steps == (CONCLUSION,) and not node.last.label and node.last is not node:
        node.last.give_way()
    elif steps[-1].kind == "provision":  # An item inside a sentence, whose "and" may have moved.
        carry_out(node, (*steps, TEXT), Edit("strike"))
        node.doubt(note)
    else:
        carry_out(node, steps, Edit("strike"))


def _item_about(node: Node, about: str) -> Node:
    """The line of an unlabelled list or table that has all the words which describe it."""
    wanted = set(plain_words(about)[2:]) - {"the"}
    lines = [
        each for each in list(node.walk())[1:] if wanted and wanted <= set(plain_words(each.text))
    ]
    if not lines:
        raise Failed(Reason.NO_PROVISION, about)
    return min(lines, key=lambda each: len(each.text))


def _definition(node: Node, term: str) -> list[Node]:
    """The line that defines a term, with any list that it opens."""
    for each in list(node.walk())[1:]:
        if each.parent and re.match(rf"(?i)[^“]{{0,80}}“{re.escape(term)}[,.]?”", each.text):
            later = each.parent.children[each.parent.children.index(each) + 1 :]
            opens_list = not each.label and each.text.endswith(("—", ":"))
            return [each, *takewhile(lambda item: item.label, later if opens_list else ())]
    raise Failed(Reason.NO_PROVISION, f"a definition of “{term}”")


def _lose(node: Node, note: Note) -> None:
    """Nothing holds the words that a provision had."""
    node.children = []
    if node.parent:
        node.line = new_line(node.line.depth, f"{node.label} {UNKNOWN}".strip())
    else:
        node.adopt([Node(new_line(0, UNKNOWN))])
    node.last.doubt(note)


def _restate(section: Rewinding, note: Note, path: Path, part: Part, change: Replaced) -> None:
    node, steps = section.locate(path, part)
    has_catchline = not steps or any(CATCHLINE in each.steps for each in change.old)
    if node is section.root and has_catchline and "without change" not in note.words:
        node.doubt(note._replace(is_on_heading=True))
    if change.text is None:
        if steps in _WHOLE:
            _lose(node, note)
        else:
            section.doubt(note, path, part.steps)
    elif steps not in _WHOLE:
        if not node.is_lost:
            carry_out(node, steps, Edit("replace", matter=change.text))
    elif node.parent:
        section.will_change(node.parent)
        section.removed[path] = node
        node.give_way(_as_quoted(section, note, path, change))
    else:
        node.children = []
        node.adopt(quoted_nodes(_SECTION_HEAD.sub("", change.text, count=1)))


def _as_quoted(section: Rewinding, note: Note, path: Path, change: Replaced) -> list[Node]:
    """Provisions as a note quotes them, which is often without their label and heading."""
    text, label = change.text or "", path[-1]
    for start in range(len(path) - 1):
        if text.startswith("".join(path[start:])):
            text = text.removeprefix("".join(path[start:-1]))
    later = section.removed.get(path)
    heading = later.line.provision.heading if later else ""
    if text.startswith(label):
        nodes = quoted_nodes(text)
        if heading and change.is_under_heading and not nodes[0].line.provision.heading:
            nodes[0].text = nodes[0].line.provision._replace(heading=heading).line
        return nodes
    if not change.is_under_heading:
        # The editors' headings outlast an amendment, but a law's own came with it.
        sisters = section.made(path[:-1]).items
        is_usual = all(each.line.provision.heading for each in sisters if not each.is_stub)
        heading = heading if change.new == change.old and is_usual else ""
    elif defined := _DEFINES.match(text):
        heading = heading if heading.startswith("Defin") else defined[1][0].upper() + defined[1][1:]
    nodes = quoted_nodes(Provision(0, label, heading, f"\n{text}" if label_of(text) else text).line)
    if change.is_under_heading:  # Half the time, the law changed the heading too.
        nodes[0].doubt(note._replace(is_on_heading=True))
    return nodes


def _put_back(section: Rewinding, note: Note, paths: list[Path], change: Replaced) -> None:
    parent, _ = descend(section.root, paths[0][:-1])
    if change.position.side and change.text and not parent.items and not parent.is_lost:
        reword(parent, (), Reworded("", change.text, change.position))
        return
    quoted = _as_quoted(section, note, paths[0], change) if change.text else []
    homes = {path[-1]: path[:-1] for path in paths}
    for path in paths:
        if all(node.label != path[-1] for node in quoted):
            section.put(
                unknown := Node(new_line(0, f"{path[-1]} {UNKNOWN}")), section.made(path[:-1])
            )
            unknown.doubt(note)
    for node in quoted:
        home = section.made(homes.get(node.label, paths[0][:-1]))
        if not node.label:
            home.adopt([node])
        elif all(held.text != node.text for held in home.labelled(node.label)):
            section.put(node, home)


def _put_back_part(
    section: Rewinding, note: Note, path: Path, part: Part, change: Replaced
) -> None:
    text, position = change.text, change.position
    if part.steps in DESIGNATIONS and path:
        _put_back_label(section, note, path, part.steps[0], change)
        return
    node, steps = section.locate(path, part)
    step = steps[-1] if steps else TEXT
    if node.is_lost:
        return
    if text is None and (step.kind == "definition" or step in (ITEM, CONCLUSION)):
        node.adopt([unknown := Node(new_line(0, UNKNOWN))])  # A line of its own, somewhere.
        unknown.doubt(note)
    elif text is None:
        section.doubt(note, path, part.steps)
    elif step == HEADING and node.parent:
        node.text = node.line.provision._replace(heading=text.rstrip(".—")).line
    elif step == CONCLUSION:
        node.adopt(quoted_nodes(text))
    elif position.side:
        reword(node, (), Reworded("", text, position))
    elif step == LEAD_IN or step.nth == 1:
        carry_out(node, steps[:-1], Edit("insert", side="start", matter=text))
    elif step.kind == "sentence" and step.nth > 1:
        before = step._replace(nth=step.nth - 1)
        carry_out(node, (*steps[:-1], before), Edit("insert", side="after", matter=text))
    elif step.kind == "sentence":
        carry_out(node, steps[:-1], Edit("add", side="end", matter=text))
    else:
        raise Failed(Reason.NOT_SUPPORTED, str(step))


def _put_back_label(
    section: Rewinding, note: Note, path: Path, step: Step, change: Replaced
) -> None:
    parent, label, beside = section.made(path[:-1]), path[-1], change.position.beside
    if parent.is_lost:
        return
    own = parent.line.provision.text if parent.parent else parent.children[0].text
    if isinstance(beside, str) and not own.startswith(beside[:20]):
        reword(parent, (), Reworded("", label, change.position))
        return
    heading = (change.text or "").removeprefix(label).strip(" .—")
    node = designate(section, parent, label, heading)
    if step == DESIGNATION_AND_HEADING and not heading:
        node.doubt(note._replace(is_on_heading=True))
