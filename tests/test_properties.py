"""Seeded property tests."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

import lawgit
from lawgit.model.codes import SectionId
from lawgit.model.counts import CONDITIONALS, count, count_terms, count_words, plain_words
from lawgit.model.laws import BillId
from lawgit.model.sections import Provision, Section
from lawgit.model.textform import format_section, parse_section
from lawgit.model.typography import single_spaced
from lawgit.names.grammar import CodeName, LawName, Place, parse_name
from lawgit.store.git.layout import section_file
from lawgit.text.structure import Paragraph, infer_provisions
from lawgit.text.tokens import cut_line, token_keys

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
numbers = st.from_regex(r"[1-9][0-9]{0,4}[a-zA-Z]{0,3}(-[1-9][0-9]?[a-z]?)?", fullmatch=True)
words = st.sampled_from(
    [
        "pond",
        "Pond",
        "ducks",
        "may",
        "not",
        "swim,",
        "$5",
        "$5,000.",
        '"ice"',
        "it's",
        "§5",
        "a--b",
        "1½",
        "(b)",
        "etc.",
        ".—",
    ]
)
labels = st.sampled_from(["", "(a)", "(b)", "(1)", "(2)", "(A)", "(i)", "(ii)", "(1)(A)"])
lines = st.builds(
    lambda label, text: " ".join([label, *text]).strip(),
    labels,
    st.lists(words, min_size=1, max_size=8),
)
texts = st.lists(lines, min_size=1, max_size=7)


@seeded
@given(st.integers(1, 99), st.booleans(), numbers)
def test_a_printed_section_name_reads_back(title, appendix, number):
    title = f"{title}{'a' * appendix}"
    name = CodeName(title, Place(first=number))
    assert parse_name(str(SectionId(title, number))) == name
    assert parse_name(f"Title {title}/{number.replace('-', '–')}") == name


@seeded
@given(
    st.integers(1, 200),
    st.sampled_from(["hr", "s", "hjres", "sconres", "sres"]),
    st.integers(1, 9999),
    st.sampled_from([None, "ih", "eas2", "enr"]),
)
def test_a_bills_name_reads_back(congress, kind, number, version):
    typed = f"{congress}-{kind.upper()} {number}{version or ''}"
    assert parse_name(typed) == LawName(BillId(congress, kind, number), version)


@seeded
@given(numbers, numbers)
def test_files_stay_distinct_where_case_is_ignored(a, b):
    for other in (b, a.swapcase()):
        assert (section_file(a).lower() == section_file(other).lower()) == (a == other)


@seeded
@given(numbers, texts)
def test_the_text_form_round_trips(number, text):
    stored = format_section(
        Section(number, "Ponds", infer_provisions(map(Paragraph, text)), "(1 Stat. 1.)")
    )
    section = parse_section(stored)
    assert (section.number, section.heading, section.credit) == (number, "Ponds", "(1 Stat. 1.)")
    assert format_section(section) == stored


@seeded
@given(texts, texts)
def test_a_redline_holds_both_texts(old, new):
    from lawgit.text.redline import redline

    old, new = ([Provision(0, text=line) for line in side] for side in (old, new))
    result = redline(old, new)

    def side(left_out, lines):
        kept = (
            " ".join(text for op, text in line.diff.segments if op != left_out) for line in lines
        )
        return [key.lower() for text in kept for key in token_keys(text) if key != "."]

    def keys(provisions):
        return [key.lower() for line in provisions for key in token_keys(line.text) if key != "."]

    assert side(-1, result) == keys(new)
    assert sorted(side(1, result)) == sorted(keys(old))


@seeded
@given(texts)
def test_a_text_does_not_differ_from_itself_retyped(text):
    typed = "\n".join(text)
    assert lawgit.diff_texts(typed, typed.replace("--", "—").replace("\n", "\r\n")) == []


MARKED_WORDS = st.lists(
    st.sampled_from(
        "if If in the no event where whenever é İ ³ — .— “ ‘ [ | § \xa0 \u2009 . ... etc $1,000 1/2 2 _".split(
            " "
        )
        + [" ", " ", " ", "\n"]
    )
).map("".join)


@given(MARKED_WORDS)
def test_the_quick_counts_are_the_plain_ones(text):
    words = re.findall(r"[^\W_]+", text.lower())
    assert plain_words(text) == words
    assert count(text)[:2] == (count_words(text), count_terms("  ".join(words), CONDITIONALS))
    assert single_spaced(text) == " ".join(text.split())


@given(MARKED_WORDS)
def test_a_line_is_cut_at_its_tokens(text):
    tokens, cuts = cut_line(Provision(0, text=text))
    assert tokens.keys == token_keys(text)
    assert len(cuts) == len(tokens.keys) + 1 and cuts[-1] == (len(text) if tokens.keys else 0)
