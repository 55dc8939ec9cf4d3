import io
import json
import re
import sys
import zipfile

import pytest

from lawgit.authorship.bench import sitting
from lawgit.authorship.bylines import label_authors, leading_byline
from lawgit.authorship.reading import read_opinions
from lawgit.authorship.splitting import parts
from lawgit.errors import InputError


def summary(opinions):
    return [(o.signed, o.type, o.date, " ".join(o.text.split())) for o in opinions]


@pytest.fixture
def slip(fixtures):
    return (fixtures / "opinions/slip.txt").read_text()


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: text.replace("\n", "  \n").replace("JUSTICE ", "JUSTICE\xa0"),
        lambda text: text.replace("\f", ""),
        lambda text: text.replace("\f", "_x000c_"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("UNITED STATES\n", "UNITED STATES _________________\n"),
        lambda text: text.replace("UNITED STATES\n", "UNITED STATES____\n").replace("\f", ""),
        lambda text: re.sub(r"UNITED STATES\s+No\.", "UNITED STATES No.", text),
        lambda text: text.replace(
            "dissenting\n\nSUPREME COURT OF THE UNITED STATES",
            "dissenting SUPREME COURT OF THE UNITED STATES ____",
        ),
        lambda text: text.replace(
            "JUSTICE ROWAN delivered", "[*12]  JUSTICE ROWAN [***3] delivered"
        ),
        lambda text: text.replace(
            "Opinion of the Court\n\ncompany",
            "ROWAN , J., concurring\n  , J., concurring  in judgment\ncompany",
        ),
    ],
)
def test_a_slip_opinion_is_split_and_loses_all_but_its_prose(write, slip, saved):
    assert summary(read_opinions(write("slip.txt", saved(slip)))) == [
        (
            ("Rowan",),
            "majority",
            "2010-03-02",
            "The warden fined the company for flying a kite over the harbor without a pilot. We must "
            "decide whether a kite is a vessel. I The ordinance reaches every craft that is moored,1 "
            "and the company tied its string to a pier. II A A string is not a mooring. So says even "
            "JUSTICE QUILL, dissenting. B Nor does a kite float. It is so ordered.",
        ),
        (
            ("Quill", "Alder"),
            "mixed",
            "2010-03-02",
            "What sails is a vessel, and a kite sails. The ordinance asks no more.",
        ),
    ]


def test_a_pdf_reads_as_its_text_does(tmp_path, fixtures, slip):
    import matplotlib
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(tmp_path / "slip.pdf") as pdf:
        for page in slip.replace("\xad", "-").split("\f"):
            figure = Figure(figsize=(8, 11))
            figure.text(0.1, 0.9, page, va="top")
            pdf.savefig(figure)
    expected = summary(read_opinions(fixtures / "opinions/slip.txt"))
    assert summary(read_opinions(tmp_path / "slip.pdf")) == expected


@pytest.mark.parametrize(
    ("byline", "signed", "kind"),
    [
        (
            "QUILL, Circuit Judge, respecting the denial of rehearing en banc:",
            ("Quill",),
            "statement",
        ),
        ("QUILL, Circuit Judge, statement regarding the order:", ("Quill",), "statement"),
        ("Quill, Senior Circuit Judge, specially concurring:", ("Quill",), "concurrence"),
        ("QUILL, District Judge, sitting by designation, dissenting.", ("Quill",), "dissent"),
        ("R. QUILL, Circuit Judge, dubitante:", ("R. Quill",), "concurrence"),
        ("MARY A. QUILL, Circuit Judge, dissenting:", ("Mary A. Quill",), "dissent"),
        ("QUILL, JR., Circuit Judge, dissenting:", ("Quill",), "dissent"),
        ("QUILL and ALDER, Circuit Judges, dissenting:", ("Quill", "Alder"), "dissent"),
        ("QUILL, ALDER, and BIRCH, JJ., concurring.", ("Quill", "Alder", "Birch"), "concurrence"),
        (
            "QUILL, Circuit Judge, with whom ALDER and M. BIRCH, Circuit Judges,\njoin, dissenting "
            "from the denial of rehearing en banc:",
            ("Quill",),
            "dissent",
        ),
    ],
)
def test_separate_writings_in_other_courts(write, byline, signed, kind):
    text = (
        "Before ROWAN, QUILL and\nALDER, Circuit Judges.\n\nROWAN, Chief Judge, concurring:\n"
        f"The ferry crossed.\n\n{byline}\nThe punt sank."
    )
    record = {"id": 6, "type": "010combined", "author_str": "", "plain_text": text}
    assert summary(read_opinions(write("6.json", json.dumps(record)))) == [
        (("Rowan",), "concurrence", None, "The ferry crossed."),
        (signed, kind, None, "The punt sank."),
    ]


