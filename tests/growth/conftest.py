import shutil

import pytest
from invented import section, uslm

import lawgit

PONDS = (
    "Every pond shall be fenced unless the keeper of the pond says otherwise in writing each year."
)
KITES = "A kite may fly above a ferry if its tail is short."
LAMPS = "Lamps burn whale oil, except at sea."


@pytest.fixture(scope="session")
def code_path(tmp_path_factory):
    """Title 99 in three editions; title 98 is missing from the second, title 97 from two."""
    editions = {
        "2101": {
            99: [section(1, PONDS, "Ponds"), section(2, KITES, "Kites")],
            98: [section(1, LAMPS, "Lamps", title=98)],
        },
        "2102": {
            99: [
                section(1, PONDS.replace("fenced", "fenced against drones"), "Ponds"),
                section(7, KITES, "Kites"),
                section(8, "Drones and skiffs carry lamps.", "Drones"),
            ]
        },
        "2103": {
            99: [
                section(1, PONDS.replace("fenced", "fenced against drones"), "Ponds"),
                section(8, "Drones and skiffs carry lamps, radar and sonar (xxiv).", "Drones"),
            ],
            98: [section(1, f"{LAMPS} Drones do not.", "Lamps", title=98)],
            97: [section(1, "Radar is old. Drones are not.", "Radar", title=97)],
        },
    }
    folder = tmp_path_factory.mktemp("growth")
    for label, titles in editions.items():
        files = {folder / f"{label}-usc{title}.xml": title for title in titles}
        for file, title in files.items():
            file.write_text(uslm(*titles[title], title=title))
        lawgit.import_files(list(files), folder / "law.git", edition=label, date=f"{label}-12-31")
    return folder / "law.git"


@pytest.fixture
def code(code_path, repo_path):
    """A copy, which `load` may add to."""
    with lawgit.Repository(shutil.copytree(code_path, repo_path)) as repo:
        yield repo
