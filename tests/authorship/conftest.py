import json
import random

import pytest

from lawgit.authorship.reading import read_opinions
from lawgit.authorship.training import train_authors

HABITS = {
    "Souter": ["Plainly,", "To be sure,", "It follows that"],
    "Kagan": ["Of course,", "And so", "Consider that"],
    "Breyer": ["Consequently,", "For one thing,", "In my view,"],
}
STRANGERS = {"Gorsuch": ["Maybe so,", "Start with how", "Really,"]}
NOUNS = "kite warden harbor ferry pilot barge permit statute pier lantern cargo tide".split()
VERBS = "binds excuses precedes governs follows resembles limits".split()


@pytest.fixture(scope="session")
def prose():
    """Invented sentences with an author's habits."""

    def write(author, seed, sentences=50):
        pick = random.Random(f"{author}{seed}").choice
        return " ".join(
            f"{pick((HABITS | STRANGERS)[author])} the {pick(NOUNS)} {pick(VERBS)} the {pick(NOUNS)}."
            for _ in range(sentences)
        )

    return write


@pytest.fixture(scope="session")
def signed(prose):
    """Eight cases in two terms, with an opinion by each author who sat."""
    return [
        {
            "id": f"{case}-{author}",
            "case_id": f"case-{case}",
            "date": f"{2008 + case % 2 if author == 'Souter' else 2011 + case % 2}-03-01",
            "type": "majority" if author == "Breyer" else "dissent",
            "author": author,
            "text": prose(author, case),
        }
        for case in range(8)
        for author in HABITS
    ]


@pytest.fixture
def jsonl(write):
    return lambda rows, name="opinions.jsonl": write(name, "\n".join(map(json.dumps, rows)))


@pytest.fixture(scope="session")
def model(signed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("author")
    (folder / "signed.jsonl").write_text("\n".join(map(json.dumps, signed)))
    opinions = read_opinions(folder / "signed.jsonl")
    train_authors(opinions)[0].save(folder / "model.json")
    return folder / "model.json"
