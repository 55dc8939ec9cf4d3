"""The official sites' pages that hold nothing to import."""

import re

_TITLES = {
    r"Directory Contents": "the index of a folder",
    r"United States Code Tables? [IV]+\b": "a table of the Code that lawgit has no use for",
}


def is_error_page(page: str) -> bool:
    return bool(re.search(r"(?i)<title>[^<>]{0,40}\bnot found\b", page))


def page_without_law(page: str) -> str | None:
    """What the page is, if it is one of those that lie among the titles in a yearly archive."""
    return next(
        (name for title, name in _TITLES.items() if re.search(rf"(?i)<title>\s*{title}", page)),
        None,
    )
