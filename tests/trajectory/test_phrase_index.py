"""Looking phrases up finds what reading every text would."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from trajectory.travelling import prose, reworded, version

import lawgit
from lawgit.store import bill_indexing
from lawgit.trajectory import bill_texts, candidates
from lawgit.trajectory.bill_texts import STOCK_BILLS, with_bill_texts
from lawgit.trajectory.hashing import HashSet, distinct, hash_words
from lawgit.trajectory.wording import AMOUNT, encode, encode_all, runs

HASHES = st.lists(st.integers(0, 40) | st.integers(0, 2**32 - 1))


def phrase_files(repo):
    return sorted(Path(repo.git_dir).glob("lawgit/bill-phrases-*"))


@pytest.fixture
def small_files(monkeypatch):
    monkeypatch.setattr(bill_indexing, "MIN_FILED_WORDS", 100)
    monkeypatch.setattr(bill_indexing, "MAX_FILED_WORDS", 150)


@pytest.fixture
def filed(load, small_files):
    repo = load(
        version("199s1is", "2185-01-01", prose(1), prose(2), prose(3))
        | version("200s1is", "2187-01-01", prose(4), reworded(prose(2)))
        | version("200s2is", "2187-06-01", prose(1), prose(4), prose(5))
    )
    lawgit.index_bills(repo)
    return repo


@given(HASHES, HASHES)
def test_a_set_of_hashes_is_exact(held, others):
    asked = np.array([*held, *others, *(each ^ 1 for each in held)], np.uint32)
    found = HashSet(np.array(held, np.uint32)).has(asked)
    assert found.tolist() == [each in held for each in asked.tolist()]


@given(st.lists(st.text("ab ", max_size=60), max_size=5))
def test_words_are_equal_where_their_hashes_are(texts):
    hashes, _, ends = hash_words([text.encode() for text in texts])
    words = " ".join(texts).split()
    pairs = set(zip(words, hashes.tolist(), strict=True))
    assert len(pairs) == len(set(words)) == len(set(hashes.tolist()))
    assert np.diff([0, *ends]).tolist() == [len(text.split()) for text in texts]


def test_texts_are_encoded_alike_alone_and_together():
    texts = ["", "This Act may be cited as the “Ice Act”.\n(a) Café QZAB usda $1,000 titles", "(1)"]
    assert [codes.tolist() for codes in encode_all(texts)] == [encode(t).tolist() for t in texts]
    assert encode("café titles").tolist() == encode("Cafe sections").tolist()
    assert (encode("usda $1,000 1000") >= AMOUNT).tolist() == [False, True, False]


@given(st.lists(st.lists(st.integers(1, 2), max_size=14), min_size=1, max_size=8), st.booleans())
def test_candidates_are_those_that_share_enough(texts, is_filed):
    codes = {text: np.array(words, np.uint32) for text, words in enumerate(texts, 1)}
    phrases = {text: distinct(runs(own)) for text, own in codes.items()}
    wordings = [(text, own.tobytes()) for text, own in codes.items()]
    with pytest.MonkeyPatch.context() as patch:
        for limit in ("_PAIRS_AT_ONCE", "_KEYS_AT_ONCE"):
            patch.setattr(candidates, limit, 3)
        query = candidates.Query(phrases, 0.5, 3)
        sources = [candidates.invert(wordings)] if is_filed else query.scanned(wordings)
        found = sorted(query.candidates(sources))
    assert found == [
        (text, other, shared)
        for text, own in phrases.items()
        for other, theirs in phrases.items()
        if (shared := len(np.intersect1d(own, theirs))) and shared >= min(len(own) / 2, 3)
    ]


def test_files_stay_as_they_are_while_bills_arrive(filed, load):
    before = phrase_files(filed)
    assert [row.source for row in lawgit.trace_bill(filed, "200s2")] == ["199s1", "200s1", None]
    repo = load(version("200s3is", "2187-02-01", prose(5) + " And more.", prose(6)))
    assert [row.source for row in lawgit.trace_bill(repo, "200s2")] == ["199s1", "200s1", "200s3"]
    assert len(before) > 1 and set(before) < set(phrase_files(repo))


@pytest.mark.parametrize("damage", [None, b"", b"rubbish" * 100, slice(200)])
def test_a_damaged_file_is_made_again(filed, damage):
    rows, files = lawgit.trace_bill(filed, "200s2"), phrase_files(filed)
    if damage is None:
        files[0].unlink()
    else:
        files[0].write_bytes(files[0].read_bytes()[damage] if isinstance(damage, slice) else damage)
    assert lawgit.trace_bill(filed, "200s2") == rows
    assert len(phrase_files(filed)) == len(files) and not set(files) & set(phrase_files(filed))


def test_a_congress_keeps_its_stock_when_another_arrives(load, monkeypatch):
    def congress(number, bills, text):
        names = (f"{number}s{n}is" for n in range(1, bills + 1))
        return {k: v for name in names for k, v in version(name, "2187-01-01", text).items()}

    def stock(repo):
        return set(re.findall(rb"(?s)....", with_bill_texts(repo, lambda b: b.index.stock())))

    first = stock(load(congress(199, STOCK_BILLS, prose(1)) | congress(198, 10, prose(2))))
    assert len(first) == len(runs(encode(prose(1))))
    learned, learn = [], bill_texts._learn_stock
    monkeypatch.setattr(bill_texts, "_learn_stock", lambda b: learned.append(1) or learn(b))
    assert stock(load(congress(200, STOCK_BILLS - 1, prose(2)))) == first
    assert len(learned) == 1


def test_two_phrases_with_one_short_hash_are_counted_apart():
    phrase = np.array([1, 2, 3, 4, 5], np.uint32)
    twin = np.array([1, 2, 3, 6, (5 - 2 * 0x9E3779B1) % 2**32], np.uint32)
    assert runs(phrase) == runs(twin)
    bills = [[phrase.tobytes()]] * (STOCK_BILLS - 1)
    assert not bill_texts._learn_stock([*bills, [twin.tobytes()]])
    assert bill_texts._learn_stock([*bills, [phrase.tobytes()]]) == runs(phrase).tobytes()
