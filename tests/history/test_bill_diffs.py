import pytest
from invented import BECAME_LAW, bill_text, bill_xml, billstatus

import lawgit


def numbered(number, text, heading=""):
    header = f"<header>{heading}</header>" if heading else ""
    return f"<section><enum>{number}.</enum>{header}<text>{text}</text></section>"


def account(text, *captions):
    heads = "".join(
        f"<appropriations-small><header>{caption}</header></appropriations-small>"
        for caption in captions[:-1]
    )
    return f"{heads}<appropriations-small><header>{captions[-1]}</header><text>{text}</text></appropriations-small>"


def level(kind, number, heading, *parts):
    return f"<{kind}><enum>{number}</enum><header>{heading}</header>{''.join(parts)}</{kind}>"


def division(letter, service, dollars, year=2188):
    return level(
        "division",
        letter,
        f"{service} Appropriations Act, {year}",
        level(
            "title",
            "I",
            "Offices",
            account(f"For necessary expenses, ${dollars},000.", "Office of inspector general"),
        ),
        level(
            "title",
            "II",
            "General provisions",
            numbered(201, f"Not over ${dollars} of these funds may be spent on flags."),
        ),
    )


def xml(*parts):
    return bill_xml(f"<legis-body>{''.join(parts)}</legis-body>")


@pytest.fixture
def diff(write):
    def between(old, new):
        files = write("BILLS-200hr7ih.xml", xml(*old)), write("BILLS-200hr7eh.xml", xml(*new))
        return lawgit.diff_files(*files)

    return between


def brief(rows):
    return [(row.name, row.old_path or row.status, *row.amounts) for row in rows]


INSPECTOR = "office-of-inspector-general"


def test_a_division_is_known_by_its_heading_and_not_its_letter(diff):
    rows = diff(
        [division("A", "Weir", 1), division("B", "Lock", 2)],
        [division("A", "Marsh", 1), division("B", "Weir", 3, 2189), division("C", "Lock", 4, 2189)],
    )
    assert brief(rows) == [
        (f"A/{INSPECTOR}", "added"),
        ("A/201", "added"),
        (f"B/{INSPECTOR}", f"A/{INSPECTOR}", "$1,000 -> $3,000"),
        ("B/201", "A/201", "$1 -> $3"),
        (f"C/{INSPECTOR}", f"B/{INSPECTOR}", "$2,000 -> $4,000"),
        ("C/201", "B/201", "$2 -> $4"),
    ]


def test_a_division_that_replaces_another_is_not_that_one(diff):
    rows = diff(
        [division("A", "Weir", 1), division("B", "Lock", 2)],
        [division("A", "Weir", 1), division("B", "Marsh", 2)],
    )
    assert sorted(row.status for row in rows) == ["added", "added", "removed", "removed"]


OWN_WORDS = "For mending the sluice gates that winter ice has cracked along the northern towpath, and for tarring their hinges, ${}."


def test_a_renamed_division_is_known_by_its_words(diff):
    def act(letter, name, dollars):
        return level(
            "division",
            letter,
            name,
            numbered(101, OWN_WORDS.format(dollars)),
            numbered(102, f"Up to ${dollars} is for flags."),
        )

    rows = diff(
        [act("A", "Winter Repairs", 1)], [division("A", "Weir", 5), act("B", "Sluice Act", 2)]
    )
    assert brief(rows)[2:] == [("101", "A/101", "$1 -> $2"), ("102", "A/102", "$1 -> $2")]


def test_a_bill_is_paired_with_the_division_that_it_became(diff):
    def titles(text, dollars):
        flags = numbered(201, f"Not over ${dollars} of these funds may be spent on flags.")
        return level("title", "I", "Works", account(text, "Works")), level(
            "title", "II", "General provisions", flags
        )

    rows = diff(
        titles(OWN_WORDS.format(1), 1),
        [
            division("A", "Weir", 5),
            level("division", "B", "Sluices", *titles(OWN_WORDS.format(2), 3)),
        ],
    )
    assert [(row.name, row.amounts) for row in rows if row.status != "added"] == [
        ("works", ("$1 -> $2",)),
        ("B/201", ("$1 -> $3",)),
    ]


