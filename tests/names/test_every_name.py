"""Every form of name, against every command that takes names."""

import re
import shlex

import pytest
import typer

from lawgit.cli.main import build_app

# What is named, with its kind and the other ways to name it.
NAMES = {
    "95usc102": ("section", [
        "95 USC 102", "95 U.S.C. § 102", "title95/102",
        "section 102 of title 95, United States Code", "section 4 of the River Safety Act",
        "River Safety Act § 4", "river safety act sec. 4", "RSA 4",
        "section 4 of the River Safety Act (95 U.S.C. 102)",
        "section 4 of the Act of May 2, 1935, ch. 7",
    ]),
    "95usc102(b)": ("section", [
        "95 U.S.C. 102(b)", "RSA 4(b)", "subsection (b) of section 4 of the River Safety Act",
    ]),
    "title95": ("title", ["95", "Title 95", "95 U.S.C.", "title 95, United States Code"]),
    "title95/ch1": ("group", [
        "95 USC chapter 1", "95 U.S.C. ch. 1", "chapter 1 of title 95, United States Code",
        "95 U.S.C. 101 et seq.",
    ]),
    "title95/ch1/subchII": ("group", ["subchapter II of chapter 1 of title 95"]),
    "95 USC 101 to 111": ("group", ["95usc101-111", "sections 101 through 111 of title 95"]),
    "River Safety Act as amended": ("act", ["RSA, as amended", "the river safety act (as amended)"]),
    "title II of the River Safety Act": ("group", ["RSA title II"]),
    "PL200-3": ("law", [
        "Pub. L. 200–3", "Public Law No. 200-3", "Pond Improvement Act", "301 Stat. 41",
    ]),
    "PL195-6": ("credited law", ["Reed Sorting Act", "291 Stat. 22"]),
    "200hr7": ("bill", ["H.R. 7", "hr7", "H.R. 7 (200th)", "H.R. 7, 200th Congress"]),
    "200hr7/2": ("bill section", ["H.R. 7/2", "section 2 of H.R. 7"]),
    "99cfr10.2(a)": ("regulation", [
        "99 C.F.R. § 10.2(a)", "99 cfr 10.2 (a)", "99 CFR section 10.2(a)",
        "section 10.2(a) of title 99, Code of Federal Regulations",
    ]),
    "99 CFR part 10": ("regulations", ["99cfr10", "99 C.F.R. pt. 10", "part 10 of 99 CFR"]),
    "99 CFR": ("regulations", ["99cfr", "Title 99, C.F.R."]),
    "99 CFR chapter I": ("regulations", ["99 CFR ch. i"]),
    "99 CFR 10.1 to 10.2": ("regulations", ["99 CFR §§ 10.1–10.2"]),
}  # fmt: skip
GROUPS = {"title", "group", "act"}
CODE = GROUPS | {"section"}
BILLS = {"law", "bill", "bill section"}
CFR = {"regulation", "regulations"}
EVERYTHING = CODE | BILLS | CFR | {"credited law"}
# The kinds that each command answers for. It refuses the others, however they are named.
COMMANDS = {
    "show {}": CFR | CODE | BILLS,
    "log {}": CFR | CODE | BILLS - {"bill section"},
    "diff 199-12..200-3 {}": CODE | {"credited law"},
    "diff ih..enr {}": BILLS,
    "blame {}": CFR | {"section", "group"},
    "show {} --at 2186-01-01": CFR | CODE | BILLS,
    "log {} --by-law": CFR | CODE | {"credited law"},
    "diff 2183-01-01..2187-12-31 {}": CODE | {"credited law"},
    "changes {}": {"law", "credited law", "bill"},
    "changes PL200-3 {}": CODE | {"credited law"},
    "grep shall {}": CFR | CODE | BILLS,
    "complexity {}": CFR | CODE | BILLS,
    "define pond {}": CFR | CODE | {"credited law"},
    "measures {}": CFR | CODE,
    "size {}": GROUPS | {"regulations"},
    "terms otter --title {}": GROUPS | {"regulations"},
    "refs {}": CFR | CODE | BILLS,
    "refs --broken {}": CFR | CODE | BILLS,
    "diff 2186-01-01..2187-12-31 {}": CODE | CFR | {"credited law"},
    "authority {}": EVERYTHING - {"bill section"},
    "impact {}": EVERYTHING,
    "core {}": EVERYTHING - {"section", "regulation"},
    "pagerank {}": EVERYTHING - {"section", "regulation"},
    "similar {}": BILLS | {"credited law"},
    "graph {} -o out.csv": EVERYTHING,
    "report {} --html out.html": EVERYTHING,
    "trajectory {}": BILLS,
    "apply {} --at 199-12": BILLS,
    "pending {}": CODE | {"credited law"},
    "conflicts {} 200s4 --at 199-12": BILLS,
    "tables {}": BILLS,
    "earmarks {}": BILLS,
}
# To blame, words that name no sections are a term.
CASES = [
    (name, line)
    for name, (kind, _) in NAMES.items()
    for line, kinds in COMMANDS.items()
    if kind in kinds or not line.startswith("blame")
]


@pytest.mark.parametrize(("name", "line"), CASES)
def test_every_form_of_a_name_gets_the_same_answer(ask, tmp_path, monkeypatch, name, line):
    monkeypatch.chdir(tmp_path)

    def answer(form):
        result = ask(*shlex.split(line.format(shlex.quote(form))))
        written = [file.read_text(encoding="utf-8") for file in tmp_path.glob("out.*")]
        headings = [re.findall(r"<h[12].*", text) or text for text in written]
        return result.code, result.out, headings

    kind, forms = NAMES[name]
    expected = answer(name)
    assert (expected[0] != 2) == (kind in COMMANDS[line])
    assert {form: answer(form) for form in forms} == dict.fromkeys(forms, expected)


@pytest.mark.parametrize("command", ["show", "complexity", "impact", "log"])
@pytest.mark.parametrize("name", ["95usc102", "RSA 4", "title95/ch1", "PL200-3"])
def test_any_name_takes_an_edition_after_it(ask, command, name):
    result = ask(command, f"{name}@199-12")
    assert result.code != 2
    assert result == ask(command, name, "--at", "199-12")


def test_no_command_that_takes_a_name_is_left_out():
    commands = typer.main.get_command(build_app()).commands
    taking = {
        name
        for name, command in commands.items()
        for parameter in command.params
        if parameter.name in ("name", "names", "title")
    }
    assert taking - {"fetch"} <= {line.split()[0] for line in COMMANDS}
