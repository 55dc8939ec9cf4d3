import csv
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def planted():
    return SimpleNamespace(**runpy.run_path(Path(__file__).with_name("planted.py")))


@pytest.fixture
def lighthouses(fixtures):
    """A bulk export: a form letter, a spun template, a shared sentence and some own work."""
    return fixtures / "comments" / "lighthouses.csv"


@pytest.fixture
def texts(lighthouses):
    with lighthouses.open(encoding="utf-8", newline="") as file:
        return [row["Comment"] for row in csv.DictReader(file)][1:]
