"""What a target means among the texts held. Each function adds its doubts to `warnings`."""

from lawgit.amend.act_levels import lesser_levels, sections_in
from lawgit.amend.acts import Acts, Uncodified
from lawgit.amend.uncodified import in_uncodified
from lawgit.amend.working_code import WorkingCode
from lawgit.model.numbering import covers
from lawgit.model.sections import Outline, Section
from lawgit.text.editing.instructions import Failed, Reason, Target
from lawgit.text.editing.working_section import WorkingSection


def resolved(code: WorkingCode, acts: Acts, target: Target, warnings: list[str]) -> Target:
    """The target in the Code; else in a note, or in a law as enacted."""
    try:
        found = acts.resolve(target)
        if not found.title and not acts.sections_of(target._replace(levels=())):
            raise Uncodified("no section of the Code is known to come from that Act")
    except Uncodified:
        if elsewhere := in_uncodified(code, acts, target):
            return elsewhere
        raise
    except Failed as failure:  # A citation may lack only the word "note".
        is_miscited = failure.reason == Reason.NO_TARGET and target.citation.section
        if is_miscited and (elsewhere := in_uncodified(code, acts, target)):
            warnings.append(failure.detail)
            return elsewhere
        raise
    if target.is_assumed:
        warnings.append(f"the bill names no law here: title {target.title} is assumed")
    if slip := acts.miscitation(target, found):
        warnings.append(slip)
    return found


def level_sections(
    code: WorkingCode, acts: Acts, target: Target, new: Outline, warnings: list[str]
) -> list[WorkingSection]:
    """Those of a whole chapter, title or Act, for which the bill may have `new` ones."""
    if target.title:
        title = code.title_or_law(target.title)
        items = (title.outline[index] for index in title.level_range(target.levels)[1:])
        inside = dict.fromkeys(item.number for item in items if isinstance(item, Section))
        return [section for number in inside for section in title.live(number)]
    citation = target.citation
    try:
        rows = sections_in(code, acts, target)
        if (lesser := lesser_levels(target)) and not citation.section:
            warnings.append(f"{lesser[-1]} is taken to be {rows[0].id} to {rows[-1].number}")
    except Failed:
        if numbers := [item.number for item in new if isinstance(item, Section)]:
            span = f"{numbers[0]} to {numbers[-1]}"
            rows = [row for row in acts.sections_of(target) if covers(span, row.section)]
            warnings.append(f"it is taken to replace sections {span}, and no others")
        elif citation.section and not citation.is_start:  # A subtitle of one section.
            return [code.title(citation.title).section(citation.section)]
        else:
            raise
    return [section for row in rows for section in code.title(row.title).live(row.number)]
