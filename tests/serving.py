"""`lawgit serve` in a process of its own, on loopback."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx


class Server(httpx.Client):
    def __init__(self, process):
        self.process, self.line = process, process.stdout.readline()
        self.address = re.search(r"http://127\.0\.0\.1:\d+", self.line)[0]
        self.port = int(self.address.rpartition(":")[2])
        super().__init__(base_url=self.address, timeout=600, trust_env=False)


@contextmanager
def serving(path, *options, opens_browser=False, env=None):
    command = [sys.executable, "-m", "lawgit", "-C", str(path), "serve", "--port", "0", *options]
    command += [] if opens_browser else ["--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            with Server(process) as server:
                yield server
        finally:
            process.send_signal(signal.SIGINT)
