"""Every character of the marked-up sources, counted against the text that lawgit stores.

python benchmarks/fidelity.py [--show N]   (the corpus in $LAWGIT_CORPUS)

The source's side uses none of lawgit's code. Both sides become tokens: a run of letters and
digits, a raised run, or one other mark. So a lost character, a power that falls to the baseline
and two words that run together all count. Layout is left out on both sides: quotation marks,
dashes, full stops, brackets and table rules, which the text form adds or drops by design.
"""

import argparse
import os
import re
import unicodedata
from collections import Counter
from pathlib import Path

from lxml import etree

from lawgit.model.textform import format_bill
from lawgit.readers.files import find_sources
from lawgit.readers.recognise import read_document
from lawgit.store.git.layout import OUTLINE_FILE, title_files
from lawgit.work import in_parallel

SOURCES = {
    "the Code in USLM": ["code/uslm/*/*.xml"],
    "the Code in XHTML": ["code/annual/*/*.htm", "code/govinfo/*title?.htm"],
    "bills and laws in XML": [
        "bills/data/113/bills/*/*/text-versions/*/document.xml",
        "bills/119/*.xml",
        "bills/pending-119/*.xml",
    ],
}
INLINE = set(
    "ref date i b em strong inline span a sub subscript italic bold term external-xref "
    "internal-xref short-title shortTitle act-name proviso added-phrase addedText header-in-text "
    "enum-in-header quotedText amendingAction headingText cap-smallcap committee-name".split()
)
NOT_LAW = set(
    "meta metadata toc-head form preface endorsement attestation signatures sidenote page "
    "centerRunningHead deleted-phrase deletedText legislativeHistory enactingFormula docTitle "
    "resolvingClause action endMarker official-title-amendment title-amends inline-comment "
    "editorial engrossed-amendment-form".split()
)
LAYOUT = re.compile(r"[“”‘’\"'`′″.…|\[\]‐-―−\-§¶#\xad\u200b-\u200f]")
RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def tokens(text):
    text = re.sub("[¼-¾⅐-⅞]", lambda m: " " + unicodedata.normalize("NFKC", m[0]), text)
    text = unicodedata.normalize("NFC", text.replace("\xad", "").replace("⁄", "/")).lower()
    return Counter(re.findall(r"[⁰¹²³⁴-⁻]+|[^\W_⁰¹²³⁴-⁹]+|\S", LAYOUT.sub(" ", text)))


def source_text(element, left_out):
    name, tail = etree.QName(element).localname, element.tail or ""
    if left_out(element, name):
        return tail
    inner = (element.text or "") + "".join(
        source_text(child, left_out) for child in element.iterchildren("*")
    )
    if name in ("num", "enum"):  # The text form has one spelling of "Section 1."
        inner = re.sub(r"(?i)^\s*section\b", "", inner)
    if name in ("sup", "superscript"):
        if tail.startswith(("⁄", "/")):
            return f" {inner}{tail}"
        return inner.translate(RAISED) + tail
    return inner + tail if name in INLINE else f" {inner} {tail}"


def left_out_of_code(element, name):
    is_footnote = element.get("type") == "footnote" or "footnoteRef" in element.get("class", "")
    is_divider = element.get("role") == "crossHeading"
    return is_footnote or is_divider or name == "toc" or name == "sup" and is_editors_mark(element)


def is_editors_mark(sup):
    """A link to a footnote, or a footnote's number again, after a space or a mark."""
    section = next(sup.iterancestors("{*}section", "{*}courtRule"), sup)
    numbers = [note.findtext("{*}num") for note in section.iterfind(".//{*}note[@type='footnote']")]
    before = sup.getparent().text if sup.getprevious() is None else sup.getprevious().tail
    return sup.find("a") is not None or sup.text in numbers and not (before or " ")[-1].isalnum()


def left_out_of_bill(element, name):
    style = element.get("reported-display-style")
    is_amendment = next(element.iterancestors("amendment-block"), None) is not None
    is_deleted = element.get("changed") == "deleted" and style != "italic" and not is_amendment
    is_motion = name == "section" and element.getparent().tag == "engrossed-amendment-body"
    is_order = name == "amendment-instruction" and element.getnext() is not None
    return name in NOT_LAW or style == "strikethrough" or is_deleted or is_motion or is_order


def law_in(path):
    """The sections of a title, with their credits and notes; or the body of a bill."""
    data = path.read_bytes()
    if path.suffix == ".htm":
        page = re.sub(r"<!-- PDFPage.*?-->|[\0\x03\x1a]", "", data.decode("latin-1"))
        page = page.replace("\x12", "μ").replace("ÿAF", "©")  # Typesetting codes.
        fields = "head|repealedhead|omittedhead|statute|sourcecredit"
        parts = re.findall(rf"(?s)field-start:({fields}) -->(.*?)<!-- field-end:\1 ", page)
        roots = (etree.HTML(f"<body>{part}</body>") for _, part in parts)
        return " ".join(source_text(root, left_out_of_code) for root in roots)
    root = etree.fromstring(re.sub(rb"&(?!#?\w+;)", b"&amp;", data))
    etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
    if "usc" not in path.name:
        return source_text(root, left_out_of_bill)
    units = ("{*}section", "{*}courtRule", "{*}reorganizationPlan")
    around = (*units, "{*}note", "{*}notes", "{*}quotedContent")
    sections = (e for e in root.iter(*units) if next(e.iterancestors(*around), None) is None)
    return " ".join(source_text(section, left_out_of_code) for section in sections)


def compare(path):
    """How many tokens the source has, and those of them that are not stored."""
    document = read_document(find_sources([path])[0])
    if hasattr(document, "title"):
        files = title_files(document.outline, document.notes)
        has_level_heads = path.suffix == ".htm"  # They are in the same field as sections' heads.
        stored = " ".join(t for n, t in files.items() if has_level_heads or OUTLINE_FILE not in n)
    else:
        stored = format_bill(document.outline)
    source = tokens(law_in(path))
    return path, source.total(), source - tokens(stored)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--show", type=int, default=0, help="List the N files that lose most.")
    show, corpus = parser.parse_args().show, Path(os.environ["LAWGIT_CORPUS"])
    for kind, patterns in SOURCES.items():
        results = list(in_parallel(compare, (p for glob in patterns for p in corpus.glob(glob))))
        lost = sum((missing for _, _, missing in results), Counter())
        total = sum(count for _, count, _ in results)
        print(f"{kind}: {len(results):,} files, {total:,} tokens, {lost.total():,} not stored")
        print("  ", lost.most_common(25))
        for path, _, missing in sorted(results, key=lambda r: -r[2].total())[:show]:
            print("    ", path.relative_to(corpus), missing.total(), missing.most_common(12))


if __name__ == "__main__":
    main()
