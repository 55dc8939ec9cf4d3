"""The lines of a section that a path such as `(a)(1)` names."""

from lawgit.errors import UnknownName
from lawgit.model.labels import further_labels
from lawgit.model.sections import Section, provision_paths


def provision_indexes(section: Section, path: str, name: str) -> list[int]:
    """The lines of a provision and of all under it; all lines for an empty path."""
    paths = provision_paths(section.provisions)
    found = [i for i, p in enumerate(paths) if p.startswith(path)] or [
        i for i, p in enumerate(paths) if p.lower().startswith(path.lower())
    ]
    found = found or [
        i
        for i, line in enumerate(section.provisions)
        for label in further_labels(line.line)
        if paths[i].removesuffix(line.label) + label == path
    ]
    if not found and path and section.provisions:
        tops = " ".join(p for p in dict.fromkeys(paths) if p.count("(") == 1)
        raise UnknownName(f"{name} has no provision {path}." + (f" It has {tops}." if tops else ""))
    return found


def narrowed(section: Section, path: str, name: str) -> Section:
    """The section cut down to one provision."""
    if not path:
        return section
    lines = [section.provisions[i] for i in provision_indexes(section, path, name)]
    return section._replace(
        provisions=tuple(line._replace(depth=line.depth - lines[0].depth) for line in lines)
    )
