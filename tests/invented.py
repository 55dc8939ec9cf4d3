"""Invented law in the real formats."""

import subprocess

USLM = "http://xml.house.gov/schemas/uslm/1.0"
# With the arguments N REPOSITORY FUNCTION SOURCE, it calls the function, and dies by SIGKILL at
# the Nth thing that it does to the disk or to git.
KILLED = """
import os, signal, sys
import lawgit
left, path, function, source = int(sys.argv[1]), sys.argv[2], getattr(lawgit, sys.argv[3]), sys.argv[4]
def hook(event, arguments):
    global left
    touches = event in ("subprocess.Popen", "os.rename", "os.mkdir", "sqlite3.connect")
    if touches or event == "open" and str(arguments[0]).startswith(path):
        left -= 1
        if left < 0:
            os.killpg(0, signal.SIGKILL)
sys.addaudithook(hook)
function(source, path)
"""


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


def commit_file(repo_path, branch, path, content, mode="100644"):
    """A commit of someone's own, on one of lawgit's branches."""
    quoted = path.replace('"', '\\"')
    stream = (
        f"commit refs/heads/{branch}\ncommitter A <a@invalid> 0 +0000\ndata 0\nfrom refs/heads/{branch}^0\n"
        f'M {mode} inline "{quoted}"\ndata {len(content)}\n'
    )
    command = ["git", "-C", str(repo_path), "fast-import", "--quiet"]
    subprocess.run(command, input=stream.encode() + content, check=True)


def refs(repo_path):
    return git(repo_path, "for-each-ref")


def xhtml(title, year, text="Ponds freeze."):
    """A yearly edition's title, with one section."""
    item = f"<!-- documentid:{title}_{{}} currentthrough:{year + 1}0104 -->"
    return (
        f"<!DOCTYPE html><html><head><!-- AUTHORITIES-PUBLICATION-YEAR:{year} --></head><body>{item.format('')}"
        f"<!-- field-start:titlehead --><h1>TITLE {title}&mdash;PONDS</h1><!-- field-end:titlehead -->{item.format(1)}"
        "<!-- field-start:head --><h3>&sect;1. Ice</h3><!-- field-end:head -->"
        f'<!-- field-start:statute --><p class="statutory-body">{text}</p><!-- field-end:statute --></body></html>'
    )


def bill_text(body, number="H.R. 7", congress=200, version="IH"):
    return (
        f"[Congressional Bills {congress}th Congress]\n[{number} Introduced ({version})]\n\n"
        f"    Be it enacted by all in Congress assembled,\n\n{body}\n<all>\n"
    )


def law_page(name="200-3"):
    return (
        f"<html><pre>Public Law {name}\nAn Act To rest.\nBe it enacted by all assembled,\n\n"
        "SEC. 1. REST.\n\n    Rest if tired.\n    Approved May 2, 2187.\n</pre></html>"
    )


def billstatus(*codes, more="", number=7, congress=200):
    items = "".join(
        f"<item><date>2187-0{n}-01</date><formats><item><url>/BILLS-{congress}hr{number}{code}.xml</url></item></formats></item>"
        for n, code in enumerate(codes, 1)
    )
    return f"<billStatus><bill><congress>{congress}</congress><type>HR</type><number>{number}</number><textVersions>{items}</textVersions>{more}</bill></billStatus>"


BECAME_LAW = "<laws><item><type>Public Law</type><number>200-3</number></item></laws>"
