"""How often the rebuilt past equals editions that it was not given.

    python benchmarks/past_accuracy.py STANDARD WORK [texts] [between] [blame] [terms] [--show]

STANDARD is the standard repository, which has the true texts. The repositories that answer are
built in the folder WORK. `--show` lists the misses in the titles that the rules were developed on.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from harness import corpus, scored_words

import lawgit
from lawgit.history.terms import Search, Term
from lawgit.model.credits import birthmark, cited_laws, laws_gained
from lawgit.model.enactments import enactments
from lawgit.model.sections import LIVE, provision_paths
from lawgit.model.textform import parse_section
from lawgit.past.arrivals import first_arrival
from lawgit.past.lives import Lives
from lawgit.text.notes.reading import pending_laws
from lawgit.text.redline import redline

SOURCES = {
    "newest": ["code/uslm/119-100"],
    "between": ["code/plain/113-21", "code/plain/114-219", "bills/data/113"],
}
OMITTED = {f"PL113-{number}" for number in (235, 287, *range(291, 297))}
TERMS_DRAWN = 600


def group_of(title):
    is_read = title.isdigit() and (int(title) % 2 == 0 or title in ("17", "31", "39"))
    return "developed on" if is_read else "held out"


def built(work, name):
    if not (work / name).exists():
        sources = [*SOURCES[name], "code/misc/releasepoints/releasepoints.json"]
        lawgit.import_files([corpus() / source for source in sources], work / name)
    return lawgit.Repository(work / name)


def live_sections(repo, label):
    """By title and number, of the titles that an edition supplied."""
    titles = [o for o in repo.titles_at(repo.editions[label]).values() if o.edition == label]
    return {o.title: {e.number: e for e in repo.entries(o) if e.status == LIVE} for o in titles}


def lines_of(section):
    paths = provision_paths(section.provisions)
    return Counter(
        (p, *scored_words(line.line)) for p, line in zip(paths, section.provisions, strict=True)
    )


def score(tally, shown, true, is_same_section):
    """`shown` is None where no text was given."""
    is_right = bool(shown) and scored_words(shown.text) == scored_words(true.text)
    given = parse_section("¶\n" + re.sub("(?m)^", "  ", shown.text if shown else ""))
    basis = shown.basis if shown else "none"
    tally.update({"sections": 1, "right": is_right, basis: 1, f"{basis} right": is_right})
    tally.update({"same": is_same_section, "same right": is_same_section and is_right})
    right_lines = lines_of(true) if is_right else lines_of(true) & lines_of(given)
    tally.update(provisions=len(true.provisions), right_provisions=right_lines.total())
    return is_right


def share(tally, part, whole):
    return f"{tally[part] / (tally[whole] or 1):.1%} of {tally[whole]:,}"


def report_texts(label, tallies):
    for group, tally in [*sorted(tallies.items()), ("all", sum(tallies.values(), Counter()))]:
        print(
            f"{label}, {group}: equal {share(tally, 'right', 'sections')}; "
            f"not wholly replaced {share(tally, 'same right', 'same')}; "
            f"called rebuilt {share(tally, 'rebuilt right', 'rebuilt')}; "
            f"provisions {share(tally, 'right_provisions', 'provisions')}",
            flush=True,
        )


def sections_at(repo, title, date):
    return {row.section.split()[-1]: row for row in lawgit.show(repo, f"title{title}", at=date)}


def texts(standard, work, show):
    """The sections whose number is in both editions, and whose credit has a later law."""
    repo = built(work, "newest")
    newest = live_sections(repo, "119-100")
    for label in ("113-21", "2006", "2000", "1994"):
        date, tallies = standard.editions[label].date, defaultdict(Counter)
        for title, entries in live_sections(standard, label).items():
            rows = sections_at(repo, title, date) if title in newest else {}
            for number, entry in entries.items():
                now = newest.get(title, {}).get(number)
                if now and any(law.date > date for law in enactments(now.credit)):
                    row = rows.get(number)
                    is_same = birthmark(entry.credit) == birthmark((row or now).credit)
                    is_right = score(
                        tallies[group_of(title)], row, standard.section(entry), is_same
                    )
                    if show and row and not is_right and group_of(title) != "held out":
                        print(f"  {entry.id}@{label} {row.basis}")
        report_texts(label, tallies)


def between(standard, work, show):
    repo, tallies = built(work, "between"), defaultdict(Counter)
    older, in_force = live_sections(standard, "113-21"), defaultdict(Counter)
    for title, entries in live_sections(standard, "113-290not235not287").items():
        rows = sections_at(repo, title, "2014-12-19")
        later = {row.section.split()[-1]: row for row in lawgit.show(repo, f"title{title}")}
        for number, entry in entries.items():
            then, row = older.get(title, {}).get(number), rows.get(number)
            credits = "".join(
                each.credit + each.heading for each in (row, later.get(number)) if each
            )
            if (
                then
                and laws_gained(then.credit, entry.credit)
                and OMITTED.isdisjoint(map(str, cited_laws(credits)))
            ):
                true = standard.section(entry, notes=True)
                is_right = score(tallies[group_of(title)], row, true, True)
                if not pending_laws(true.notes):
                    score(in_force[group_of(title)], row, true, True)
                if show and not is_right and group_of(title) != "held out":
                    print(f"  {entry.id} {row and row.basis}")
    report_texts("2014-12-19", tallies)
    report_texts("2014-12-19, where the edition holds no amendment back", in_force)


def yearly_steps(standard):
    """Each title in two yearly editions in a row, oldest first."""
    editions = [live_sections(standard, str(year)) for year in range(1994, 2013)]
    for before, after in pairwise(editions):
        yield from ((title, before[title], after[title]) for title in before if title in after)


def sole_law(old, new):
    laws = (
        laws_gained(old.credit, new.credit)
        if old
        else cited_laws(new.credit.rpartition("as added")[2])
    )
    return str(laws[0]) if len(laws) == 1 else None


def blame(standard, work, show):
    """The provisions that came with the one law in a year's credit, and still read so."""
    repo, tallies = built(work, "newest"), defaultdict(Counter)
    newest = live_sections(repo, "119-100")
    for title, before, after in yearly_steps(standard):
        for number, entry in after.items():
            old = before.get(number)
            if not old or number not in newest.get(title, {}) or not (law := sole_law(old, entry)):
                continue
            was, now = standard.section(old), standard.section(entry)
            rows = defaultdict(list)
            for row in lawgit.blame_section(repo, str(entry.id)):
                rows[tuple(scored_words(re.sub(r"^\(\w+\)", "", row.text)))].append(row)
            for line in redline(was.provisions, now.provisions):
                if line.old_index is None:
                    said = scored_words(now.provisions[line.new_index].wording)
                    if len(rows[tuple(said)]) == 1 and " ".join(said) not in " ".join(
                        scored_words(was.text)
                    ):
                        row = rows[tuple(said)][0]
                        tallies[group_of(title)].update(
                            all=1, right=row.law == law, other=row.law not in (law, None)
                        )
                        if show and row.law != law and group_of(title) != "held out":
                            print(f"  {entry.id}{row.provision}: {row.law}, not {law}")
    report_laws("blame SECTION", {**tallies, "all": sum(tallies.values(), Counter())})


