import pytest
from invented import section, uslm

PONDS = (
    "Every pond shall be fenced unless the keeper of the pond says otherwise in writing each year."
)
KITES = "A kite may fly above a ferry if its tail is short."
LAMPS = "Lamps burn whale oil, except at sea."


@pytest.fixture
def code(load):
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
    for label, titles in editions.items():
        files = {f"{label}/usc{t}.xml": uslm(*found, title=t) for t, found in titles.items()}
        repo = load(files, edition=label, date=f"{label}-12-31")
    return repo
