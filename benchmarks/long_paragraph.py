"""How time grows with the length of one paragraph, of which 2 % of the words change.

python benchmarks/long_paragraph.py
"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import report

import lawgit

TITLE = (
    '<uscDoc xmlns="http://xml.house.gov/schemas/uslm/1.0" identifier="/us/usc/t99"><main><title>'
    '<section identifier="/us/usc/t99/s1"><num value="1"/><content>{}.</content>'
    "<sourceCredit>({}.)</sourceCredit></section></title></main></uscDoc>"
)
LAWS = [
    "Pub. L. 190–4, § 1, May 2, 2167, 281 Stat. 12",
    "Pub. L. 199–2, § 1, May 2, 2185, 9 Stat. 1",
]
VOCABULARY = [f"word{n}" for n in range(5000)]
QUESTIONS: dict[str, Callable[[Path], object]] = {
    "diff": lambda repo: lawgit.diff(repo, "198-9", "199-9", "99usc1"),
    "blame": lambda repo: lawgit.blame(repo, "99usc1"),
    "size": lambda repo: lawgit.size(repo, "title99"),
}


def seconds(length: int) -> dict[str, float]:
    chance = random.Random(1)
    old = chance.choices(VOCABULARY, [1 / n for n in range(1, 5001)], k=length)
    new = [chance.choice(VOCABULARY) if chance.random() < 0.02 else word for word in old]
    with tempfile.TemporaryDirectory() as folder:
        repo, source = Path(folder, "law.git"), Path(folder, "usc99.xml")
        for n, words in enumerate((old, new)):
            source.write_text(TITLE.format(" ".join(words), "; ".join(LAWS[: n + 1])))
            lawgit.import_files(source, repo, edition=f"{198 + n}-9", date=f"{2184 + 2 * n}-01-01")
        taken = {}
        for name, ask in QUESTIONS.items():
            start = time.process_time()
            ask(repo)
            taken[name] = time.process_time() - start
        return taken


if __name__ == "__main__":
    seconds(100)  # Loads the modules.
    short, long = seconds(5_000), seconds(50_000)
    for name in QUESTIONS:
        report(f"{name}, CPU time at 50,000 words / at 5,000", long[name] / short[name], "near 10")