def terms(standard, work, show):
    """Words that no older edition of a title had, and that came with one law, drawn at random."""
    repo, seen, arrivals = built(work, "newest"), defaultdict(set), []

    def vocabulary(entry):
        section = standard.section(entry)
        return set(re.findall(r"\b[a-z]{4,}\b", f"{section.heading} {section.text}".lower()))

    for title, before, after in yearly_steps(standard):
        seen[title] = seen[title] or set().union(*map(vocabulary, before.values()))
        laws = defaultdict(set)
        for number, entry in after.items():
            if number not in before or before[number].blob != entry.blob:
                for word in vocabulary(entry) - seen[title]:
                    laws[word].add(sole_law(before.get(number), entry))
        seen[title] |= set(laws)
        arrivals += [
            (title, word, *law) for word, law in laws.items() if len(law) == 1 and all(law)
        ]
    tallies, newest = defaultdict(Counter), live_sections(repo, "119-100")
    for title, word, law in random.Random(0).sample(sorted(arrivals), TERMS_DRAWN):
        # As `blame_term` does it, but for this title alone.
        spans = [s for s in Search(repo).ever_having(Term(word)) if s.entry.title == title]
        found = first_arrival(repo, Lives(repo).of_spans(spans), Term(word).pattern)
        named = found and found.enactment and str(found.enactment.law)
        groups = [group_of(title), "all"]
        if title in newest and lawgit.grep(repo, word, f"title{title}"):
            groups += [f"{group}, still in the title" for group in groups]
        for group in groups:
            tallies[group].update(all=1, right=named == law, other=named not in (law, None))
        if show and named != law and group_of(title) != "held out":
            print(f"  {word} in {title}: {named}, not {law}")
    report_laws("blame TERM", tallies)


def report_laws(label, tallies):
    for group, tally in sorted(tallies.items()):
        print(
            f"{label}, {group}: right {share(tally, 'right', 'all')}; "
            f"another law {share(tally, 'other', 'all')}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (texts, between, blame, terms)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("standard")
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](lawgit.Repository(arguments.standard), arguments.work, arguments.show)
