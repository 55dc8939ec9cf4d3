import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawgit.model.sections import Provision, Section
from lawgit.text.citations import MAX_WORDS, find_citations, section_citations


def brief(citation):
    kind = "" if citation.kind == "section" else f" {citation.kind}"
    last = f"..{citation.last}" if citation.last else ""
    return f"{citation.title}/{citation.number}{last}{citation.path}{kind}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "See 98 U.S.C. 14B(c), 98 U.S.C.15, sections 4 and 6 of title 97, section 8 of this title, and section 2 of the Pond Act.",
            "98/14B(c); 98/15; 97/4; 97/6; this/8",
        ),
        ("98 USC § 40b–2(a)(1)", "98/40b-2(a)(1)"),
        ("98\xa0U.S.C.\xa0§§\u202f4, 5(a), (b), and 6", "98/4; 98/5(a); 98/6"),
        ("(98 U.S.C. 4, 97 Stat. 12)", "98/4"),
        ("(98 U.S.C. 4 et seq., 9 et seq.)", "98/4 et seq.; 98/9 et seq."),
        ("the Pond Act [98 U.S.C. 4 et seq.]", "98/4 act"),
        ("(98 U.S.C. 4 note)", "98/4 note"),
        ("98 U.S.C. App. 3 and section 4 of title 98, Appendix", "98a/3; 98a/4"),
        ("sections 4 through 9, inclusive, and 12 of this title", "this/4..9 range; this/12"),
        (
            "chapters 5 and 7 of title 98 and 97 U.S.C. ch. 2",
            "98/5 chapter; 98/7 chapter; 97/2 chapter",
        ),
        (
            "section 4 (relating to oars (and poles)) or 5 of title 98, United States Code",
            "98/4; 98/5",
        ),
        ("section 4 or section 6 of title 98", "98/4; 98/6"),
        ("section 104(a) of 99 U.S.C. and no other law", "99/104(a)"),
        (
            "sections 4 and 6 of 98 USC, or chapter 2 of 97 United States Code",
            "98/4; 98/6; 97/2 chapter",
        ),
        ("98 United States Code 4; title 97, United States Code, § 6", "98/4; 97/6"),
        ("(Pond Code, title 9, section 4)", "bare/4"),
        ("Title 98, U.S.C., section 4", "98/4"),
        ("section 4 of 98 U.S.C. 12", "98/12"),
        ("under title 98, United States Code, section 4(b)", "98/4(b)"),
        ("Title 98 of the United States Code, sections 4 and 6", "98/4; 98/6"),
        ("see title 98, section 4, and 97 United States Code section 6", "98/4; 97/6"),
        ("section 4 of title 98, section 6, or both", "98/4; bare/6"),
        ("title 98, United States Code, section 6 of the Pond Act", ""),
        ("section 4 or chapter 6 of title 98", "98/4; 98/6 chapter"),
        ("section 4 of subchapter II of chapter 5 of title 98", "98/4; 98/5 chapter"),
        ("section 9001(c) of the Internal Revenue Code of 1986", "26/9001(c)"),
        ("title 98 applies, but not section 4 of such title", "98/4"),
        ("title II of the Pond Act applies, but not section 4 of such title", ""),
        ("title 98 (other than section 4) applies", "98/4"),
        ("part C (except sections 4 and 5) of subtitle I of title 98", "98/4; 98/5"),
        ("the Pond Act (other than section 4)", ""),
        ("section 4 of this title (as in effect on May 2, 2167)", "this/4 former"),
        ("former section 4 of title 98", "98/4 former"),
        ("under section 401(a), 30 days after", "bare/401(a)"),
        ("paid under section 5 to 7 banks", "bare/5"),
        ("section 4 or section 6 of the Pond Act", ""),
        ("section 4 of such Act, section 5 of Public Law 200-3, and section 6 thereof", ""),
        ("section 4 of title 98, Code of Federal Regulations", ""),
        ("section 4.12 of title 98", ""),
        ("section 4 of title 9 of the Pond Act", ""),
        ("section 4 (98 U.S.C. 12)", "98/12"),
        ("section 12, township 4 north", ""),
        ("(Pond Code, sections 24-45)", ""),
        ("section 4 of the Internal Revenue Code of 1939", ""),
    ],
)
def test_the_forms_that_congress_writes(text, expected):
    assert "; ".join(map(brief, find_citations(text))) == expected


def test_a_citation_keeps_its_words_and_provision():
    lines = (
        Provision(0, "(a)", "Oars", "Row—"),
        Provision(1, "(2)", "", "as section 4(b) of title 98 says."),
    )
    [cited] = section_citations(Section("1", "", lines))
    assert (cited.provision, cited.text) == ("(a)(2)", "section 4(b) of title 98")


def test_a_list_takes_the_title_that_introduces_it():
    lines = (
        Provision(0, "(a)", "", "The following provisions of title 98 apply:"),
        Provision(1, "(1)", "", "Section 4."),
        Provision(0, "(b)", "", "The following sections of the Pond Act apply:"),
        Provision(1, "(1)", "", "Section 5."),
        Provision(0, "(c)", "", "Section 6 applies."),
    )
    assert [brief(cited) for cited in section_citations(Section("1", "", lines))] == [
        "98/4",
        "bare/6",
    ]


def test_the_words_of_a_long_list_are_cut():
    text = f"sections {', '.join(map(str, range(1, 3001)))} of title 98"
    found = section_citations(Section("1", "", (Provision(0, "", "", text),)))
    assert len(found) == 3000
    assert len(found[0].text) <= MAX_WORDS + 3
    assert found[0].text.endswith("of title 98")


WORDS = "section sections chapter 4 40b-2 98 U.S.C. of this title such to and , ( ) (a) note - — \n"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25))
def test_a_span_holds_its_number(words):
    text = " ".join(words)
    assert all(found.number in text[found.start : found.end] for found in find_citations(text))
