"""A program written against a release keeps working in every later one."""

from hashlib import sha1

import pytest
from surface import all_facts, listed_facts

import lawgit

# For each release: how many facts the list then had, and their hash.
RELEASES = {"b754cf6": (2945, "05d2e901133ae022de7b2de0e939623ddd655b29")}


@pytest.mark.parametrize("release", RELEASES)
def test_the_list_only_grows(release):
    length, digest = RELEASES[release]
    text = "".join(f"{fact}\n" for fact in listed_facts()[:length])
    assert sha1(text.encode()).hexdigest() == digest


def test_the_surface_is_the_listed_one():
    listed, offered = listed_facts(), set(all_facts())
    assert [fact for fact in listed if fact not in offered and " needs " not in fact] == []
    assert sorted(offered - set(listed)) == [], "append them: see tests/surface.py"


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_released_needs_more_than_it_did(release):
    listed, length = listed_facts(), RELEASES[release][0]
    needy = {fact.partition(" needs ")[0] for fact in listed[length:] if " needs " in fact}
    assert needy & set(listed[:length]) == set()


def test_attributes_that_only_an_instance_has(demo, demo_path):
    rows = lawgit.status(demo)
    assert (rows.row_type, rows.warnings, rows.partial) == (lawgit.Holding, [], False)
    assert isinstance(rows, list)
    assert demo.path == str(demo_path)
    assert lawgit.apply(demo, "PL200-3").edition == "199-12"
