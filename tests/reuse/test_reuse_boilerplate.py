import random

import pytest

from lawgit import Comment, Docket, LawgitError, ReuseSettings

SUBJECT = (
    "Re: Keeping the Lamps of the Northern Coast Alight and Other Aids, Docket ID LHS-2099-0001"
)
DISCLAIMER = (
    "*** This message is confidential and meant only for its addressee. If you are not the "
    "intended recipient, you must not copy it. Please delete it and tell the sender."
)
MOTTO = "Three keepers in a boathouse began our league, and it has brought neighbors together ever since."
PLEA = "I urge the Service to keep the lamp at Gull Point burning. Fishing crews depend on that light in fog."
FACTS = (
    "Fishing crews depend on the light at Gull Point when the fog rolls in. Satellite charts are no "
    "substitute for a beacon that a tired skipper can see. Three boats were lost there last winter."
)


@pytest.fixture
def prose(planted):
    planter = planted.Planter(1, vocabulary=5000)
    return lambda words: " ".join(planter.fresh(words)).capitalize() + "."


@pytest.fixture
def clean(prose):
    """Two form letters, often sent unchanged, among short comments written afresh."""
    letters = [" ".join(prose(14) for _ in range(4)) for _ in range(2)]
    texts = [letter + f" {prose(9)}" * (n % 3 > 0) for letter in letters for n in range(15)]
    return [*texts, *(prose(8 + n % 15) for n in range(70)), "", "See attached."]


def added(texts, form, share=0.8):
    draw = random.Random(0)
    return [
        form.format(text, n=draw.randint(1, 28), name=f"Ann {draw.choice('BCDFGHJKLM')}ole")
        if draw.random() < share
        else text
        for text in texts
    ]


@pytest.mark.parametrize("share", [0.3, 0.8, 1])
@pytest.mark.parametrize(
    "form",
    [
        SUBJECT + "\n\n{}",
        SUBJECT + " {}",
        "{}\n" + DISCLAIMER,
        "{} " + DISCLAIMER,
        "{} Sent from my iPhone",
        "{}\n\n" + MOTTO,
        "Gull Point Mariners\n12 Harbor Road\nMarch {n}, 2099\n\n{}",
        "{}\nThis message was sent by {name} through the Civic Lantern platform.",
        SUBJECT + "\n{}\n" + DISCLAIMER,
    ],
    ids=lambda form: form[:20],
)
def test_boilerplate_changes_no_answer(clean, form, share):
    docket, expected = Docket(added(clean, form, share)), Docket(clean)
    assert [row.comments for row in expected.campaigns()] == [15, 15]
    assert (docket.comments(), docket.ideas()) == (expected.comments(), expected.ideas())
    assert docket.boilerplate() and not expected.boilerplate()


def test_subject_lines_in_many_wordings_under_other_lines(clean, prose):
    title = SUBJECT.removeprefix("Re: ")
    texts = [f"{prose(3)}\nSubject: {prose(2)} {title}\n{text}" for text in clean]
    assert Docket(texts, ReuseSettings(keep_boilerplate=True)).campaigns()[0].comments > 50
    assert [row.comments for row in Docket(texts).campaigns()] == [15, 15]


def test_a_rare_disclaimer_makes_no_campaign(prose):
    texts = [f"{prose(10)}\n{DISCLAIMER * (n < 5)}" for n in range(300)]
    assert Docket(texts).campaigns() == []


@pytest.mark.parametrize("letter", [PLEA, FACTS, f"{SUBJECT}\n{PLEA}\n{DISCLAIMER}"])
@pytest.mark.parametrize("forms", [["{0}"], ["{0}\n\n{1}"], ["{1} {0}"], ["{0}", "{1}\n{0}"]])
def test_a_letter_that_most_sent_stays_a_campaign(prose, letter, forms):
    texts = [forms[n % len(forms)].format(letter, prose(12)) for n in range(80)]
    rows = Docket(texts + [prose(30) for _ in range(20)]).comments()
    assert [row.campaign for row in rows] == [1] * 80 + [None] * 20


def test_a_plea_stays_even_on_top_of_other_letters(clean):
    docket = Docket(added(clean, "{}\n" + PLEA))
    assert docket.boilerplate() == []
    assert docket.ideas()[0].text.startswith("I urge")


def test_a_passage_that_could_be_either_is_kept_with_a_warning(prose):
    campaigns = Docket([f"{prose(12)}\n{FACTS}" for _ in range(40)]).campaigns()
    assert campaigns[0].comments == 40
    assert "many comments end with “Fishing crews" in campaigns.warnings[-1]


def test_what_was_cut_is_reported(cli, write, clean, tmp_path):
    texts = [f"{SUBJECT}\n{text}" for text in clean[:90]] + clean[90:]
    for number, text in enumerate(texts):
        folder = write(f"docket/{number:03}.txt", text).parent
    result = cli("reuse", folder, "--boilerplate", "--json", "--html", tmp_path / "page.html")
    assert result.rows == [{"text": SUBJECT, "comments": 90, "place": "start", "is_given": False}]
    assert "letterheads and footers ignored: 1" in result.err
    assert SUBJECT in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (
        cli("reuse", folder, "--keep-boilerplate", "--campaigns", "--json").rows[0]["comments"] > 20
    )


def test_ignore_cuts_given_words_anywhere(cli, lighthouses):
    shared = "DARKNESS on this coast, has drowned enough sailors already"
    options = "--ignore", shared, "--ignore", "a (whale) [oil", "--json"
    assert cli("reuse", lighthouses, "--less-common", *options).rows == []
    result = cli("reuse", lighthouses, "--boilerplate", *options)
    assert [(row["comments"] > 0, row["is_given"]) for row in result.rows] == [
        (True, True),
        (False, True),
    ]
    assert "--ignore 'a (whale) [oil' is in no comment" in result.err


def test_ignore_takes_whole_words_and_counts_copies():
    comments = [Comment("a", "The lamp is lit.", 3), Comment("b", "The lamps are lit.")]
    docket = Docket(comments, ReuseSettings(ignore="the lamp"))
    assert [row.words for row in docket.comments()] == [2, 4]
    assert docket.boilerplate()[0].comments == 3
    with pytest.raises(LawgitError, match="--ignore needs some words"):
        ReuseSettings(ignore=[" -- "])