def agency(name, salaries, building):
    return account(
        f"For necessary expenses, ${salaries}.", name, "Salaries and expenses"
    ) + account(f"For buildings, ${building}.", "Construction")


def test_an_account_is_known_by_the_agency_above_it(diff):
    rows = diff(
        [agency("Weir Service", 1, 2), agency("Lock Service", 3, 4)],
        [agency("Marsh Service", 1, 2), agency("Lock Service", 3, 7), agency("Weir Service", 5, 2)],
    )
    assert [(r.account, r.old, r.new, r.change) for r in lawgit.amount_changes(rows)] == [
        ("Marsh Service / Salaries and expenses", None, 1, 1),
        ("Marsh Service / Construction", None, 2, 2),
        ("Lock Service / Construction", 4, 7, 3),
        ("Weir Service / Salaries and expenses", 1, 5, 4),
    ]


def test_sister_accounts_are_not_each_other(diff):
    text = "For an additional amount for barges, ${}, to remain available until expended."
    rows = diff(
        [account(text.format(1), "Procurement, Canals"), numbered(1, "Rest.")],
        [account(text.format(2), "Procurement, Rivers"), numbered(1, "Rest.")],
    )
    assert sorted(row.status for row in rows) == ["added", "removed"]


def test_an_aside_in_a_caption_moves_nothing(diff):
    text = "For rope, ${}."
    rows = diff(
        [account(text.format(1), "Rope")],
        [account(text.format(2), "Rope", "(including transfer of funds)")],
    )
    assert brief(rows) == [("rope", "changed", "$1 -> $2")]


BANS = "None of the funds made available by this Act may be used to {}."
SKATES, NETS, DRAINS = "buy skates for wardens", "sell nets in any market abroad", "drain a pond"


def test_a_number_does_not_make_two_riders_one(diff):
    rows = diff(
        [numbered(501, BANS.format(SKATES)), numbered(502, BANS.format(DRAINS))],
        [numbered(501, BANS.format(NETS)), numbered(502, BANS.format(f"{SKATES} or keepers"))],
    )
    assert brief(rows) == [("501", "added"), ("502", "501"), ("502", "removed")]


@pytest.fixture
def omnibus(load):
    old = xml(division("A", "Weir", 1), division("B", "Lock", 2))
    new = xml(division("A", "Marsh", 9), division("B", "Weir", 1), division("C", "Lock", 4))
    return load({"BILLS-200hr7ih.xml": old, "BILLS-200hr7eh.xml": new})


def test_one_section_is_followed_to_its_new_place(omnibus):
    rows = lawgit.diff(omnibus, "ih", "eh", "200hr7/C/201")
    assert brief(rows) == [("200hr7/C/201", "B/201", "$2 -> $4")]
    with pytest.raises(lawgit.UnknownName, match="no section 999"):
        lawgit.diff(omnibus, "ih", "eh", "200hr7/999")


def test_amounts_on_the_command_line(omnibus, repo_path, cli):
    result = cli("-C", repo_path, "diff", "ih..eh", "200hr7", "--amounts", "--json")
    assert result.code == 0
    assert result.rows[2]["under"] == ["Lock Appropriations Act, 2188", "Offices"]
    assert {k: result.rows[2][k] for k in ("account", "purpose", "old", "new", "change")} == {
        "account": "Offices / Office of inspector general",
        "purpose": "For necessary expenses",
        "old": 2000,
        "new": 4000,
        "change": 2000,
    }
    assert (
        "200hr7/C/201 (moved from B/201; $2 -> $4)"
        in cli("-C", repo_path, "diff", "ih..eh", "200hr7").out
    )
    assert cli("-C", repo_path, "diff", "ih..eh", "200hr7", "--amounts", "--stat").code == 2


