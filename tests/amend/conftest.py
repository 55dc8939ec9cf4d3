import textwrap

import pytest

import lawgit
from lawgit.amend.apply import apply

TITLE_99 = """\
Title 99—PONDS
Current through 199-12

CHAPTER 1—PONDS

§ 1. Permits
    (a) In general
        No person may skate without a permit. A permit costs $4, or $4,000 for a club. The U.S. Warden keeps the fee.
    (b) Duties
        The Warden shall—
        (1) issue permits; and
        (2) measure the ice,
        unless the pond is dry.
    (c) Kinds
        (1) A permit is—
            (A) red;
            (B) green; or
            (C) blue.
        (2) The term “pond” means still water.
(Pub. L. 190–4, § 1, May 2, 2167, 281 Stat. 10.)

§ 2. Bells
    Every ferry shall ring a bell. The bell shall be brass.
(Pub. L. 190–4, § 1, May 2, 2167, 281 Stat. 11.)
 Amendments
    2185—Pub. L. 199–8 substituted “brass” for “tin”.

[§ 3. Repealed. Pub. L. 199–8, § 3, June 9, 2185, 299 Stat. 70]

CHAPTER 2—FERRIES

§ 20. Lamps
    (a) A ferry carries a lamp.
    [(b) Repealed. Pub. L. 199–8, § 4, June 9, 2185, 299 Stat. 70.]
    (c) The lamp is red.
(Pub. L. 190–4, § 1, May 2, 2167, 281 Stat. 14.)
"""
TITLE_98 = """\
Title 98—KITES
Current through 199-12

CHAPTER 1—KITES

§ 501. Tails
    (a) A kite registered under section 502 of this title needs a tail under this chapter.
(Pub. L. 191–7, title I, § 101, May 2, 2169, 283 Stat. 1.)

§ 502. Register
    The Warden keeps a register under the Kite Act [98 U.S.C. 501 et seq.] and section 101 of the Wind Act.
(Pub. L. 191–7, title I, § 102, May 2, 2169, 283 Stat. 2.)

§ 503. String
    (a) Kinds
        String is (1) cotton, or (2) cotton waxed as in paragraph (1) above.
(Pub. L. 191–7, title II, § 201, May 2, 2169, 283 Stat. 3.)
"""
TITLE_26 = """\
Title 26—INTERNAL REVENUE CODE
Current through 199-12

§ 7. Tax on skates
    The tax is 2 percent.
(Aug. 16, 1954, ch. 736, 68A Stat. 5.)
"""


@pytest.fixture(scope="session")
def titles():
    return {"usc99.txt": TITLE_99, "usc98.txt": TITLE_98, "usc26.txt": TITLE_26}


@pytest.fixture(scope="session")
def ponds_path(tmp_path_factory, titles):
    folder = tmp_path_factory.mktemp("ponds")
    for name, text in titles.items():
        (folder / name).write_text(text, encoding="utf-8")
    lawgit.import_files([folder / name for name in titles], folder / "law.git")
    return folder / "law.git"


@pytest.fixture
def bill(write):
    """A bill in GPO's text. Each text is a section, and each of its lines a paragraph."""

    def write_bill(*texts, number=1):
        body = "".join(
            f"SEC. {section}. AMENDMENTS.\n\n"
            + "".join(
                textwrap.fill(
                    line, 70, initial_indent="    ", break_on_hyphens=False, break_long_words=False
                )
                + "\n\n"
                for line in text.split("\n")
            )
            for section, text in enumerate(texts, 1)
        )
        return write(
            f"BILLS-199hr{number}ih.txt",
            f"[Congressional Bills 199th Congress]\n[H.R. {number} Introduced in House (IH)]\n\n"
            "    Be it enacted by the Senate and House of Representatives of the\n"
            f"United States of America in Congress assembled,\n\n{body}                <all>\n",
        )

    return write_bill


@pytest.fixture
def amend(ponds_path, bill):
    with lawgit.Repository(ponds_path) as repo:
        yield lambda *texts: apply(repo, bill(*texts))
