import pytest

from lawgit.authorship.leaks import without_leaks

SLIP = """             Cite as: {volume} U. S. ____ ({year})             1
                  {head}
SUPREME COURT OF THE UNITED STATES
                       No. 99–101
  HARBOR KITE CO., PETITIONER v. PORT WARDEN
                     [March 2, 2012]
   {byline}
   {first} As {justice} wrote in {year}, see {volume} U. S. 1 ({cited}, dissenting), the
\f2            HARBOR KITE CO. v. {party}

                  {head}

tide binds {bare}’s pilot. {second} {closing}
"""


def test_bylines_heads_and_names_do_not_change_a_prediction(cli, write, model, prose):
    text = {"first": prose("Kagan", "a", 20), "second": prose("Breyer", "b", 20)}
    forms = [
        (
            "JUSTICE KAGAN delivered the opinion of the Court.",
            "Opinion of the Court",
            ("JUSTICE BREYER", "SCALIA, J.", "Thomas", "WARDEN", 560, 2010, "It is so ordered."),
        ),
        (
            "JUSTICE BREYER, with whom THE CHIEF JUSTICE joins, dissenting.",
            "BREYER, J., dissenting",
            ("THE CHIEF JUSTICE", "Roberts, C. J.", "O’CONNOR", "KAGAN", 3, 1999, "I dissent."),
        ),
        ("PER CURIAM.", "Per Curiam", ("Mr. Justice Rowan", "Quill, J.", "Breyer", "X", 1, 1, "")),
    ]
    fields = ("justice", "cited", "bare", "party", "volume", "year", "closing")
    answers = []
    for byline, head, names in forms:
        slip = SLIP.format(
            byline=byline, head=head, **text, **dict(zip(fields, names, strict=True))
        )
        (row,) = cli("author", "predict", write("s.txt", slip), "-m", model, "--json").rows
        answers.append((row["probabilities"], row["words"]))
    assert answers[0] == answers[1] == answers[2]
    assert 0.01 < answers[0][0]["Kagan"] < 0.99  # Not saturated, so a leak would have shown.


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("the “kite’s” tail—long", 'the "kite\'s" tail -- long'),
        ("12 U. S. C. §1841(a), 3 F. 3d 9", "7 U.S.C. § 2(a), 100 F.3d 1200"),
        ("a ﬁne self-defense . . . rule", "a fine selfdefense ... rule"),
        ("is moored.12 The *114 pier [***6] stood,[3] too", "is moored. The pier stood, too"),
        ("567 U. S. ___ (2012) (slip op., at 3).", "410 U. S. 113 (1973)."),
        ("JUSTICE SCALIA’S view", "The Chief Justice's view"),
        ("as Van Devanter and McKENNA held", "as Alito and Kagan held"),
    ],
)
def test_sources_and_benches_read_alike(one, other):
    assert without_leaks(one) == without_leaks(other)


def test_the_masked_form_that_stored_models_depend_on():
    text = (
        'Rowan, like Justice Alito, said "no" in 2012. See 1 U. S. C. § 7 (Scalia, J.). I dissent.'
    )
    assert (
        without_leaks(text, ["Mary Rowan"])
        == "NAME, like NAME, said “no” in 0. See 0 U.S.C. §0 (NAME)."
    )
