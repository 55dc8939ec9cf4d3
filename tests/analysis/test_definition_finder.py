import pytest

from lawgit.model.textform import parse_section
from lawgit.text.definitions.finder import find_definitions
from lawgit.text.definitions.keys import term_key
from lawgit.text.definitions.paths import own_paths


def found(*lines, heading="Ponds", is_regulation=False):
    section = parse_section("\n  ".join((f"§ 1. {heading}", *lines)))
    return find_definitions(section, is_regulation)


@pytest.mark.parametrize(
    ("line", "terms", "kind", "scope"),
    [
        ("In this chapter, the term “pond” means still water.", "pond", "means", "in this chapter"),
        ("The term “pond”, as used in this section, includes a moat.", "pond", "includes", "as used in this section"),
        ("For purposes of clause (i), the term “pond” shall not include a bath.", "pond", "excludes", "for purposes of clause (i)"),
        ("The terms “pond,” “moat”, and “mere” have the meanings given in section 2.", "pond moat mere", "reference", ""),
        ("“Pond” means, for purposes of this title, still water.", "Pond", "means", "for purposes of this title"),
        ("The word “duck” wherever used in sections 1 to 7 of this title shall be deemed to include a goose.", "duck", "includes", "wherever used in sections 1 to 7 of this title"),
        ("The Warden of Ponds (referred to in this part as the “Warden”) shall wade.", "Warden", "short name", "in this part"),
        ("There is a Pond Club (in this chapter, the “Club”).", "Club", "short name", "in this chapter"),
        ("The Warden shall by rule define the term “mud”.", "mud", "delegated", ""),
        ("As used in this section, a “pond” is any still water.", "pond", "means", "as used in this section"),
        ("The term “pond” means a pond, as defined in section 2.", "pond", "reference", ""),
        ("The term “pond”, when used in a geographical sense, includes its bank.", "pond", "includes", ""),
        ("Except as provided in this section, the term “pond” means water.", "pond", "means", ""),
        ("Except as otherwise provided in this part, the term “pond” means water.", "pond", "means", "except as otherwise provided in this part"),
        ("In this section, “pond” as defined in section 1 includes a moat.", "pond", "includes", "in this section"),
        ("In this chapter (other than subchapter II), the term “pond” means water.", "pond", "means", "in this chapter (other than subchapter II)"),
        ("In this Act, and the provisions that it amends, the term “pond” means water.", "pond", "means", "in this Act, and the provisions that it amends"),
    ],
)  # fmt: skip
def test_wordings(line, terms, kind, scope):
    assert [(d.term, d.kind, d.scope) for d in found(line)] == [
        (term, kind, scope) for term in terms.split()
    ]


@pytest.mark.parametrize(
    "line",
    [
        "No label may use the term “pond”.",
        "Section 2 applies by substituting “moat” for “pond”.",
        "The map entitled “Mill Pond” includes the bank.",
        "The report shall include a count of ducks.",
        "The Warden shall use any lawful means to drain it.",
        "The terms of a permit shall include a fee.",
    ],
)
def test_other_words_define_nothing(line):
    assert found(line) == []


def test_the_other_term_of_a_reference_is_not_defined_here():
    (only,) = found("The term “mere” has the meaning given the term “lake” in section 2.")
    assert (only.term, only.kind) == ("mere", "reference")


def test_the_nearest_lead_in_gives_the_scope():
    rows = found(
        "When used in this chapter—",
        "(a) The term “pond” means water.",
        "(b) Ice.—For purposes of this subsection:",
        "  (1) The term “thin” means under an inch.",
        "(c) The term “bank” means an edge.",
    )
    assert [(d.provision, d.scope, d.scope_at) for d in rows] == [
        ("(a)", "when used in this chapter", ""),
        ("(b)(1)", "for purposes of this subsection", "(b)"),
        ("(c)", "when used in this chapter", ""),
    ]


def test_a_definition_keeps_its_list_and_its_exceptions():
    first, exception = found(
        "(a) Pond.—",
        "  (1) In general.—In this part, the term “pond” means—",
        "    (A) still water; or",
        "    (B) a moat.",
        "  (2) Baths.—Such term does not include a bath.",
        "  (3) Sinks.—The term “pond” does not include a sink.",
    )
    assert first.text.splitlines()[1:] == [
        "  (A) still water; or",
        "  (B) a moat.",
        "(2) Baths.—Such term does not include a bath.",
    ]
    assert (exception.kind, exception.scope) == ("excludes", "in this part")


def test_definitions_in_one_paragraph_are_parted_by_sentence():
    pond, moat = found(
        "In this section, the term “pond” means water (Pub. L. 1-1). It may freeze. The term “moat” means a ring."
    )
    assert pond.text.endswith("It may freeze.")
    assert (moat.text, moat.scope) == ("The term “moat” means a ring.", "in this section")


def test_a_statute_defines_an_unquoted_term_that_its_heading_names():
    line = "For purposes of this subtitle, gross pondage means all water."
    assert [d.term for d in found(line, heading="Gross pondage defined")] == ["gross pondage"]
    assert found(line) == []


def test_regulations_have_no_quotation_marks():
    rows = found(
        "As used in this part:",
        "Pond Agency (PA) means the office of the Warden.",
        "Moor or Berth includes anchoring.",
        "Reed. A tall grass.",
        "Thin, with respect to ice, means under an inch.",
        "Weir has the same meaning as in § 2.1.",
        heading="Definitions.",
        is_regulation=True,
    )
    assert [d.term for d in rows] == ["Pond Agency", "PA", "Moor", "Berth", "Reed", "Thin", "Weir"]
    assert {d.scope for d in rows} == {"as used in this part"}
    for line in ("Ropes or other means shall be at hand.", "This means that you must wade."):
        assert found(line, is_regulation=True) == []


def test_the_words_the_term_are_no_term():
    lines = "The term means a refusal to sell a permit.", "Term means any fee for a permit."
    assert [d.text for d in found(*lines, heading="Definitions", is_regulation=True)] == [lines[1]]


@pytest.mark.parametrize(
    ("words", "paths"),
    [
        ("this section", [""]),
        ("this subsection", ["(b)"]),
        ("this subparagraph", ["(b)(2)(C)"]),
        ("this clause", ["(b)(2)(C)(i)"]),
        ("paragraphs (1) through (3) of this subsection", ["(b)(1)", "(b)(2)", "(b)(3)"]),
        ("subparagraph (A) of this paragraph", ["(b)(2)(A)"]),
        ("paragraph (4) of subsection (a)", ["(a)(4)"]),
        ("paragraph (e)", ["(e)"]),
        ("subsection (a) of section 5", []),
        ("the preceding sentence", ["(b)(2)(C)(i)"]),
    ],
)
def test_provisions_named_from_within(words, paths):
    assert own_paths(words, "(b)(2)(C)(i)", is_regulation=False) == paths


def test_spellings_of_one_term():
    assert term_key("the Covered  Entities") == term_key("covered-entity")
    assert term_key("taxes") == term_key("Tax") != term_key("taxi")
