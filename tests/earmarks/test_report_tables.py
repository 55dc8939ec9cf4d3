import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lawgit.earmarks.amounts import parse_figure, stated_unit
from lawgit.earmarks.candidates import read_listings
from lawgit.earmarks.documents import Document
from lawgit.earmarks.tables import find_tables

RULE = "-" * 64
TRAP = f"""\
                     [Dollars in thousands]
{RULE}
  Account           Project             Amount    Requestor(s)
{RULE}
Harbors......  Pier 9 Repair, Elm        $1,250  Ames, Van Dorn,
                Bay.                              Oke
Parks........  Fern Trail...........          0  Ames/Oke
      Total..  .....................      1,250
"""


@pytest.fixture
def table(write):
    def only_table(text):
        (found,) = find_tables(write("report.txt", text))
        return found

    return only_table


def test_wrapped_cells_stay_in_their_row_and_zero_is_an_amount(cli, write):
    rows = cli("earmarks", write("r.txt", TRAP), "--json").rows
    assert [(r["description"], r["amount"], r["sponsors"], r["amount_doubtful"]) for r in rows] == [
        ("Pier 9 Repair, Elm Bay", 1_250_000, ["Ames", "Van Dorn", "Oke"], False),
        ("Fern Trail", 0, ["Ames", "Oke"], False),
    ]


def test_a_missing_unit_is_unstated_and_its_amounts_doubtful(cli, write, table):
    text = TRAP.split("\n", 1)[1]
    assert table(text).unit == "unstated"
    result = cli("earmarks", write("r.txt", text), "--json")
    assert [(r["amount"], r["amount_doubtful"]) for r in result.rows] == [(1250, True), (0, True)]
    assert "unstated" in result.err


def test_an_implausible_unit_is_overruled_and_flagged(table):
    found = table(TRAP.replace(" $1,250", "845,000"))
    assert (found.unit, found.unit_doubtful) == ("dollars", True)


@pytest.mark.parametrize("command", ["tables", "earmarks"])
@pytest.mark.parametrize(
    "mark", ["[GRAPHIC(S) NOT AVAILABLE IN TIFF FORMAT]", "[GRAPHIC] [TIFF OMITTED] T1.001"]
)
def test_an_image_is_unreadable_and_not_empty(cli, write, command, mark):
    result = cli(command, write("r.txt", f"The projects follow:\n\n{mark}\n"))
    assert result.code == 3 and "1 unreadable" in result.err and "line 3" in result.err


def test_large_projects_may_be_in_thousands(table):
    found = table(TRAP.replace(" $1,250", " 83,000"))
    assert (found.unit, found.unit_doubtful) == ("thousands", False)


def test_a_request_without_money_is_still_declared(cli, write):
    text = f"{RULE}\nAgency    Project               Requestor(s)\n{RULE}\n"
    text += f"Parks...  Study of Elm Bay....  Ames\n{RULE}\n"
    (row,) = cli("earmarks", write("r.txt", text), "--json").rows
    assert (row["amount"], row["sponsors"]) == (None, ["Ames"])


def test_totals_are_checked(table):
    assert table(TRAP).adds_up is True
    assert table(TRAP.replace("      1,250", "      1,300")).adds_up is False


def test_a_spanning_header_and_figures_in_brackets(fixtures):
    last = find_tables(fixtures / "earmarks/CRPT-118srpt900.htm")[-1]
    assert last.header == ["Item", "Committee", "Compared with 2024", "Compared with Estimate"]
    assert last.rows[1] == ["(By transfer)", "(1,000)", "", ""]
    assert (last.unit, last.adds_up) == ("thousands", True)


def test_a_dotted_list_has_its_amount_on_the_last_line(fixtures):
    first = find_tables(fixtures / "earmarks/conference.txt")[0]
    assert (first.header, first.adds_up, len(first.rows)) == (["Project", "Amount"], True, 8)
    assert first.rows[1][0].endswith(
        "restore its wharf and to build a covered waiting room for passengers"
    )
    assert first.rows[2:4] == [["Lake Wick, MN:", ""], ["North landing", "100,000"]]


def test_rules_between_rows_and_a_page_break_do_not_end_a_table(table):
    found = table(f"""{RULE}
 No.   State            Project                        Amount
{RULE}
   1 Maine      Heron Island ferry slip and            $300,000
                 ramp.
{RULE}
   2 Ohio       Wick buses.........................      50,000

[[Page 112 STAT. 9]]

   3 Utah       Salt flat shelter..................      75,000
{RULE}
""")
    assert found.header == ["No.", "State", "Project", "Amount"]
    assert found.rows[0] == ["1", "Maine", "Heron Island ferry slip and ramp", "$300,000"]
    assert len(found.rows) == 3


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"<html><body><pre>{text}</pre></body></html>",
    ],
)
def test_however_it_was_saved(table, saved):
    assert table(saved(TRAP)).rows == table(TRAP).rows


def test_a_control_byte_is_no_line_end(table):
    assert table("A note\x1e here.\n\n" + TRAP).first_line == 4


