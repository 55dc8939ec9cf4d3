"""The page of a redline."""

from lawgit.history.differences import Difference
from lawgit.rows import Rows
from lawgit.views.html.addresses import Question
from lawgit.views.html.blocks import Blocks, Page, caveats
from lawgit.views.html.redlines import redlines
from lawgit.views.html.rendering import mailed_page
from lawgit.views.html.tables import facts


def diff_page(differences: Rows[Difference], title: str = "Changes", *, full: bool = False) -> str:
    """The rows of `diff` as a page. With `full`, it has the unchanged provisions too."""
    return mailed_page(Page(title, {"": list(diff_blocks(differences, None, full))}))


def diff_blocks(differences: Rows[Difference], source: Question | None, full: bool) -> Blocks:
    counts = {
        "sections": len(differences) if len(differences) > 1 else None,
        "words added": sum(row.words_added for row in differences),
        "words removed": sum(row.words_removed for row in differences),
    }
    yield facts({**differences._basis, **(counts if differences else {})})
    yield from caveats(differences.warnings)
    yield from redlines(differences, source, "change", full, is_alone=True)
