"""Makes the large repository from the standard one: 12 Congresses, and 400 more editions.

    python benchmarks/large.py STANDARD_REPOSITORY NEW_FOLDER [--congresses 12] [--editions 400]

Texts are written straight to git, with no reader. Each earlier Congress is the 113th with other
words outside its common phrases, so that bills share text within it as real ones do. A quarter of
the sections keep their words from one Congress to the next, but for their years. Each edition
amends 0.5 % of the Code's sections by a law of its own, with a credit and a note.
"""

import argparse
import datetime
import json
import random
import re
import shutil
from collections import defaultdict
from dataclasses import asdict, replace
from itertools import count
from zlib import crc32

import numpy as np

import lawgit
from lawgit.model.bills import BillRecord
from lawgit.model.dates import OPTION, printed_date
from lawgit.model.editions import TitleSource
from lawgit.store.git.layout import BILL_FILE, NOTES_FOLDER
from lawgit.store.git.stream import encode_edited_tree, encode_tree
from lawgit.store.git.transaction import transaction
from lawgit.trajectory.hashing import HashSet, distinct
from lawgit.trajectory.wording import covered, runs

CONGRESS, CARRIED, CHANGED = 113, 0.25, 0.005
COMMON_BILLS = 10  # A phrase that so many have is the language of bills, and stays.
KEPT = set("DIVISION TITLE SUBTITLE PART SUBPART CHAPTER SUBCHAPTER Preamble".split())
KEPT |= set("section sections shall such that this under with from amended repealed".split())
WORD = re.compile(r"([A-Za-z]{4,})")  # Splitting gives these, and what lies between them.
PHRASE = 7  # Four such words, and the three stretches between.


class Rewriter:
    """The texts of a Congress as arrays of words, which are swapped for others as frequent."""

    def __init__(self, repo):
        ids, bills = defaultdict(count().__next__), defaultdict(list)
        self._sections = {}
        for bill, tree, _ in repo.texts_of_congress(CONGRESS):
            if tree not in self._sections:
                self._sections[tree] = [
                    np.array([ids[word] for word in WORD.split(section)], np.uint32)
                    for section in repo.read(f"{tree}:{BILL_FILE}").split("\n\n")
                ]
            bills[bill] += self._sections[tree]
        self._words = list(ids)
        texts = [np.concatenate(sections) for sections in bills.values()]
        phrases, times = np.unique(
            np.concatenate([distinct(runs(self._codes(text), PHRASE)) for text in texts]),
            return_counts=True,
        )
        self._common = HashSet(phrases[times >= COMMON_BILLS])
        self._kinds = defaultdict(list)  # By letter case, commonest first.
        for place in np.argsort(-np.bincount(np.concatenate(texts))):
            word = self._words[place]
            if WORD.fullmatch(word) and word not in KEPT:
                self._kinds[word.islower(), word.isupper()].append(place)

    @staticmethod
    def _codes(ids):
        return (ids + 1) * np.uint32(0x85EBCA6B) ^ ids >> 3

    def texts(self, back):
        """Each tree's text, as it is `back` Congresses earlier."""
        words = np.array([with_years(word, back) for word in self._words], object)
        swaps = np.tile(np.arange(len(words), dtype=np.uint32), (back + 1, 1))
        for step in range(back + 1):
            for places in self._kinds.values():
                swaps[step, places] = np.roll(places, step)
        for tree, sections in self._sections.items():
            texts = []
            for ids in sections:
                step, opening = back, ids[1:18].tobytes()  # After its number.
                while step and random.Random(crc32(opening, step)).random() < CARRIED:
                    step -= 1
                is_common = covered(
                    self._common.has(runs(self._codes(ids), PHRASE)), len(ids), PHRASE
                )
                texts.append("".join(words[np.where(is_common, ids, swaps[step, ids])].tolist()))
            yield tree, "\n\n".join(texts)


