import datetime
import json

import pytest

import lawgit

LETTER = "Please keep the lamp at Gull Point burning for the crews who fish the outer shoals"


def dates(write, *written, **options):
    rows = "".join(f'Yes,"{text}"\n' for text in written)
    files = lawgit.CommentFiles(write("a.csv", f"Comment,Date Received\n{rows}"), **options)
    return [comment.date for comment in files], files.warnings


@pytest.mark.parametrize(
    "written",
    [
        *("2015-10-19", "2015/10/19", "20151019", "2015-10-19T04:00Z", "2015-10-19T23:30:00-04:00"),
        *("10/19/2015", "10/19/15 0:00", "19.10.2015", "10-19-2015 3:04:05 PM", "19-Oct-15"),
        *("October 19, 2015", "Oct. 19th, 2015 at 3:04 pm", "Mon, 19 Oct 2015 15:04:05 GMT"),
        *("Mon Oct 19 15:04:05 EDT 2015", "42296", "42296.625", "1445212800000"),
    ],
)
def test_spellings_of_a_date(write, written):
    assert dates(write, written) == (["2015-10-19"], [])


def test_the_order_of_day_and_month(write):
    assert dates(write, "3/4/2020", "3/14/2020")[0] == ["2020-03-04", "2020-03-14"]
    assert dates(write, "3/4/2020", "14/4/2020")[0] == ["2020-04-03", "2020-04-14"]
    assert dates(write, "3/4/2020", date_order="dmy") == (["2020-04-03"], [])
    for written in ["3/4/2020"], ["3/4/2020", "14/4/2020", "4/14/2020"]:
        found, (warning,) = dates(write, *written)
        assert set(found) == {None}
        assert "such as 3/4/2020. Give --date-order" in warning


def test_dates_that_cannot_be_read(cli, write):
    assert dates(write, "soon", "2020-02-30", "Oct 2015", "", "2020-02-03") == (
        [None] * 4 + ["2020-02-03"],
        ["dates left out as unreadable: 3, such as 'soon'"],
    )
    for content, advice in (
        ("text\nYes\n", "--date-column"),
        ("text,date\nYes,1/2/03\n", "--date-order"),
    ):
        result = cli("reuse", write("b.csv", content), "--timeline")
        assert result.code == 2 and advice in result.err


@pytest.fixture
def signed(write):
    rows = [
        f"{LETTER},2099-02-03,Ann,Ames,,1",
        f"{LETTER}!,2099-02-05,ANN,AMES,,1",
        f"{LETTER},2099-02-05,Anonymous,Anonymous,Harbor Guild,40",
        f"{LETTER},2099-02-09,Anonymous,Anonymous,,1",
        f"{LETTER},,Bo,Bell,,1",
        "No thanks,2099-02-01,Cy,Cole,,1",
    ]
    header = "Text Comment,Received Date,First Name,Last Name,Organization Name,Sent"
    return write("signed.csv", "\n".join([header, *rows]))


def test_dates_and_submitters_of_campaigns(cli, signed):
    ask = lambda view: cli("reuse", signed, "--count-column", "sent", view, "--json")  # noqa: E731
    assert [(row["date"], row["submitter"]) for row in ask("--comments").rows[2:5]] == [
        ("2099-02-05", "Harbor Guild"),
        ("2099-02-09", None),
        (None, "Bo Bell"),
    ]
    (campaign,) = ask("--campaigns").rows
    assert list(campaign.values())[-5:] == ["2099-02-03", "2099-02-09", "2099-02-05", 41, 3]
    result = ask("--timeline")
    assert [tuple(row.values()) for row in result.rows] == [
        (1, "2099-02-03", 1, 1, 1),
        (1, "2099-02-05", 41, 42, 2),
        (1, "2099-02-09", 1, 43, None),
        (None, "2099-02-01", 1, 1, 1),
    ]
    assert "comments with no date, left out of the counts by day: 1" in result.err


def test_chosen_columns(cli, write):
    path = write(
        "a.csv",
        "text,posted date,name,when,who\nYes,2099-01-01,X,2099-03-03,Ann\nNo,2099-01-01,X,,\n",
    )
    rows = cli(
        "reuse", path, "--date-column", "When", "--submitter-column", "who", "--comments", "--json"
    ).rows
    assert [(row["date"], row["submitter"]) for row in rows] == [
        ("2099-03-03", "Ann"),
        (None, None),
    ]
    assert "it has no column 'day'" in cli("reuse", path, "--date-column", "day").err


def test_submissions_from_python_are_still_three_values():
    sent = [
        lawgit.Submission(str(n), LETTER, date=datetime.date(2099, 2, 1 + n // 2)) for n in range(3)
    ]
    assert tuple(sent[0]) == ("0", LETTER, 1)
    docket = lawgit.Docket(sent)
    assert [day.comments for day in docket.timeline(1)] == [2, 1]
    with pytest.raises(lawgit.UnknownName, match="no campaign 2"):
        docket.timeline(2)


@pytest.mark.parametrize("key", ["filing", "filings"])
def test_pages_of_the_fcc(cli, write, fixtures, key):
    filings = json.loads((fixtures / "comments/ecfs-page.json").read_text())["filing"]
    pages = [write(f"{n}.json", json.dumps({key: filings[n:]})) for n in range(4)]
    result = cli("reuse", *pages, write("one.json", json.dumps(filings[0])), "--comments", "--json")
    assert [(r["id"], r["kind"], r["date"], r["submitter"]) for r in result.rows] == [
        ("1020300000001", "text", "2099-02-03", "Ann Ames"),
        ("1020300000002", "attachment", "2099-02-04", "Harbor Guild;Lantern League"),
    ]
    assert result.code == 0 and "repeats of an FCC id left out: 2" in result.err


def test_ids_that_a_spreadsheet_rounded(cli, write):
    path = write("a.csv", "id;text\n9.00006E+14;Yes\n9,00006E+14;No\nx7;Hm\nx7;Ah\n")
    result = cli("reuse", path, "--comments", "--json")
    assert [row["id"] for row in result.rows] == ["1", "2", "x7", "x7"]
    assert "replaced by row numbers: 2, such as 9.00006E+14" in result.err
    assert "ids that several comments share: 1, such as x7" in result.err
