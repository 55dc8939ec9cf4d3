"""Each form of amendment note, undone on invented text."""

import random

import pytest

from lawgit.model.enactments import enactments
from lawgit.model.textform import parse_section
from lawgit.text.notes.grammar import changes_in
from lawgit.text.notes.reading import amendment_notes
from lawgit.text.notes.tree import line_paths, lines_of, tree_of
from lawgit.text.notes.undoing import undo

LIST = "(a) Ducks may—\n  (1) swim;\n  (2) dive; and\n  (3) fly."
TWO = "(a) Ducks swim.\n(b) Geese honk."


def undone(text, *notes):
    """The text before a law, and the provisions that are in doubt. `@` stands for the law."""
    section = parse_section("§ 1. Ponds\n" + "".join(f"  {line}\n" for line in text.split("\n")))
    entries = "\n".join(notes).replace("@", "Pub. L. 200-3").replace("\n", "\n  ")
    found = amendment_notes(f"Amendments\n  2187—{entries}\n")
    undo(root := tree_of(lines_of(section)), {note: changes_in(note.words) for note in found})
    lines = root.lines()
    doubted = [path for line, path in zip(lines, line_paths(lines), strict=True) if line.doubts]
    return "\n".join("  " * line.depth + line.text for line in lines[1:]), doubted