@pytest.mark.parametrize(("label", "first"), [("Birch", ("Birch",)), ("Quill", ())])
def test_a_row_that_runs_on_into_the_next_slip_opinion(write, label, first):
    text = "The kite flew. " * 60 + "\n\fSUPREME COURT OF THE UNITED STATES\nNo. 99–101\n\n"
    row = {"author": label, "text": f"{text}JUSTICE QUILL, dissenting.\nIt sails."}
    opinions = read_opinions(write("t.jsonl", json.dumps(row)))
    assert [(o.signed, len(o.text.split())) for o in opinions] == [(first, 180), (("Quill",), 2)]


def test_opinions_under_one_banner(write):
    text = "SUPREME COURT OF THE UNITED STATES\n\nPER CURIAM.\nIt floats.\nJUSTICE QUILL, dissenting.\nNo."
    assert [o.text for o in read_opinions(write("u.txt", text))] == ["It floats.", "No."]


@pytest.mark.parametrize(
    ("ending", "kept"),
    [
        ("MR. JUSTICE QUILL and MR. JUSTICE ALDER dissent. They think that it sails.", False),
        ("THE CHIEF JUSTICE would deny the application.", False),
        ("JUSTICE QUILL concurs in the judgment.", False),
        ("JUSTICE QUILL dissents because it sails, but it does not.", True),
        (
            "\fCite as: 999 U. S. ____ (2010) 2\nPer Curiam\nAPPENDIXES\nA\n99 U. S. C. §1:\nKites.",
            False,
        ),
        ("\fCite as: 999 U. S. ____ (2010) 2\nPer Curiam\nSee\n99 U. S. C. §1.", True),
    ],
)
def test_what_follows_an_opinion(write, ending, kept):
    (opinion,) = read_opinions(write("u.txt", f"PER CURIAM.\nIt floats.\n{ending}"))
    assert (opinion.text != "It floats.") == kept
    assert opinion.text.endswith(ending[-12:] if kept else "floats.")


def test_parts(fixtures):
    found = dict(parts(read_opinions(fixtures / "opinions/slip.txt")[0].text))
    assert list(found) == ["intro", "I", "II", "II-A", "II-B"]
    assert found["II-B"].split()[:5] == ["Nor", "does", "a", "kite", "float."]


@pytest.mark.parametrize(
    ("name", "date"), [("courtlistener.json", "1942-05-04"), ("caselaw-access.json", "1901-05-04")]
)
def test_databases(fixtures, write, name, date):
    expected = [
        (("Rowan",), "majority", date, "A kite is no vessel."),
        (("Quill",), "dissent", date, "It sails."),
    ]
    record = json.loads((fixtures / "opinions" / name).read_text())
    assert summary(read_opinions(fixtures / "opinions" / name)) == expected
    assert summary(read_opinions(write("page.json", json.dumps({"results": [record]})))) == expected
    assert (
        summary(read_opinions(write("bulk.jsonl", f"{json.dumps(record)}\n" * 2))) == expected * 2
    )


