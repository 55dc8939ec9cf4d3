import pytest

import lawgit
from lawgit.demo import FILES


@pytest.fixture(scope="session")
def waters_text(fixtures):
    return (fixtures / "names/usc95.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def waters_path(waters_text, tmp_path_factory):
    """The demo, and title 95 at two editions, for tests that only read."""
    folder = tmp_path_factory.mktemp("waters")
    earlier = waters_text.replace("200-3", "199-12").replace("after dark", "after noon")
    (folder / "199-12.txt").write_text(earlier, encoding="utf-8")
    (folder / "200-3.txt").write_text(waters_text, encoding="utf-8")
    assert not lawgit.import_files([FILES, *folder.glob("*.txt")], folder / "law.git").partial
    return folder / "law.git"


@pytest.fixture
def ask(cli, waters_path):
    return lambda *arguments: cli("-C", waters_path, *arguments)
