import csv

import numpy as np
import pytest

from lawgit.reuse import baselines
from lawgit.reuse.corpus import Comment
from lawgit.reuse.docket import Docket
from lawgit.reuse.settings import ReuseSettings
from lawgit.reuse.sources import CommentFiles


def generate(planter, count):
    return zip(*(planter.comment() for _ in range(count)), strict=True)


def prose(planter, words):
    return " ".join(planter.fresh(words)) + ". "


@pytest.mark.parametrize(
    ("init", "stop", "lengths"),
    [
        ("both", ".", (8, 30)),
        ("both", "", (6, 14)),
        ("ngrams", "", (30, 45)),
        ("sentences", ".", (8, 14)),
    ],
)
def test_planted_ideas_are_recovered_through_noise(planted, init, stop, lengths):
    planter = planted.Planter(25, stop=stop, lengths=lengths)
    texts, truth = generate(planter, 700)
    docket = Docket(texts, ReuseSettings(init=init))
    assert min(planted.recovery(planter, truth, docket.ideas(), docket.comments())) >= 0.95
    trace = [iteration.log_likelihood for iteration in docket.iterations()]
    assert trace[-1] > trace[0]


def test_a_fit_is_repeatable(planted):
    texts, _ = generate(planted.Planter(10, stop=""), 300)
    first, second = Docket(texts), Docket(texts)
    assert first.ideas() == second.ideas() != []
    assert first.comments() == second.comments()


def test_text_written_afresh_has_no_ideas(planted):
    planter = planted.Planter(1, vocabulary=2000)
    docket = Docket([prose(planter, 60) for _ in range(1500)])
    assert docket.ideas(stock_phrases=True) == docket.campaigns() == []


def test_consecutive_ideas_merge_and_parts_still_used_remain(planted):
    planter = planted.Planter(1)
    first, second = prose(planter, 12), prose(planter, 10)
    texts = [prose(planter, 20) + first + second for _ in range(200)]
    texts += [first + prose(planter, 20) for _ in range(30)]
    merged, part = Docket(texts).ideas()
    assert (merged.text, merged.comments) == ((first + second)[:-2], 200)
    assert (part.text, part.comments, part.in_longer_ideas) == (first[:-2], 30, 200)


def test_an_idea_takes_the_wording_closest_to_its_passages(planted):
    planter = planted.Planter(1)
    idea = planter.fresh(16)
    seed = " ".join([*idea[:-1], "typo"]) + ". "  # The only sentence that recurs whole.
    texts = [seed + prose(planter, 20) for _ in range(2)]
    texts += [" ".join(planter.fresh(9) + idea + planter.fresh(9)) for _ in range(20)]
    (found,) = Docket(texts, ReuseSettings(init="sentences")).ideas()
    assert (found.text, found.comments, found.exact) == (" ".join(idea), 22, 20)


def test_opposite_statements_are_told_apart_or_flagged(planted):
    planter = planted.Planter(1)
    said = "The agency should {}close the northern lighthouses before next winter comes. "

    def counts(against):
        texts = [said.format("not " * (n < against)) + prose(planter, 30) for n in range(300)]
        return [(idea.comments, idea.negated) for idea in Docket(texts).ideas()]

    assert counts(against=20) == [(280, 0), (20, 0)]
    assert counts(against=1) == [(300, 1)]


def test_stock_phrases_are_no_reuse(planted):
    planter = planted.Planter(1)
    phrase = "from all over the world".split()
    pairs = [phrase[n : n + 2] for n in range(4)]
    texts = [
        " ".join(sum((planter.fresh(8) + part for part in [*pairs, phrase * (n % 5 == 0)]), []))
        for n in range(200)
    ]
    docket = Docket(texts)
    assert [idea.text for idea in docket.ideas(stock_phrases=True)] == [" ".join(phrase)]
    assert docket.ideas() == []
    assert {comment.reused_share for comment in docket.comments()} == {0}


def test_masks_are_no_evidence():
    masks = "[NAME] [ADDRESS] [CITY_ZIP] [PHONE] [EMAIL] [SIGNATURE] " * 3
    assert Docket([f"{word} {masks}" for word in ("Yes", "Never", "Maybe")]).ideas() == []


def test_campaigns_survive_synonyms_personal_text_and_pasting(planted):
    planter, random = planted.Planter(1, vocabulary=5000), np.random.default_rng(0)
    letters = ["".join(prose(planter, 15) for _ in range(5)) for _ in range(3)]
    slots = [[" ".join(planter.fresh(2)) for _ in range(1 + 4 * (n % 2))] for n in range(30)]
    groups = {
        "spun": [" ".join(random.choice(slot) for slot in slots) for _ in range(150)],
        "first": [letters[0] + prose(planter, n) for n in range(1, 61)],
        "second": [prose(planter, n) + letters[1] for n in range(1, 41)],
        "small": [letters[2] + prose(planter, 5) for _ in range(3)],
        "both": [letters[0] + letters[1]],
        "own": [prose(planter, 70) for _ in range(100)],
    }
    rows = Docket(Comment(name, text) for name in groups for text in groups[name]).comments()
    found = {name: {row.campaign for row in rows if row.id == name} for name in groups}
    assert found.pop("both") <= {2, 3}
    assert found == {"spun": {1}, "first": {2}, "second": {3}, "small": {4}, "own": {None}}


def test_the_limit_on_ideas_is_stated(texts):
    ideas = Docket(texts, ReuseSettings(max_ideas=2)).ideas()
    assert len(ideas) == 2
    assert "--max-ideas" in ideas.warnings[-1]


def test_ptr_wins_only_where_text_is_reused(planted):
    planter = planted.Planter(10, vocabulary=500)
    unigram, lda, ptr = Docket(next(generate(planter, 120))).evaluate()
    assert ptr.log_likelihood > max(unigram.log_likelihood, lda.log_likelihood) + 0.5
    assert ptr.idea_cost > 0
    assert ptr.log_likelihood == pytest.approx(ptr.held_out - ptr.idea_cost, abs=0.002)
    unigram, _, ptr = Docket([prose(planter, 60) for _ in range(50)]).evaluate()
    assert ptr.log_likelihood < unigram.log_likelihood


def test_the_lda_bound_is_exact_for_one_topic(texts):
    counts = baselines.word_counts(Docket(texts).corpus.texts)
    lda = baselines.fit_lda(counts, 1, 0)
    exact = (counts @ np.log(lda.components_[0] / lda.components_.sum())).sum()
    assert baselines.lda_bound(lda, counts) == pytest.approx(exact)


@pytest.mark.corpus
def test_campaigns_agree_with_kaos_labels(corpus, planted):
    path = corpus / "texts/comments/fcc-17-108-labelled.csv"
    with path.open(encoding="utf-8", newline="") as file:
        labels = [
            None if row["campaign"] == "-1" else row["campaign"] for row in csv.DictReader(file)
        ]
    found = [row.campaign for row in Docket(CommentFiles(path)).comments()]
    assert planted.pairwise(labels, found)[2] >= 0.97