@pytest.mark.parametrize(
    ("now", "note", "before"),
    [
        ("Ducks swim.", "@ substituted “swim” for “wade”.", "Ducks wade."),
        ("Ducks swim well.", "@ inserted “well” before period at end.", "Ducks swim."),
        ("Ducks swim.", "@ struck out “and geese” after “Ducks”.", "Ducks and geese swim."),
        ("Ducks swim.", "@ struck out “Wild” before “Ducks”.", "Wild Ducks swim."),
        ("Ducks swim.", "@ struck out at end “Geese honk.”", "Ducks swim. Geese honk."),
        ("Ducks swim. Geese honk.", "@ inserted last sentence.", "Ducks swim."),
        ("Ducks swim.", "@ struck out first sentence which read as follows: “Ice melts.”", "Ice melts. Ducks swim."),
        ("Ducks, too, swim.", "@ inserted comma after “too”.", "Ducks, too swim."),
        ("A lake is a lake.", "@ substituted “lake” for “pond” in two places.", "A pond is a pond."),
        ("From 2186 to 2188.", "@ substituted “2188” for “2186” the second place appearing.", "From 2186 to 2186."),
        ("Pay $5 or $9.", "@ substituted “$5” for “$2” and “$9” for “$5”.", "Pay $2 or $5."),
        ("Pay $5 or $9.", "@ substituted “$5” and “$9” for “$1” and “$2”, respectively.", "Pay $1 or $2."),
        ("See subsection (b).", "@ substituted “subsection (b) of this section” for “the Warden”.", "See the Warden."),
        ("The term “pond” is wide.", "@ substituted “‘pond’” for “‘pool’”.", "The term “pool” is wide."),
        ("(a) Pond fees.—Pond fees are due.", "Subsec. (a). @ substituted “Pond” for “Lake” in heading.", "(a) Lake fees.—Pond fees are due."),
        (TWO, "Subsec. (b). @ added subsec. (b).", "(a) Ducks swim."),
        (TWO, "@ designated existing provisions as subsec. (a) and added subsec. (b).", "Ducks swim."),
        (TWO, "@ designated first and second sentences as subsecs. (a) and (b), respectively.", "Ducks swim. Geese honk."),
        (TWO, "Subsecs. (a), (b). @ added subsec. (a) and redesignated former subsec. (a) as (b).", "(a) Geese honk."),
        (TWO, "Subsec. (b). @ amended subsec. (b) generally. Prior to amendment, subsec. (b) read as follows: “Geese hiss.”", "(a) Ducks swim.\n(b) Geese hiss."),
        (TWO, "Subsecs. (b), (c). @ redesignated subsec. (c) as (b) and struck out former subsec. (b) which read as follows: “Swans glide.”", "(a) Ducks swim.\n(b) Swans glide.\n(c) Geese honk."),
        ("(a) Ducks swim.\n(b) Repealed. Pub. L. 200-3, § 2.", "Subsec. (b). @ struck out subsec. (b) which read as follows: “Geese honk.”", TWO),
        (LIST, "Subsec. (a)(3). @ added par. (3).", "(a) Ducks may—\n  (1) swim; and\n  (2) dive."),
        (LIST, "Subsec. (a)(4). @ struck out par. (4) which read as follows: “rest.”", "(a) Ducks may—\n  (1) swim;\n  (2) dive;\n  (3) fly; and\n  (4) rest."),
        (LIST, "Subsec. (a). @ substituted “may—” and pars. (1) to (3) for “may rest.”", "(a) Ducks may rest."),
        (LIST, "Subsec. (a). @, in par. (2), substituted “dive” for “dip”.", LIST.replace("dive", "dip")),
        ("(a) Ducks swim.", "Subsec. (a). @ struck out par. (1) designation before “Ducks” and struck out par. (2) which read as follows: “Geese honk.”", "(a)\n  (1) Ducks swim.\n  (2) Geese honk."),
        ("(a) Birds.—\n  (1) In general.—Ducks may—\n    (A) swim; or\n    (B) fly.\n  (2) Geese.—Geese honk.", "Subsec. (a). @ designated existing provisions as par. (1), inserted heading, redesignated former pars. (1) and (2) as subpars. (A) and (B), respectively, of par. (1), realigned margins, and added par. (2).", "(a) Birds.—Ducks may—\n  (1) swim; or\n  (2) fly."),
        ("A “pond” is small.\nA “lake” is large.", "@ inserted definition of “pond”.", "A “lake” is large."),
        ("Ducks swim.", "@ amended text generally. Prior to amendment, text read as follows:\n“(a) Ducks swim.\n“(b) Geese honk.”", TWO),
        ("Ducks swim.", "@, which directed substitution of “swim” for “wades”, was executed by making the substitution for “wade” to reflect the probable intent of Congress.", "Ducks wade."),
        ("Ducks swim.", "@, which directed substitution of “swim” for “wades”, could not be executed because “wades” did not appear.", "Ducks swim."),
        ("Ducks swim.", "@, § 2, made technical correction to directory language of Pub. L. 199-1, § 4. See 2185 Amendment note below.", "Ducks swim."),
        ("Ducks swim.", "@, § 2, as amended by Pub. L. 200-9, § 1, substituted “swim” for “wade”.", "Ducks wade."),
        ("Ducks swim.", "@ and Pub. L. 200-4 amended section identically, substituting “swim” for “wade”.", "Ducks wade."),
        ("Ducks swim as section 44 of title 98 says they may do.", "@ inserted “as section 12 of title 98 says they may do” after “swim”.", "Ducks swim."),
    ],
)  # fmt: skip
def test_a_note_is_undone(now, note, before):
    assert undone(now, note) == (before, [])


def test_a_laws_notes_are_undone_in_the_reverse_of_its_own_order():
    assert undone(
        "(a) Swans glide.\n(b) Ducks or geese swim.",
        "Subsec. (a). @, § 4(3), added subsec. (a). Former subsec. (a) redesignated (b).",
        "@, § 4(1), inserted “or geese” after “Ducks”.",
        "Subsec. (b). @, § 4(2), redesignated subsec. (a) as (b).",
    ) == ("(a) Ducks swim.", [])


@pytest.mark.parametrize(
    ("note", "before"),
    [
        ("Subsec. (b). @ tightened the rules on geese.", TWO),
        ("Subsec. (b). @ substituted “hiss” for “quack”.", TWO),
        ("Subsec. (b). @ struck out “loudly”.", TWO),
        ("Subsec. (b). @ substituted “honk” for “hiss", TWO),
        ("Subsec. (b). @ amended subsec. (b) generally. Prior to amendment, it related to swans.", "(a) Ducks swim.\n(b) [...]"),
    ],
)  # fmt: skip
def test_a_note_that_cannot_be_undone_spoils_its_provision_alone(note, before):
    assert undone(TWO, note) == (before, ["(b)"])


