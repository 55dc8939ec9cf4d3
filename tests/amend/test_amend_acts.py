"""Acts that are not titles of the Code: the codifiers' words, whole levels, notes, and time."""

import pytest

import lawgit

ACT = "Pub. L. 191-9, title {}, § {}, May 2, 2169, 283 Stat. 9"
TITLE_97 = f"""\
Title 97—BEES
Current through 199-12

CHAPTER 4—HIVES

SUBCHAPTER I—REGISTRY

Part A—Keepers

§ 701. Short title
    This chapter may be cited as the “Hive Act”.
({ACT.format("I", 101)}.)
 Smoke
    Pub. L. 196-2, § 7, June 1, 2179, 293 Stat. 4, provided that:
    “(a) In General.—A keeper [of bees] may use smoke until 2190.
    “(b) Term.—The term ‘smoke’ means cool smoke.”
 Wax
    Pub. L. 196-3, title II, June 2, 2179, 293 Stat. 9, provided that:
    “SEC. 201. SHORT TITLE.
    “This title may be cited as the ‘Wax Act’.
    “SEC. 202. CANDLES.
    “A candle shall be yellow.”

§ 702. Register
    (a) In general
        The Warden shall list hives under this subchapter within 1 year after May 2, 2169.
    (b) Fees
        The fee under sections 701 and 711 of this title is $9.
({ACT.format("I", 102)}; Pub. L. 199-8, § 2, June 9, 2185, 299 Stat. 70.)
 Amendments
    2185—Subsec. (b). Pub. L. 199-8 substituted “$9” for “$5”.

Part B—Swarms

§ 706. Swarms
    A swarm belongs to its finder.
({ACT.format("I", 111)}.)

§ 707. Strays
    A stray is a swarm.
({ACT.format("I", 112)}.)

SUBCHAPTER II—HONEY

§ 711. Jars
    A jar under this subchapter holds a pound.
({ACT.format("II", 201)}.)

[§ 712. Repealed. Pub. L. 199-8, § 3, June 9, 2185, 299 Stat. 71]
"""
REGISTER = "Section 102 of the Hive Act (97 U.S.C. 702) is amended"
LAW = """\
[199th Congress Public Law {number}]
Public Law 199-{number}
199th Congress

    Be it enacted by the Senate and House of Representatives of the
United States of America in Congress assembled,

SECTION 1. SHORT TITLE.

    This Act may be cited as the ``Drone Act''.

SEC. 2. DRONES.

    {text}

    Approved March 3, 2186.
"""


@pytest.fixture(scope="module")
def hives(tmp_path_factory, titles):
    folder = tmp_path_factory.mktemp("hives")
    earlier = LAW.format(number=10, text="A drone may rest until 2188.")
    files = {**titles, "usc97.txt": TITLE_97, "PLAW-199publ10.txt": earlier}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    lawgit.import_files([folder / name for name in files], folder / "law.git")
    with lawgit.Repository(folder / "law.git") as repo:
        yield repo


@pytest.fixture
def amend(hives, bill):
    return lambda *texts, **options: lawgit.apply(hives, bill(*texts), **options)


@pytest.fixture
def enact(hives, write):
    def apply(text, **options):
        law = write("PLAW-199publ20.txt", LAW.format(number=20, text=text))
        return lawgit.apply(hives, law, **options)

    return apply


def texts(result):
    assert [row.reason for row in result if row.status != "applied"] == []
    return {result.code.name(each): each.finish().text for each in result.code.amended()}


