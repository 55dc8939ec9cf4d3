"""Invented law in the real formats."""

import subprocess

USLM = "http://xml.house.gov/schemas/uslm/1.0"


def section(number, text, heading="", credit="", title=99):
    """`text` is plain words, or markup that goes inside the section as it is."""
    body = text if text.startswith("<") else f"<content>{text}</content>"
    credit = f"<sourceCredit>({credit}.)</sourceCredit>" if credit else ""
    return (
        f'<section identifier="/us/usc/t{title}/s{number}"><num value="{number}"/>'
        f"<heading>{heading}</heading>{body}{credit}</section>"
    )


def uslm(*sections, title=99):
    return (
        f'<uscDoc xmlns="{USLM}" identifier="/us/usc/t{title}">'
        f"<main><title>{''.join(sections)}</title></main></uscDoc>"
    )


def bill_xml(body, date=""):
    return (
        '<bill><metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dublinCore>'
        f"<dc:date>{date}</dc:date></dublinCore></metadata>{body}</bill>"
    )


def bill_body(*texts):
    sections = (
        f"<section><enum>{number}.</enum><text>{text}</text></section>"
        for number, text in enumerate(texts, 1)
    )
    return f"<legis-body>{''.join(sections)}</legis-body>"


def git(repo_path, *arguments):
    command = ["git", "-C", str(repo_path), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def refs(repo_path):
    return git(repo_path, "for-each-ref")