def test_words_are_sought_outside_the_part_named_only_when_all_else_is_undone():
    assert undone(
        "(a) Until 2190.—Fees end in 2191.",
        "Subsec. (a). @, § 3, substituted “2190” for “2191” in heading and “2191” for “2192” in text.",
        "@, § 4, substituted “2191” for “2190” in heading and “2192” for “2191” in text.",
    ) == ("(a) Until 2190.—Fees end in 2191.", [])


def test_words_that_stand_twice_leave_a_doubt():
    assert undone("(a) A lake is a lake.", "Subsec. (a). @ substituted “lake” for “pond”.")[1] == [
        "(a)"
    ]


def test_a_heading_that_the_note_does_not_quote_is_in_doubt():
    note = "Subsec. (a). @ amended subsec. (a) generally. Prior to amendment, text read as follows: “Geese honk.”"
    assert undone("(a) Birds.—Ducks swim.", note) == ("(a) Birds.—Geese honk.", ["(a)"])


def test_a_change_of_name_is_a_note_too():
    notes = "Change of Name\n  “Warden” substituted for “Keeper” in text pursuant to section 2 of Pub. L. 200-3.\n"
    (note,) = amendment_notes(notes)
    undo(
        root := tree_of(lines_of(parse_section("§ 1. Ponds\n  The Warden may.\n"))),
        {note: changes_in(note.words)},
    )
    assert (str(note.law), root.last.text) == ("PL200-3", "The Keeper may.")


def test_no_jumble_of_a_notes_phrases_crashes():
    phrases = (
        "substituted|inserted|struck out|added|redesignated|designated|amended|generally|for|as|"
        "and|,|of|in|after|before|at end|“swim”|“”|“(2) dive”|“(a)”|“—”|period|par. (2)|pars. (1) to (3)|"
        "subsec. (a)|(b)(1)|cl. (i)|heading|text|section|it|designation|existing provisions|"
        "first sentence|last two sentences|concluding provisions|introductory provisions|"
        "section catchline|which read as follows:|wherever appearing|item relating to swim|"
        ". Prior to amendment, text read as follows: “(1) rest”|definition of “x”"
    ).split("|")
    rng = random.Random(0)
    for _ in range(20_000):
        words = " ".join([rng.choice(phrases[:7]), *rng.choices(phrases[7:], k=rng.randint(1, 5))])
        head = rng.choice(["", "Subsec. (a). ", "Subsec. (a)(2), (3). ", "Subsec. (z)(9). "])
        text = rng.choice([LIST, "Ducks swim."])
        assert isinstance(undone(text, f"{head}@ {words}.")[0], str), words


@pytest.mark.parametrize(
    ("credit", "expected"),
    [
        ("(May 2, 1935, ch. 7, § 4, as added Pub. L. 190-4, § 3(a), June 6, 2167, 281 Stat. 7.)", [("PL190-4", "2167-06-06", "3(a)")]),
        ("(May 2, 1935, ch. 7, § 4, as added June 6, 2167, Pub. L. 190-4, § 3, 281 Stat. 7.)", [("PL190-4", "2167-06-06", "3")]),
        ("(R.S. § 12; Pub. L. 190-4, § 3, 281 Stat. 7.)", [("R.S.", "1874-06-22", ""), ("PL190-4", "2167", "3")]),
        ("(May 2, 1935, ch. 7, § 4, 49 Stat. 9; Ex. Ord. No. 5, June 1, 1950.)", [("1935-05-02:ch7", "1935-05-02", "4"), ("None", "1950-06-01", "")]),
    ],
)  # fmt: skip
def test_a_credit_gives_its_laws_in_order(credit, expected):
    assert [(str(e.law), e.date, e.section) for e in enactments(credit)] == expected