def law(*texts):
    sections = "".join(f"SEC. {n}. PONDS.\n\n    {text}\n\n" for n, text in enumerate(texts, 1))
    return f"<html><pre>Public Law 200-3\nBe it enacted by all assembled,\n\n{sections}    Approved May 2, 2187.\n</pre></html>"


ENROLLED = (
    "Strike “Thin ice” from the keepers sign in section 4a1, and pay $1.5 to owners, lessees."
)
RESET = (
    "Strike ``Thin Ice'' from the keeper's sign in section 4a-1, and pay $1.5 to owners, lessees."
)


def test_typography_is_told_from_a_change(load, repo_path, cli):
    changed = RESET.replace("1.5", "15"), RESET.replace("owners,", "owners"), f"Never s{RESET[1:]}"
    enrolled = xml(*(numbered(n, ENROLLED, "Ponds") for n in range(1, 5)))
    files = {"BILLS-200hr7enr.xml": enrolled, "status.xml": billstatus("enr", more=BECAME_LAW)}
    rows = lawgit.diff(load({**files, "law.htm": law(RESET, *changed)}), "enr", "law", "200hr7")
    assert [(row.section, row.typographic, row.editorial) for row in rows] == [
        ("1", True, True),
        *((number, False, False) for number in "234"),
    ]
    assert "in 1 section only" in rows.warnings[0] and "in 3 sections more" in rows.warnings[1]
    result = cli("-C", repo_path, "diff", "enr..law", "200hr7/1", "--exit-code")
    assert result.code == 0 and "(changed; typography only)" in result.out


def test_between_two_versions_in_one_format_letter_case_is_a_change(diff):
    (row,) = diff([numbered(1, "Ask the state.")], [numbered(1, "Ask the State.")])
    assert not row.typographic


@pytest.mark.parametrize(("first", "second", "expected"), [(5, 7, True), (7, 5, False)])
def test_a_tables_cells_may_wrap_but_its_sums_stay_in_their_rows(write, first, second, expected):
    cells = (("Heron Point Ferry Landing", 5), ("Otter Lock", 7))
    rows = "".join(f"<row><entry>{name}</entry><entry>${n}</entry></row>" for name, n in cells)
    table = f"<section><enum>1.</enum><header>Works</header><text>Build these:</text><table><tgroup><tbody>{rows}</tbody></tgroup></table></section>"
    rule = "-" * 60
    printed = bill_text(
        f"SEC. 1. WORKS.\n\n    Build these:\n\n{rule}\nHeron Point Ferry.........          ${first}\n Landing.\n"
        f"Otter Lock................          ${second}\n{rule}\n"
    )
    files = write("BILLS-200hr7ih.txt", printed), write("BILLS-200hr7ih.xml", xml(table))
    assert [row.typographic for row in lawgit.diff_files(*files)] == [expected]


def test_a_division_runs_on_into_the_next_body(load):
    first = level("division", "A", "Weirs", level("title", "I", "Gates", numbered(101, "Open.")))
    body = f"<legis-body>{first}</legis-body><legis-body>{level('title', 'II', 'Keys', numbered(201, 'Shut.'))}</legis-body>"
    repo = load({"BILLS-200hr7ih.xml": bill_xml(body)})
    assert [row.text for row in lawgit.show(repo, "200hr7/A/201")] == ["Shut."]


def test_the_first_words_of_a_resolution_are_no_caption(load):
    text = bill_text("").replace(
        "assembled,\n", f"assembled,\n{'That the Thawing':^72}\n    Act is repealed.\n"
    )
    (row,) = lawgit.show(load({"BILLS-200hr7ih.txt": text}), "200hr7")
    assert (row.heading, row.text.split()) == ("", "That the Thawing Act is repealed.".split())
