import json
import os
import shutil
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

import lawgit
from lawgit.cli.main import run
from lawgit.demo import FILES


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test may touch the user's repository or cache, or the official sites."""
    for name in ("LAWGIT_REPO", "LAWGIT_USCODE_URL", "LAWGIT_GOVINFO_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LAWGIT_MIRROR", "unset")  # No address, so fetch refuses.
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg-data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg-cache"))


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process."""

    def invoke(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def repo_path(tmp_path):
    return tmp_path / "law.git"


@pytest.fixture
def load(write, repo_path):
    """Imports {file name: content} into the test's repository, and opens it."""

    def import_and_open(files, **options):
        lawgit.import_files([write(*file) for file in files.items()], repo_path, **options)
        return lawgit.Repository(repo_path)

    return import_and_open


@pytest.fixture
def cluster():
    """Two Dask workers on loopback."""
    with pytest.importorskip("distributed").LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # Its health page is always on.
    ) as started:
        yield started


@pytest.fixture(scope="session")
def demo_path(tmp_path_factory):
    """The demo's repository, for tests that only read."""
    path = tmp_path_factory.mktemp("demo") / "law.git"
    lawgit.import_files(FILES, path)
    return path


@pytest.fixture
def demo(demo_path):
    with lawgit.Repository(demo_path) as repo:
        yield repo


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("LAWGIT_CORPUS"):
        pytest.skip("LAWGIT_CORPUS is not set")
    return Path(os.environ["LAWGIT_CORPUS"])


@pytest.fixture(scope="session")
def standard_path(corpus, tmp_path_factory):
    """The standard repository: built once a run, or taken from $LAWGIT_STANDARD."""
    if os.environ.get("LAWGIT_STANDARD"):
        return Path(os.environ["LAWGIT_STANDARD"])
    from standard import standard_files

    path = tmp_path_factory.mktemp("standard") / "law.git"
    assert not lawgit.import_files(standard_files(corpus), path).partial
    return path


@pytest.fixture
def standard(standard_path):
    with lawgit.Repository(standard_path) as repo:
        yield repo


@pytest.fixture
def browse():
    """Opens a file or an address in headless Chromium.

    A script error, a refusal by the page's policy or a request for anything else fails the test.
    """
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def open_page(place, width=1280, **options):
            page = browser.new_page(viewport={"width": width, "height": 800}, **options)
            is_served = str(place).startswith("http")
            address = place if is_served else Path(place).as_uri()
            own = ("/".join(address.split("/")[:3]) if is_served else address, "data:")
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
            page.on("request", lambda r: r.url.startswith(own) or faults.append(r))
            page.goto(address, wait_until="commit" if is_served else "load")
            return page

        yield open_page
        browser.close()
    assert not faults


@pytest.fixture(scope="session")
def fixtures():
    return Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def unpack_release(fixtures, tmp_path, monkeypatch):
    """Goes into a folder with what a release stored: `law.git`, its `sources`, and models."""

    def unpack(release="b754cf6"):
        folder = tempfile.mkdtemp(dir=tmp_path)
        with tarfile.open(fixtures / "released" / release / "stored.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        monkeypatch.chdir(folder)
        return Path(folder)

    return unpack
