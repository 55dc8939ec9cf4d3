"""A section's words as a block: each citation and term a link, and each law in the margin."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from lawgit.analysis.mentions import LAW, OWN, TERM, Mention, is_held
from lawgit.model.sections import LIVE, Provision, Section, provision_paths
from lawgit.past.bases import WHOLE
from lawgit.text.citations import FORMER, NOTE
from lawgit.views.html.addresses import Link, address, point_for, provision_anchor, question
from lawgit.views.html.blocks import Line, Margin, Text


def linked_text(
    section: Section,
    mentions: Sequence[list[Mention]],
    *,
    name: str = "",
    at: str | None = None,
    margins: Sequence[Margin] = (),
    doubtful: Collection[str] = (),
    chosen: str = "",
    has_anchors: bool = True,
) -> Text:
    """`mentions` and `margins` are by line. With a point, links lead to the law of that day."""
    lines: list[Line] = []
    seen: Counter[str] = Counter()
    paths = provision_paths(section.provisions)
    for provision, path, found in zip(section.provisions, paths, mentions, strict=True):
        found = [each for each in found if has_anchors or each.kind != OWN]
        label, heading, start = _opening(provision, found)
        links = ((each, _link(each, name, at)) for each in found)
        is_labelled = provision.label.startswith("(")
        seen[path] += is_labelled
        anchor = provision_anchor(path) + (f".{seen[path]}" if seen[path] > 1 else "")
        line = Line(
            depth=provision.depth,
            path=path,
            anchor=anchor if has_anchors and is_labelled else "",
            label=label,
            heading=heading,
            words=list(with_links(provision.line, links, start)),
            is_doubtful=WHOLE not in doubtful and (path or "text") in doubtful,
            is_chosen=bool(chosen) and path.lower().startswith(chosen.lower()),
        )
        lines.append(line)
    place = address("show", name) if name and has_anchors else ""
    return Text(list(_runs(lines, margins)) if margins else [(None, lines)], place)


def with_links(text: str, links: Iterable[tuple[Mention, Link]], start: int = 0) -> Iterator[Link]:
    for mention, link in links:
        yield Link(text[start : mention.start])
        yield link._replace(text=text[mention.start : mention.end])
        start = mention.end
    yield Link(text[start:])


def linked_laws(text: str, mentions: Iterable[Mention]) -> list[Link]:
    return list(with_links(text, ((each, _link(each, "", None)) for each in mentions)))


def definition_address(term: Mention) -> str:
    """One that has no label is found by its first words, which browsers can scroll to."""
    if term.provision or not term.gloss:
        return address("show", term.name, provision=term.provision)
    opening = " ".join(term.gloss.text.partition("\n")[0].split()[:6])
    return f"{address('show', term.name)}#:~:text={quote(opening, safe='').replace('-', '%2D')}"


def _opening(provision: Provision, mentions: list[Mention]) -> tuple[str, str, int]:
    """The label, the heading, and where the rest starts. A heading that cites is left plain."""
    line, first = provision.line, min((each.start for each in mentions), default=1 << 30)
    end = len(line) - len(provision.text)
    label = provision.label if first >= len(provision.label) else ""
    if provision.heading and first >= end:
        return label, line[len(label) : end], end
    return label, "", len(label)


def _link(mention: Mention, name: str, at: str | None) -> Link:
    """Without its words."""
    kind, target, provision = mention.kind, mention.name, mention.provision
    if kind == OWN:
        return Link("", f"#{provision_anchor(provision)}")
    if kind == TERM:
        if at:  # The definition may have been another then, or elsewhere.
            term = mention.gloss.term if mention.gloss else ""
            return Link("", question("define", term, name, at=at).address, "term")
        return Link("", definition_address(mention), "term", f"Defined in {target}{provision}")
    if not is_held(mention):
        return Link("", "", "unheld", f"{target} is not held")
    if kind == LAW:
        return Link("", address("show", target))
    if kind == FORMER:
        return Link("", address("log", target))
    if kind == NOTE:
        return Link("", address("show", target) + "#notes")
    place = address("show", target, provision=provision, at=point_for(target, name, at))
    if mention.status != LIVE and not at:
        return Link("", place, "dead", f"{target} is {mention.status}")
    return Link("", place, hint=target + provision)


def _runs(lines: list[Line], margins: Sequence[Margin]) -> Iterator[tuple[Margin, list[Line]]]:
    """A margin leads to the first provision of its run."""
    dates = sorted({margin.date for margin in margins if margin.recency is not None})
    for margin, run in groupby(zip(margins, lines, strict=True), lambda pair: pair[0]):
        own = [line for _, line in run]
        if margin.recency is not None:
            recency = round(dates.index(margin.date) / max(len(dates) - 1, 1), 2)
            place = margin.link.address
            place += f"#{provision_anchor(own[0].path)}" if place and own[0].path else ""
            margin = margin._replace(link=margin.link._replace(address=place), recency=recency)
        yield margin, own
