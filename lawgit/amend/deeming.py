"""“Any reference to X is deemed a reference to Y”, which amends no text."""

import re

from lawgit.amend.working_code import WorkingCode
from lawgit.rows import listed, plural
from lawgit.text.editing.instructions import Edit


def deemed(code: WorkingCode, edit: Edit) -> str:
    """What to say of it, with the sections into which the codifiers may carry the new name."""
    name = edit.anchor.words
    said = f"references to {name} are deemed references to {edit.matter}, which changes no text"
    is_general = edit.anchor.each and re.match(r"[A-Z]\S* ", name)
    naming = [entry.id for entry in code.mentioning(name)] if is_general else []
    if not naming:
        return said
    sections = listed(sorted(naming, key=lambda section: section.order), 10)
    return f"{said}; the codifiers may carry it into {plural(len(naming), 'section')}: {sections}"
