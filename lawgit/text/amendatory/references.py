"""The grammar of references: "the last sentence of section 5(b) of the Pond Act (99 U.S.C. 5(b))".

references := chain ("and" chain)*
chain      := part ("and" part)* citation? ("of" chain)?
part       := sections | provisions | levels | sentence | heading | matter | contents | law
"""

import re
from typing import Literal

from lawgit.model.labels import label_range, same_series
from lawgit.model.numbering import SECTION_NUMBER
from lawgit.model.textform import LABEL
from lawgit.text.amendatory.cursor import ORDINAL, ORDINALS, Cursor, ordinals
from lawgit.text.editing.instructions import (
    TAX_CODE,
    TAX_TITLE,
    THIS_BILL,
    Citation,
    Step,
    Target,
    each_within,
)

SUCH = "such "  # Opens the `act` of a reference back, until the bill's context replaces it.
UNIT = r"(?:sub-?)*(?:paragraph|clause|item)|subsection|subdivision"
LEVEL = r"(?:sub)?(?:title|chapter|part)|division"
_LABELS = rf"(?-i:(?:{LABEL})(?: ?{LABEL})*)"
_AND = r",? and|,? or|,"
_LEVEL_NUMBER = r"(?-i:\d+[A-Z]{0,2}|[IVXLC]+|[A-Z]{1,2}|[ivx]+)(?:-\w{1,2})?"
_ACT = (
    r"(?:the )?((?=(?-i:[A-Z0-9]))(?:(?! (?:is|are|(?:sub)?sections?|paragraphs?) )[^⟨“;:])*?"
    r"(?-i:Act|Code|Statutes|Resolution|Amendments|Rules?|Plan|Law|Schedule|Compact"
    r"|[A-Z]{3,}(?:-\w+)?(?=[ ,]*(?:⟨|$)))\b"
    r"(?:(?! (?:sub)?sections? )[^⟨“;:—])*?(?:“\d+”[^⟨“;:—]*?)?)"
    r"(?=,? ?⟨|†|,?$|—|,? (?:and )?(?:(?:sub)?section|paragraph|the (?:following|item)|by)\b)"
)
_DESCRIBED_ACT = (
    r"(?:the )?((?:Act|joint resolution) (?:of|to|(?:en)?titled|approved) [^⟨]*?)(?=,? ?⟨|,?$)"
)
_CITED_NAME = r"the ((?-i:[A-Z“])(?:(?! (?:is|are|(?:sub)?sections?) )[^⟨;:])*?)(?=,? ?⟨)"
_CODE_CITATION = re.compile(
    rf"(\d+) U\.? ?S\.? ?C\.?,? (App\.? )?(?:§+ ?|[Ss]ec(?:tion|\.) )?"
    rf"(\d\w*(?:-\w+)*)? ?((?:{LABEL})*)([^|]*)"
)


def references(cursor: Cursor) -> list[Target]:
    targets = _chain(cursor)
    while targets and (more := cursor.after(r"[,;]? and|[,;]", _later_chain)):
        last = more[-1]
        law = Target(last.title, last.act)
        shared = law._replace(section=last.section, citation=last.citation._replace(labels=()))
        is_shared = last.section and ", of section" in cursor.text[: cursor.place]
        targets = [target.within(shared if is_shared else law) for target in targets] + more
    return targets


def _later_chain(cursor: Cursor) -> list[Target]:
    """After a mere comma only a section can follow: "in subsection (a), paragraph (2)" is one."""
    after_and = cursor.text.endswith("and", 0, cursor.place)
    targets = _chain(cursor)
    return targets if after_and or all(target.section for target in targets) else []


def _chain(cursor: Cursor, outermost: bool = True) -> list[Target]:
    parts = _cited_part(cursor)
    while (
        parts
        and outermost
        and (more := cursor.after(r",? and(?! the (?:item|table of))", _cited_part))
    ):
        parts += more
    if not parts:
        return []
    link = r"of|in(?= (?:division|title|such|public))|,(?= (?:title \d|division))|, of"
    link += r"|(?=title \d+, United)"  # A slip that leaves no doubt.
    if parts[-1].is_contents:
        link = r",? ?(?:of|for|in|to|at the (?:beginning|start) of|preceding|contained in|under)"
    elif parts[-1].steps and parts[-1].steps[-1].kind in (
        "heading",
        "label",
        "table",
        "definition",
        "sentence",
        "proviso",
    ):
        link = "(?:of|for|in|to|contained in)(?: each of)?"
        if parts[-1].steps[-1].kind in ("sentence", "proviso"):
            link = r"of|in(?= section \d| the matter)"
    start = cursor.place
    outers = cursor.after(link, lambda cursor: _chain(cursor, outermost=False))
    if not outers:
        cursor.take(",? ?thereof")
        return parts
    if outers[0].names_law:  # "That section 5 of title 10" refers back to nothing.
        parts = [part._replace(act="") if part.act == f"{SUCH}law" else part for part in parts]
    # In "paragraphs (1) and (2) of section 5, 6(a) and 7", the list of sections goes on.
    is_list = len(outers) > 1 and re.match(r"(?i) ?\w+ section \d", cursor.text[start:])
    outers, further = (outers[:1], outers[1:]) if is_list else (outers, [])
    found = [*each_within(parts, outers), *further]
    if len(found) > 1 and len({t.section for t in found}) > 1:  # One citation cannot fit them all.
        found = [t._replace(citation=t.citation._replace(is_start=True)) for t in found]
    return found