@pytest.mark.parametrize(
    ("byline", "authors", "kind"),
    [
        ("PER CURIAM.", (), "per_curiam"),
        ("Justice O’Connor delivered the opinion of the Court.", ("O'Connor",), "majority"),
        ("CHIEF JUSTICE ROWAN announced the judgment of the Court.", ("Rowan",), "plurality"),
        ("JUSTICE ROWAN, with whom JUSTICE QUILL\njoins, concurring.", ("Rowan",), "concurrence"),
        ("JUSTICE ROWAN, dissenting in part.", ("Rowan",), "dissent"),
        ("Statement of JUSTICE ROWAN respecting the denial.", ("Rowan",), "statement"),
        ("ROWAN, Circuit Judge:", ("Rowan",), None),
        ("ROWAN, C. J., dissenting.", ("Rowan",), "dissent"),
    ],
)
def test_bylines(byline, authors, kind):
    assert leading_byline(f"{byline} The kite flew.") == (0, len(byline), authors, kind)


@pytest.mark.parametrize(
    "label", ["scalia", "SCALIA, J.", "Justice Scalia", " Mr. Justice SCALIA."]
)
def test_one_name_in_many_spellings(label):
    assert label_authors(label) == ("Scalia",)


def test_the_bench():
    assert sitting("2010-03-02", "2010-03-02") == sorted(
        "Roberts Stevens Scalia Kennedy Thomas Ginsburg Breyer Alito Sotomayor".split()
    )
    assert max(len(sitting(f"{year}-04-02", f"{year}-04-02")) for year in range(1870, 2026)) == 9


@pytest.mark.parametrize(
    "dates",
    [
        ("2012-06-28", "2012-06-01"),
        ("6/28/2012", "6/1/2012"),
        ("28.06.2012", "01.06.2012"),
        ("28-Jun-12", "1-Jun-12"),
        ("June 28, 2012", "JUNE 1, 2012"),
    ],
)
def test_a_table_and_its_dates(write, dates):
    path = write(
        "t.csv", "Justice;Decided;Opinion\nrowan;{};One.\nPer Curiam;{};Two.".format(*dates)
    )
    assert summary(read_opinions(path)) == [
        (("Rowan",), None, "2012-06-28", "One."),
        ((), "per_curiam", "2012-06-01", "Two."),
    ]


def test_an_ambiguous_date_is_refused(write):
    with pytest.raises(InputError, match="'1/6/2012' on line 2"):
        read_opinions(write("t.csv", "date,text\n1/6/2012,One."))


@pytest.mark.parametrize(
    "content", ["author,text\nRowan,One.\n", '{"author": "Rowan", "text": "One."}']
)
def test_a_table_from_stdin_or_saved_as_txt(monkeypatch, write, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    for path in ("-", write("table.txt", content)):
        assert summary(read_opinions(path)) == [(("Rowan",), None, None, "One.")]


def test_folders_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("Rowan/1.txt", "A caf\xe9 is no vessel.".encode("latin-1"))
    (opinion,) = read_opinions(tmp_path / "all.zip")
    assert (opinion.folder, opinion.text) == ("Rowan", "A café is no vessel.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.4 cut short", "a.pdf: the PDF is damaged"),
        ("a.json", "{", "a.json: it is not valid JSON"),
        ("a.json", "[" * 100_000, "a.json: it is not valid JSON"),
        ("a.json", '{"casebody": 3}', "a.json: it lacks the opinions"),
        ("a.json", "[1]", "not a JSON object"),
        ("a.txt", "JUSTICE ROWAN, dissenting.\n", "a.txt: the text is empty"),
        ("a.docx", b"\x00\x01\x02", "neither a PDF nor text"),
    ],
)
def test_bad_files(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_opinions(write(name, content))


@pytest.mark.corpus
def test_the_real_slip_pdf(corpus):
    opinions = read_opinions(corpus / "texts/scotus-raw/slip-pdf/11-393c3a2.pdf")
    joint = ("Scalia", "Kennedy", "Thomas", "Alito")
    assert [o.signed for o in opinions] == [("Roberts",), ("Ginsburg",), joint, ("Thomas",)]
    assert not any(head in o.text for o in opinions for head in ("Cite as:", "Opinion of", "——"))
    names = [name for name, _ in parts(opinions[2].text) if "-" not in name]
    assert names == ["intro", "I", "II", "III", "IV", "V"]