@pytest.mark.parametrize(
    ("written", "codified"),
    [
        ("under this Act", "under this chapter"),
        ("under this title", "under this subchapter"),
        ("under title II", "under subchapter II"),
        ("under section 201(a)", "under section 711(a) of this title"),
        ("under section 1 of title 99, United States Code", "under section 1 of title 99"),
        ("under section 102 of the Kite Act (98 U.S.C. 502)", "under section 502 of title 98"),
        ("under section 7 of the Internal Revenue Code of 1986", "under section 7 of title 26"),
        ("under section 201 and part C of the Wind Act", "under section 201 and part C of the Wind Act"),
        ("after the date of enactment of this subsection", "after March 3, 2186"),
        ("after the date of the enactment of the Drone Act", "after March 3, 2186"),
        ("after the date of enactment of the Hive Act", "after May 2, 2169"),
    ],
)  # fmt: skip
def test_new_words_are_put_as_the_codifiers_would(enact, written, codified):
    words = f"{REGISTER} by inserting “{written}” after “$9”."
    assert texts(enact(words))["97 USC 702"].endswith(f"$9 {codified}.")
    verbatim = enact(words, verbatim=True)
    assert texts(verbatim)["97 USC 702"].endswith(f"$9 {written}.")
    assert ("will probably reword" in "".join(verbatim[0].warnings)) == (written != codified)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("by striking “under this title”.", "list hives within"),
        ("by striking “title” the first place it appears and inserting “Act”.", "under this chapter"),
        ("by striking “after the date of enactment of this Act”.", "within 1 year."),
        ("by inserting “, or sooner” after “enactment of this Act”.", "2169, or sooner."),
        ("by striking “and 201” and inserting “and 111”.", "sections 701 and 706 of this title"),
        ("by striking “(a) The Warden” and inserting “(a) A keeper”.", "In general.—A keeper"),
        ("by striking subsection (b) and inserting the following:\n“(b) None.”.", "(b) Fees.—None."),
    ],
)  # fmt: skip
def test_an_acts_words_are_found_in_the_codes(amend, words, expected):
    assert expected in texts(amend(f"{REGISTER} {words}"))["97 USC 702"]


def test_verbatim_words_replace_only_what_the_bill_strikes(amend):
    words = f"{REGISTER} by striking “title” the first place it appears and inserting “Act”."
    assert "hives under this Act within" in texts(amend(words, verbatim=True))["97 USC 702"]


def test_a_bill_has_no_date_and_a_new_section_no_number(amend):
    result = amend(
        "The Hive Act is amended by inserting after section 102 the following:\n"
        "“SEC. 103. QUEENS.\n“A queen is a bee.”.",
        f"{REGISTER} by inserting “under section 103 after the date of enactment of this subsection” after “$9”.",
    )
    text = texts(result)["97 USC 702"]
    assert text.endswith("under section 103 after the date of enactment of this subsection.")
    assert "“section 103”" in result[1].warnings[0]


@pytest.mark.parametrize("cited", ["", " (97 U.S.C. 706 et seq.)"])
def test_a_subtitle_is_repealed_whole(amend, cited):
    result = amend(f"Subtitle B of title I of the Hive Act{cited} is repealed.")
    changes = [(row.section, row.status) for row in result.differences]
    assert changes == [("97 USC 706", "repealed"), ("97 USC 707", "repealed")]


def test_a_heading_above_its_section_is_its_heading(amend):
    result = amend(
        "Section 111 of the Hive Act is amended to read as follows:\n“flights\n“Sec. 111. (a) A swarm flies.\n“(b) It lands.”."
    )
    assert texts(result) == {"97 USC 706": "(a) A swarm flies.\n(b) It lands."}
    assert result.differences[0].heading == "flights"


def test_a_subtitle_is_restated_and_another_added(amend):
    result = amend(
        "Subtitle B of title I of the Hive Act is amended to read as follows:\n"
        "“Subtitle B—Swarms\n“SEC. 111. SWARMS.\n“A swarm under this Act is free.”.",
        "Title I of the Hive Act is amended by adding at the end the following:\n"
        "“Subtitle C—Queens\n“SEC. 121. QUEENS.\n“A queen is a bee.”.",
    )
    assert texts(result) == {
        "97 USC 706": "A swarm under this chapter is free.",
        "97 USC 707": "",
        "97 USC 707-new-121": "A queen is a bee.",
    }