def _cited_part(cursor: Cursor) -> list[Target]:
    for rule in (_sections, _provisions, _back_reference, _piece, _contents, _law, _levels, _act):
        if parts := cursor.attempt(rule):
            break
    else:
        return []
    while aside := cursor.take(r",? ?⟨([^⟩]*)⟩(?:(?:" + LABEL + r")*\))?|†"):
        if aside[1]:
            parts = [part._replace(citation=_citation(aside[1], part.citation)) for part in parts]
        else:
            parts = [_marked_new(part) for part in parts]
    return parts


def _marked_new(target: Target) -> Target:
    return target._replace(steps=tuple(step._replace(is_new=True) for step in target.steps))


def _citation(text: str, known: Citation) -> Citation:
    law = re.search(r"Pub(?:lic|\.) L(?:aw|\.) (\d+-\d+)", text)
    known = known._replace(law=f"PL{law[1]}") if law else known
    if not (code := _CODE_CITATION.search(text)):
        return known
    return Citation(
        code[1] + ("a" if code[2] else ""),
        code[3] or "",
        tuple(re.findall(LABEL, code[4])),
        bool(re.search(r"\bnote|\bprec", code[5])),
        bool(re.search("seq|following", code[5])),
        known.law,
    )


def _sections(cursor: Cursor) -> list[Target]:
    if not cursor.take(
        rf"(?:the )?(?:new |existing |{ORDINAL} (?=section \d))?(?:(?:sub)?sections?|sec\.|§§?)"
    ):
        return []
    targets: list[Target] = []
    joiner = ""
    while match := cursor.take(rf"{joiner}({SECTION_NUMBER})(?: ?({_LABELS}))?(?! ems| U\.S)") or (
        targets and targets[-1].steps and cursor.take(rf"{joiner}()({_LABELS})")
    ):
        labels = re.findall(LABEL, match[2] or "")
        if not match[1]:
            labels = _continued([step.value for step in targets[-1].steps], labels)
        number = match[1] or targets[-1].section
        if last := cursor.take(rf"(?:through|to) (?:section )?({SECTION_NUMBER})"):
            number += f" to {last[1]}"
        target = Target(section=number, steps=_steps(labels), attached=len(labels))
        if cursor.take("†"):
            target = _marked_new(target)
        if cited := cursor.take(rf"⟨([^⟩]*)⟩(?:(?:{LABEL})*\))?"):
            target = target._replace(citation=_citation(cited[1], Citation()))
        targets.append(target)
        joiner = f"(?:{_AND}) "
    return targets


def _provisions(cursor: Cursor) -> list[Target]:
    unit = cursor.take(
        rf"(?:the )?(?:({ORDINAL}) )?(?:(new|redesignated|newly \w+) |existing )?({UNIT}|section)s?"
        r"(?: designated(?: as)?(?: \w+)?)?"
    )
    paths = label_list(cursor, "clause" in unit[3].lower()) if unit else []
    if not unit or not paths:
        return []
    nth = ordinals(unit[1])[0] if unit[1] else 0
    return [
        Target(steps=(*_steps(path[:-1]), Step("provision", path[-1], nth, bool(unit[2]))))
        for path in paths
    ]


def label_list(cursor: Cursor, roman: bool) -> list[list[str]]:
    """`(a)(1), (2), and (4) through (6)`, each as its whole path."""
    paths: list[list[str]] = []
    joiner = ""
    while match := cursor.take(rf"{joiner}({_LABELS})"):
        path = _continued(paths[-1] if paths else [], re.findall(LABEL, match[1]))
        if last := cursor.take(rf"(?:thr?ough|to|-) ?(?:(?:{UNIT}) )?({_LABELS})"):
            span = label_range(path[-1], re.findall(LABEL, last[1])[-1], roman)
            if not span:
                return []
            paths += [[*path[:-1], label] for label in span]
        else:
            paths.append(path)
        joiner = f"†?(?:{_AND}) "
    return paths


