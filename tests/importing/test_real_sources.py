"""The readers against the real corpus."""

import re
import unicodedata
from collections import Counter

import pytest
from invented import git
from lxml import etree

import lawgit
from lawgit.importer.prepare import Failure, jobs, prepare_all
from lawgit.model.bills import named_sections
from lawgit.model.sections import Section
from lawgit.model.textform import format_bill, format_section, parse_outline, parse_section
from lawgit.readers.files import find_sources
from lawgit.readers.recognise import is_companion, read_document
from lawgit.store.memo import Memo
from lawgit.work import in_parallel

pytestmark = pytest.mark.corpus
INLINE = {"ref", "date", "i", "b", "inline", "span", "a", "sub", "sup", "proviso"}


def read(path):
    return read_document(find_sources([path])[0])


def words(text):
    """Without raised numbers and images, which benchmarks/fidelity.py counts."""
    text = re.sub(r"[⁰¹²³⁴-⁻]|\[image\]|\^|\xad", "", unicodedata.normalize("NFC", text))
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    return re.findall(
        r"\w+", re.sub("[¼-¾⅐-⅞₀-₉]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    )


def source_text(element):
    """The words of a USLM element, found without any of lawgit's code."""
    name, tail = etree.QName(element).localname, element.tail or ""
    is_note = name == "note" and (
        element.get("type") == "footnote" or element.getparent().tag.endswith("}section")
    )
    is_numerator = name == "sup" and tail.startswith("⁄")
    is_mark = (
        name == "sup"
        and not is_numerator
        and re.fullmatch(r"[\d\s,−–-]*", "".join(element.itertext()))
    )
    if (
        is_mark
        or "footnoteRef" in element.get("class", "")
        or is_note
        or name in ("notes", "sourceCredit")
    ):
        return tail
    gap = "" if name in INLINE else " "
    inner = (element.text or "") + "".join(map(source_text, element.iterchildren("*")))
    return (gap or " " * is_numerator) + inner + gap + tail


def test_every_uslm_section_has_exactly_the_sources_words(corpus):
    wrong, checked = [], 0
    for path in [*corpus.glob("code/uslm/*/*.xml"), corpus / "code/misc/uslm2-sample/usc01.xml"]:
        units = ("{*}section", "{*}courtRule", "{*}reorganizationPlan")
        nested = (*units, "{*}note", "{*}notes", "{*}quotedContent")
        elements = [
            e
            for e in etree.parse(path).iter(*units)
            if next(e.iterancestors(*nested), None) is None
        ]
        sections = [item for item in read(path).outline if isinstance(item, Section)]
        for element, section in zip(elements, sections, strict=True):
            if section.status == "live":
                stored = parse_section(format_section(section))
                parts = [
                    child
                    for child in element.iterchildren("*")
                    if child is not element.find("{*}num")
                ]
                checked += 1
                if words(f"{stored.heading} {stored.text}") != words(
                    "".join(map(source_text, parts))
                ):
                    wrong.append(f"{path.parent.name}/{path.name} {section.number}")
    assert checked > 55_000
    assert wrong == []


@pytest.mark.parametrize("title", ["01", "09", "17", "35"])
def test_three_formats_say_the_same(corpus, title):
    uslm = corpus / f"code/uslm/113-21/usc{title}.xml"
    assert lawgit.diff_files(uslm, corpus / f"code/plain/113-21/usc{title}.txt") == []
    differing = lawgit.diff_files(uslm, corpus / f"code/annual/113-21/usc{title}@113-21.htm")
    # The XHTML itself spells ℗ and Ⓜ as (P) and (M).
    assert all(
        row.old_text.replace("℗", "(P)").replace("Ⓜ", "(M)").split() == row.new_text.split()
        for row in differing
    )
    assert len(differing) == (2 if title == "17" else 0)


def test_every_other_file_is_read_but_for_parts_of_titles(corpus):
    folders = [
        "code/ascii",
        "code/govinfo",
        "code/misc/uslm-slice",
        "bills/119",
        "bills/samples",
        "bills/laws",
        "bills/derived",
    ]
    no_named_format = re.compile(r"\.tsv$")
    sources = [
        s
        for s in find_sources(corpus / f for f in folders)
        if not is_companion(s) and not no_named_format.search(s.name)
    ]
    results = in_parallel(prepare_all, jobs(sources, Memo("", None)))
    refused = {r.source.name for batch in results for r in batch if isinstance(r, Failure)}
    assert refused == {
        s.name for s in sources if "2024-title12" in s.name or "uslm-slice" in s.name
    }


def test_bills_have_the_same_sections_in_xml_and_in_text(corpus):
    outcomes = Counter()
    for xml in corpus.glob("bills/data/113/bills/*/*/text-versions/*/document.xml"):
        documents = read(xml), read(xml.with_suffix(".txt"))
        if all(document.kind == "text" for document in documents):
            sections = (named_sections(parse_outline(format_bill(d.outline))) for d in documents)
            numbers = [[s.section.number for s in side if s.section.number] for side in sections]
            outcomes[numbers[0] == numbers[1]] += 1
    assert outcomes[True] > 1700
    assert (
        outcomes[False] <= 1
    )  # In one reported bill, GPO's text leaves a struck heading unmarked.


def test_the_standard_repository_is_sound(standard_path, standard):
    git(standard_path, "fsck", "--strict")
    [congress] = [row for row in lawgit.status(standard) if row.name == "congress113"]
    assert (congress.versions, congress.bills, congress.laws) == (13_772, 10_636, 296)


def test_the_headline_answers(standard):
    assert [row.edition for row in lawgit.log(standard, "title12")] == [
        "119-100",
        "114-219",
        "113-290not235not287",
        "113-21",
    ]
    blame = lawgit.blame_term(standard, "whistleblower", at="113-21")
    assert (blame[0].section, blame[0].edition, blame[0].oldest) == ("31 USC 5328", "1994", True)
    assert {int(row.title) for row in blame} == {2, 5, 6, 7, 15, 18, 22, 26, 31, 42, 49, 50, 51}
    [law] = lawgit.complexity(standard, "PL111-148")
    assert (law.words, law.conditionals) == (pytest.approx(375_209, rel=0.005), 1997)