@pytest.mark.parametrize(
    "cell, figure",
    [
        ("(1,000)", (1000, True)),
        ("-$41,280", (-41280, False)),
        ("\\1\\ 5.5", (5.5, False)),
        ("9 A", None),
    ],
)
def test_figures(cell, figure):
    assert parse_figure(cell) == figure


@pytest.mark.parametrize(
    "caption", ["[In thousands]", "[$ in 000's]", "($'s in 000's)", "Program ($000)"]
)
def test_captions(caption):
    assert stated_unit(caption) == "thousands"


def test_a_bill_in_the_repository(cli, load, repo_path, fixtures):
    rows = [("Project", "Amount"), ("Pier, Bath, ME", "$500,000"), ("Dock, Erie, PA", "$70,000")]
    cells = "".join(f"<row><entry>{a}</entry><entry>{b}</entry></row>" for a, b in rows)
    xml = (fixtures / "BILLS-200hr9ih.xml").read_text()
    xml = xml.replace(
        "</section>", f"<table><tgroup><tbody>{cells}</tbody></tgroup></table></section>", 1
    )
    load({"BILLS-200hr9ih.xml": xml})
    found = cli("tables", "200hr9", "-C", repo_path, "--json").rows[0]
    assert [found["header"], *found["rows"]] == list(map(list, rows))
    candidates = cli("earmarks", "200hr9", "-C", repo_path, "--all", "--json").rows
    assert [(r["state"], r["amount"]) for r in candidates[:2]] == [("ME", 500_000), ("PA", 70_000)]


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *TRAP.split("\n"),
                "   ====",
                "a....1",
                "1. $5 x;",
                "......",
                "  7  8",
                "   9 A  B",
                "\x1e  x",
                "Total....  ²",
            ]
        ),
        max_size=14,
    )
)
def test_any_jumble_of_lines_is_read_without_a_crash(lines):
    for listing in read_listings(Document("jumble", lines)):
        assert all(0 <= row.line < len(lines) for row in listing.candidates)


def write_pdf(path, pages, family, angle=0):
    """Pages of (x, y, text), in points from the top left. A text of None draws a rule."""
    import matplotlib
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

    def place(x, y):
        return (y / 720, x / 720) if angle else (x / 720, 1 - y / 720)

    with (
        matplotlib.rc_context({"pdf.fonttype": 42, "text.parse_math": False}),
        PdfPages(path) as pdf,
    ):
        for page in pages:
            figure = Figure((10, 10))
            for x, y, text in page:
                if text is None:
                    figure.add_artist(
                        Line2D(*zip(place(x, y), place(600, y), strict=True), linewidth=0.5)
                    )
                else:
                    figure.text(
                        *place(x, y),
                        text,
                        family=family,
                        size=8,
                        rotation=angle,
                        rotation_mode="anchor",
                    )
            pdf.savefig(figure)
    return path


def test_a_printed_report_reads_like_its_text(tmp_path, table):
    lines = TRAP.split("\n")
    pages = [
        [(40, 40 + 10 * n, line) for n, line in enumerate(part)] for part in (lines[:5], lines[5:])
    ]
    (found,) = find_tables(write_pdf(tmp_path / "r.pdf", pages, "monospace"))
    assert (found.rows, found.unit, found.page) == (table(TRAP).rows, "thousands", 1)


@pytest.mark.parametrize("angle", [0, 90])
def test_a_typeset_table(tmp_path, angle):
    page = [
        (40, 50, None),
        (80, 62, "Project"),
        (300, 62, "Amount"),
        (400, 62, "Requestor(s)"),
        (40, 68, None),
    ]
    page += [
        (40, 80, "Pier 9 repair at the mill in"),
        (295, 80, "1,250,000"),
        (400, 80, "Ames, Van Dorn"),
    ]
    page += [
        (46, 90, "Bath, ME"),
        (40, 100, "Wide Meadow Trail"),
        (303, 100, "400,000"),
        (400, 100, "Oke"),
        (40, 106, None),
    ]
    (found,) = find_tables(write_pdf(tmp_path / "r.pdf", [page], "serif", angle))
    assert found.header == ["Project", "Amount", "Requestor(s)"]
    assert found.rows == [
        ["Pier 9 repair at the mill in Bath, ME", "1,250,000", "Ames, Van Dorn"],
        ["Wide Meadow Trail", "400,000", "Oke"],
    ]


def test_a_scan_without_text(cli, tmp_path):
    result = cli("earmarks", write_pdf(tmp_path / "scan.pdf", [[]], "serif"))
    assert result.code == 2 and "scan with no text" in result.err


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "no text"),
        (b"%PDF-1.4 cut", "damaged"),
        (b"<?xml version='1.0'?><bill/>", "lawgit import"),
        (b"<html><p>Not found", "web page"),
    ],
)
def test_bad_files_are_named(cli, write, fixtures, content, message):
    bad = write("bad.htm", content)
    result = cli("tables", bad)
    assert result.code == 2 and message in result.err and "bad.htm" in result.err
    assert cli("tables", bad, fixtures / "earmarks/conference.txt").code == 3


def test_a_missing_report_says_how_to_fetch_it(cli):
    assert "lawgit fetch CRPT-118srpt207" in cli("earmarks", "CRPT-118srpt207.htm").err