def _continued(previous: list[str], labels: list[str]) -> list[str]:
    """After `(a)(1)`, a bare `(2)` is `(a)(2)`."""
    alike = [index for index, label in enumerate(previous) if same_series(label, labels[0])]
    is_clause = len(labels) == 1 and labels[0].strip("()ivx") == ""
    return previous[: alike[-1 if is_clause else 0]] + labels if alike else labels


def _steps(labels: list[str]) -> tuple[Step, ...]:
    return tuple(Step("provision", label) for label in labels)


def _back_reference(cursor: Cursor) -> list[Target]:
    if cursor.take(r"this (?:Act|title|division|subtitle|section|joint resolution)"):
        return [Target(act=THIS_BILL)]
    start = cursor.place
    if not cursor.take(r"such|that|said|those|the(?= (?:Act|Code)\b(?! of| ent| app| to| tit))"):
        return []
    if numbered := cursor.attempt(_sections):
        return [target._replace(act=f"{SUCH}law") for target in numbered]
    if numbered := cursor.attempt(_provisions):
        return [target._replace(act=f"{SUCH}provision") for target in numbered]
    if unit := cursor.take(
        rf"(?:new |redesignated )?({UNIT}|{LEVEL}|section|Act|Code|sentence|table|law)s?"
    ):
        cursor.take(_LEVEL_NUMBER)
        return [Target(act=SUCH + unit[1].lower(), is_contents=unit[1].lower() == "table")]
    cursor.place = start
    return []


def _piece(cursor: Cursor) -> list[Target]:
    """A part of a provision that has no label of its own."""
    if match := cursor.take(
        rf"(?:the )?({ORDINALS}) (?:full |complete )?(sentence|proviso)s?(?: at the end(?= the))?"
    ):
        kind: Literal["sentence", "proviso"] = (
            "sentence" if match[2].lower() == "sentence" else "proviso"
        )
        return [Target(steps=(Step(kind, nth=nth),)) for nth in ordinals(match[1])]
    if match := cursor.take(rf"the ({ORDINAL}) through (?:the )?({ORDINAL}) sentences"):
        first, last = ordinals(match[0])
        return [Target(steps=(Step("sentence", nth=nth),)) for nth in range(first, last + 1)]
    if opening := cursor.after(
        r"the sentence (?:beginning|that begins)(?: with)?", Cursor.quotation
    ):
        return [Target(steps=(Step("sentence", opening),))]
    if match := cursor.take(
        rf"the ({ORDINALS})( two)? (?:undesignated |unnumbered )?(?:paragraph|subsection)s?"
        r"(?! ?\(| designated)"
    ):
        places = ordinals(match[1])
        if match[2]:
            places = (-2, -1) if places[0] < 0 else (1, 2)
        return [Target(steps=(Step("paragraph", nth=nth),)) for nth in places]
    if opening_words := cursor.after(
        r"the \w+ (?:designation|enumerator), (?:the )?heading, and(?= the matter preceding)",
        _piece,
    ):
        return opening_words
    if cursor.take(r"(?:both )?the (?:heading and (?:the )?text|text and (?:the )?heading)"):
        return [Target(steps=(Step("heading"),)), Target(steps=(Step("text"),))]
    if cursor.take(r"the proviso(?! under)(?: at the end| following paragraph \(\w+\))?"):
        return [Target(steps=(Step("proviso"),))]
    if match := cursor.take(r"the (first|last) (two|three|2|3) sentences"):
        count = 2 if match[2] in ("two", "2") else 3
        numbers = range(1, count + 1) if match[1] == "first" else range(-count, 0)
        return [Target(steps=(Step("sentence", nth=nth),)) for nth in numbers]
    if match := cursor.take(
        rf"(?:the |its )?(?:(?:{UNIT}|{LEVEL}|section|side) )?"
        r"(?:((?:designation|enumerator) and (?:the )?(?:\w+ )?heading)|(enumerator|designation)"
        r"|headings?|header|catchline|caption)(?: of the section)?"
        r"|the title(?: of the section|(?=,| and| by))"
    ):
        value = "with heading" if match[1] else ""
        return [Target(steps=(Step("label", value) if match[1] or match[2] else Step("heading"),))]
    if whole := cursor.after("so much of", _chain):
        side = cursor.take(r"as (?:(precedes)|follows)")
        limits = _provisions(cursor) if side else []
        if not side or len(limits) != 1:
            return []
        step = limits[0].steps[-1]._replace(kind="preceding" if side[1] else "following")
        return [target._replace(steps=(*target.steps, step)) for target in whole]
    if match := cursor.take(
        r"(?:the |that |so much of the )?(?:flush |undesignated |introductory |continuation )*"
        r"(?:matter|material|text|language|sentence|portion|paragraph) "
        r"(?:immediately |that |which )?"
        r"(?:(preced(?:ing|es)|before)|follow(?:ing|s)|after(?: and below)?)(?: such)?"
    ):
        if cursor.take(rf"the last (?:numbered )?(?:{UNIT})(?: of such \w+)?"):
            return [Target(steps=(Step("preceding" if match[1] else "following"),))]
        return [
            Target(
                steps=(
                    *steps[:-1],
                    steps[-1]._replace(kind="preceding" if match[1] else "following"),
                )
            )
            for steps in (target.steps for target in _provisions(cursor))
        ]
    if cursor.take(r"the (?:introductory (?:matter|text|language|clause|paragraph)|lead-in)"):
        return [Target(steps=(Step("preceding"),))]
    if cursor.take(
        r"the (?:flush|undesignated|concluding|continuation) (?:left )?"
        r"(?:matter|text|sentence|language)(?: at the end)?"
        r"|the undesignated paragraph at the end"
    ):
        return [Target(steps=(Step("following"),))]
    if term := cursor.after(r"the definition (?:of|for)(?: the term)?", Cursor.quotation):
        return [Target(steps=(Step("definition", term),))]
    if cursor.take(r"the (?:existing )?(?:text|body)(?! under)"):
        return [Target(steps=(Step("text"),))]
    return []