def with_years(text, back):
    return re.sub(r"\b20[012]\d\b", lambda year: str(int(year[0]) - 2 * back), text)


def add_congresses(repo, congresses):
    rewriter, held = Rewriter(repo), repo.catalog()
    names = [name for name in held.bill_names() if re.match(rf"\D*{CONGRESS}", name)]
    for back in range(1, congresses):
        with transaction(repo.path) as (catalog, stream):
            trees = {
                tree: stream.write_tree(encode_tree({BILL_FILE: text}))
                for tree, text in rewriter.texts(back)
            }
            for record in map(held.bill, names):
                name, link = (
                    each and each.replace(str(CONGRESS), str(CONGRESS - back), 1)
                    for each in (record.name, record.link)
                )
                if not held.bill_blob(name) and not (link and held.bill_blob(link)):
                    copy = BillRecord.from_json(
                        json.loads(with_years(json.dumps(asdict(record)), back))
                    )
                    versions = {
                        c: replace(v, tree=trees[v.tree]) for c, v in record.versions.items()
                    }
                    catalog.bills[name] = replace(copy, name=name, link=link, versions=versions)
        print(f"Congress {CONGRESS - back}", flush=True)


def amended(text, notes, law, day, rng):
    """With one word of one line changed, and the editors' record of it."""
    head, *lines, credit = text.splitlines()
    place = rng.randrange(len(lines))
    if not (words := re.findall(r" ([a-z]{6,}) ", lines[place])):
        return text, notes
    old = rng.choice(words)
    lines[place] = lines[place].replace(f" {old} ", f" re{old} ", 1)
    credit = f"{credit[:-2]}; Pub. L. {law}, § 1, {printed_date(day)}, 140 Stat. {law[4:]}.)"
    note = f"Amendments\n  {day[:4]}—Pub. L. {law} substituted “re{old}” for “{old}”.\n"
    notes = notes.replace("Amendments\n", note, 1) if "Amendments\n" in notes else notes + note
    return "\n".join([head, *lines, credit, ""]), notes


def add_editions(repo, editions):
    last, rng = repo.official_editions[-1], random.Random(0)
    titles = {title: seen for title, seen in repo.titles_at(last).items() if seen.tree}
    sources = {t: TitleSource(o.tree, o.format, o.heading, o.reader) for t, o in titles.items()}
    entries = [entry for seen in titles.values() for entry in repo.entries(seen)]
    live = [entry for entry in entries if entry.words > 20 and entry.credit.endswith(".)")]
    congress, number = map(int, last.label.split("-"))
    texts = {}
    with transaction(repo.path) as (catalog, stream):
        for step in range(1, editions + 1):
            law = f"{congress}-{number + step}"
            day = str(datetime.date.fromisoformat(last.date) + datetime.timedelta(1 + step // 3))
            files = defaultdict(dict)
            for entry in rng.sample(
                live, round(CHANGED * sum(o.sections for o in titles.values()))
            ):
                before = texts.get(entry) or (repo.read(entry.blob), repo.notes(entry))
                text, notes = texts[entry] = amended(*before, law, day, rng)
                files[entry.title] |= {entry.file: text, NOTES_FOLDER + entry.file: notes or None}
            for title, changed in files.items():
                tree = stream.write_tree(encode_edited_tree(sources[title].tree, changed))
                sources[title] = replace(sources[title], tree=tree)
            edition = catalog.edition(law)
            edition.titles, edition.dates = dict(sources), {OPTION: day}
            edition.label_estimated = False
    print(f"{editions} editions", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("standard")
    parser.add_argument("folder")
    parser.add_argument("--congresses", type=int, default=12)
    parser.add_argument("--editions", type=int, default=400)
    options = parser.parse_args()
    shutil.copytree(options.standard, options.folder)
    with lawgit.Repository(options.folder) as standard:
        add_editions(standard, options.editions)
        add_congresses(standard, options.congresses)
