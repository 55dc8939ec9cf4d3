import os
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from filelock import FileLock
from invented import refs, section, uslm
from serving import serving

import lawgit
from lawgit.store.git.location import OWN_FOLDER
from lawgit.web.jobs import LONG_PLACES, QUICK_PLACES


def eventually(holds):
    for _ in range(600):
        if holds():
            return True
        time.sleep(0.1)
    return False


def test_it_listens_on_loopback_alone(server):
    listening = [
        c.laddr
        for c in psutil.Process(server.process.pid).net_connections()
        if c.status == "LISTEN"
    ]
    assert listening == [("127.0.0.1", server.port)]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "LOCALHOST"}, 200),
        ({"Host": "pond.example"}, 400),
        ({"Host": "localhost.pond.example"}, 400),
        ({"Host": "pond.example:1@localhost"}, 400),
        ({"Host": ""}, 400),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
    ],
)
def test_who_may_ask(server, headers, status):
    assert server.get("/api/status", headers=headers).status_code == status


def test_what_is_too_large_or_would_write_is_refused(server):
    assert server.get("/search", params={"q": "pond " * 1000}).status_code == 414
    assert [
        server.request(m, "/show/99usc2").status_code for m in ("POST", "PUT", "DELETE", "HEAD")
    ] == [405, 405, 405, 200]
    for rest, status in (
        (b"Content-Length: 9999999999\r\n\r\n", b"413"),  # It does not wait for the body.
        (b"Cookie: " + b"x" * 70_000, b"400"),
    ):
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
            connection.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n" + rest)
            assert connection.recv(100).split()[1] == status
    assert server.get("/").status_code == 200


def test_a_port_that_is_taken_is_an_error(server, cli, demo_path):
    result = cli("-C", demo_path, "serve", "--port", server.port)
    assert result.code == 2 and "Give another --port" in result.err


def test_it_opens_the_browser_takes_other_names_and_leaves_nothing_running(demo_path, tmp_path):
    opened = tmp_path / "opened"
    browser = (
        f"{sys.executable} -c \"import sys; open(sys.argv[1], 'w').write(sys.argv[2])\" {opened} %s"
    )
    env = {**os.environ, "BROWSER": browser}
    with serving(demo_path, "--allow-host", "Law.example", opens_browser=True, env=env) as server:
        assert server.get("/", headers={"Host": "law.example"}).status_code == 200
        assert eventually(lambda: opened.exists() and opened.read_text() == server.address)
        children = psutil.Process(server.process.pid).children(recursive=True)
    assert server.process.returncode == 130 and children

    def is_running(child):
        return child.is_running() and child.status() != psutil.STATUS_ZOMBIE

    assert eventually(lambda: not any(map(is_running, children)))


def test_readers_see_an_import_whole_and_without_a_restart(own_copy, write):
    file = write("usc97.xml", uslm(section(1, "Kites may fly.", "Kites", title=97), title=97))
    with serving(own_copy) as server, ThreadPoolExecutor(17) as pool:
        before = server.get("/api/status").text
        assert server.get("/show/97usc1").status_code == 404
        importing = pool.submit(
            lawgit.import_files, file, own_copy, edition="200-9", date="2188-01-01"
        )

        def read(_):
            seen = set()
            while not importing.done():
                seen.add(server.get("/api/status").text)
            return seen

        seen = set().union(*pool.map(read, range(16)))
        after = server.get("/api/status").text
        assert "title97" in after and seen <= {before, after}
        assert "Kites may fly." in server.get("/show/97usc1").text


def test_it_writes_nothing_but_caches(own_copy):
    def stored():
        files = (
            p for p in own_copy.rglob("*") if p.is_file() and p.parent != own_copy / OWN_FOLDER
        )
        return {path: path.read_bytes() for path in files}, refs(own_copy)

    before = stored()
    with serving(own_copy) as server:
        for page in (
            "show/99usc2",
            "apply/PL200-3?branch=mine",
            "print/PL200-3",
            "trajectory/200s4",
        ):
            assert server.get(f"/{page}").status_code == 200
    assert stored() == before


def test_long_jobs_show_progress_and_block_no_one(own_copy, browse):
    """Each section's page waits for the glossary, whose lock the test holds."""
    with serving(own_copy) as server, ThreadPoolExecutor(20) as pool:
        with FileLock(own_copy / OWN_FOLDER / "derived.sqlite.gloss.lock"):
            page = browse(f"{server.address}/show/99usc2#p-b-3")
            page.wait_for_selector("progress:visible")
            assert "count the beehives" in page.inner_text(".preview")
            days = range(10, 11 + QUICK_PLACES + LONG_PLACES)
            long = [pool.submit(server.get, f"/show/99usc3?at=2186-01-{day}") for day in days]
            assert "200-3" in server.get("/log/99usc2").text
            assert "pond" in server.get("/api/search?q=pond").text
            assert not any(job.done() for job in long)
        page.wait_for_selector("#p-b-3.chosen")
        assert all("Skating permits" in job.result().text for job in long)


def test_a_worker_that_is_killed_costs_one_answer(own_copy):
    with serving(own_copy) as server:
        assert server.get("/").status_code == 200
        with (
            FileLock(own_copy / OWN_FOLDER / "derived.sqlite.gloss.lock"),
            server.stream(
                "GET", "/show/99usc2", headers={"Upgrade-Insecure-Requests": "1"}
            ) as waiting,
        ):
            for child in psutil.Process(server.process.pid).children():
                if "popen_loky" in " ".join(child.cmdline()):
                    child.kill()
            assert b"location.reload()" in waiting.read()
        assert [server.get("/show/99usc2").status_code for _ in range(2)] == [500, 200]


def test_the_demo_says_how_to_serve_it(cli, tmp_path):
    assert f"lawgit -C {tmp_path / 'demo'} serve\n" in cli("demo", tmp_path / "demo").out