def _contents(cursor: Cursor) -> list[Target]:
    if cursor.take(
        rf"(?:the )?(?:tables? of (?:sections|contents|(?:{LEVEL})s)"
        rf"|(?:(?:{LEVEL}|section) )?analys[ie]s)"
        r"|the (?:items?|matter) (?:relating|related|pertaining) to|the (?:items?|entry) for"
    ):
        if not (cursor.attempt(_sections) or cursor.attempt(_levels)):
            cursor.take(rf"(?:that|such|those) (?:section|{LEVEL})s?")
        return [Target(is_contents=True)]
    return [Target(steps=(Step("table"),))] if cursor.take("the table") else []


def _law(cursor: Cursor) -> list[Target]:
    if match := cursor.take(
        r"(?:the )?title (\d+)(?:(?:,| of)?(?: the)? (?:United States Code|U\.S\.C\.)|(?! of))"
    ):
        return [Target(title=match[1])]
    if cursor.take(f"(?:the )?{TAX_CODE}"):
        return [Target(title=TAX_TITLE)]
    if match := cursor.take(r"Pub(?:lic|\.) L(?:aw|\.) (\d+-\d+)"):
        return [Target(act=f"Public Law {match[1]}", citation=Citation(law=f"PL{match[1]}"))]
    if match := cursor.take(rf"(\d+) U\.S\.C\. ({SECTION_NUMBER})({_LABELS})?(?! note)"):
        return [Target(match[1], section=match[2], steps=_steps(re.findall(LABEL, match[3] or "")))]
    return []


def _levels(cursor: Cursor) -> list[Target]:
    match = cursor.take(rf"({LEVEL})s? ({_LEVEL_NUMBER}(?:(?:{_AND}) {_LEVEL_NUMBER})*)")
    if not match:
        return []
    numbers = re.split(f"(?:{_AND}) ", match[2])
    if last := cursor.take(f"through ({_LEVEL_NUMBER})"):
        is_roman = match[1].lower() in ("title", "subchapter")
        span = label_range(f"({numbers.pop()})", f"({last[1]})", is_roman)
        numbers = numbers + [label[1:-1] for label in span] if span else []
    return [Target(levels=(f"{match[1].lower()} {number}",)) for number in numbers]


def _act(cursor: Cursor) -> list[Target]:
    if cursor.take(r"the first (?:undesignated )?section"):
        return [Target(section="1")]
    if cursor.take(
        rf"(?:the )?(?:{UNIT}|{LEVEL}|section)s?"
        r"|effective|notwithstanding|provided|that|if|on|in|upon"
    ):
        return []
    match = cursor.take(_ACT) or cursor.take(_DESCRIBED_ACT) or cursor.take(_CITED_NAME)
    if not match:
        return []
    name = re.sub(r" ?“\d+”", " …", match[1])
    return [Target(act=name, citation=_citation(name, Citation()))]