@pytest.mark.parametrize(
    ("words", "name", "expected"),
    [
        (
            "Section 7(a) of Public Law 196-2 (97 U.S.C. 701 note) is amended by striking “keeper may use smoke until 2190” and inserting “keeper may not”.",
            "97 USC 701 note (PL196-2 § 7)",
            "(a) In General.—A keeper may not.\n(b) Term.—The term “smoke” means cool smoke.",
        ),
        (
            "Section 202 of the Wax Act (97 U.S.C. 701 note) is amended by striking “yellow” and inserting “white”.",
            "97 USC 701 note (PL196-3 § 202)",
            "A candle shall be white.",
        ),
        (
            "Section 202 of Public Law 196-3 is amended by striking “yellow” and inserting “white”.",
            "97 USC 701 note (PL196-3 § 202)",
            "A candle shall be white.",
        ),
        (
            "Section 2 of Public Law 199-10 is amended by striking “2188” and inserting “2199”.",
            "PL199-10 § 2",
            "A drone may rest until 2199.",
        ),
    ],
)  # fmt: skip
def test_notes_and_earlier_laws_get_a_redline(amend, words, name, expected):
    result = amend(words)
    assert texts(result) == {name: expected}
    assert [row.section for row in result.differences] == [name] == list(result[0].sections)
    assert bool(result[0].warnings) == name.startswith("PL")  # Only a note is kept up to date.
    assert b"SEC. " + name.split()[-1].rstrip(")").encode() in lawgit.comparative_print(
        result, "html"
    )


def test_another_laws_section_of_the_same_number_is_not_taken(amend):
    result = amend("Section 7 of Public Law 196-9 (97 U.S.C. 701 note) is repealed.")
    assert (result[0].status, result.differences) == ("outside", [])


@pytest.mark.parametrize(
    ("cited", "warning"),
    [
        ("97 U.S.C. 711", "the bill cites 97 USC 711, but section 102 is 97 USC 702"),
        ("99 U.S.C. 2", "the bill cites 99 USC 2, which is no part of the Hive Act"),
    ],
)
def test_a_citation_that_disagrees_with_the_act(amend, cited, warning):
    result = amend(
        f"Section 102 of the Hive Act ({cited}) is amended by striking “$9” and inserting “$8”."
    )
    assert (result[0].sections, result[0].warnings) == (("97 USC 702",), (warning,))
    assert not result.partial


def test_a_deemed_reference_is_reported(amend):
    (row,) = amend(
        "Any reference in any law to the Hive Act shall be deemed to be a reference to the Bee Act."
    )
    assert (row.action, row.status, row.target) == ("deem", "outside", "Hive Act")
    assert "Bee Act" in row.reason and "97 USC 701" in row.reason


def test_an_overtaken_instruction_names_the_law_and_applies_the_day_before(amend):
    words = f"{REGISTER} by striking “$5” and inserting “$6”."
    (row,) = result = amend(words)
    assert (row.status, row.overtaken_by) == ("failed", "PL199-8")
    assert "as of 2185-06-08" in row.reason and "--at 2185-06-08" in result.warnings[-1]
    assert texts(amend(words, at="2185-06-08"))["97 USC 702"].endswith("is $6.")


def test_only_words_that_were_once_there_are_overtaken(amend):
    assert amend(f"{REGISTER} by striking “$7”.")[0].overtaken_by is None
    assert (
        amend("Section 712 of title 97, United States Code, is repealed.")[0].overtaken_by
        == "PL199-8"
    )


TWO_DAYS = f"""(a) Fee.--{REGISTER} by striking ``$9'' and inserting ``$8''.
    (b) Jars.--Section 711 of title 97, United States Code, is amended by
striking ``pound'' and inserting ``ton''.
    (c) Date.--The amendment made by subsection (b) shall take effect 1
year after the date of enactment of this Act."""


@pytest.mark.parametrize(
    ("day", "statuses"),
    [
        ("2186-03-02", ["held", "held"]),
        ("March 2, 2187", ["applied", "held"]),
        ("2187-03-03", ["applied", "applied"]),
    ],
)
def test_what_is_not_in_force_is_held_back(enact, day, statuses):
    result = enact(TWO_DAYS, in_force=day)
    assert [row.status for row in result] == statuses
    assert [row.effective_date for row in result] == [None, "2187-03-03"]
    assert (len(result.differences), result.partial) == (statuses.count("applied"), False)


def test_a_rule_for_one_section_reaches_no_other(amend):
    result = amend(
        f"(a) Fee.--{REGISTER} by striking “$9” and inserting “$8”.\n"
        "(b) Date.--The amendments made by this is section shall take effect on May 1, 2190.",
        "Section 711 of title 97, United States Code, is amended by striking “a pound”.",
        "Section 706 of title 97, United States Code, is amended by striking “its”.",
        "The amendment made by section 3 shall take effect on May 2, 2190.",
    )
    assert [row.effective_date for row in result] == ["2190-05-01", None, "2190-05-02"]
