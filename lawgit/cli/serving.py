"""serve."""

from typing import Annotated

import typer

from lawgit.cli.options import command
from lawgit.cli.output import warn
from lawgit.store.repository import Repository


@command
def serve(
    repo: Repository,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="0 picks a free one. Default: 8529, if it is free."
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. There is no login.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A further host name to answer to, such as a proxy's."),
    ] = None,
) -> None:
    """Read the law in a web browser. It changes nothing, and sees new imports as they come.

    Example: `lawgit serve --port 8000`
    """
    from lawgit.web import server

    def announce(address: str) -> None:
        print(f"Reading the law at {address} (Ctrl-C stops it)", flush=True)

    repo.close()
    with server.listening(host, port) as listener:
        if not server.is_private(listener):
            warn([f"anyone who can reach {host} can read this repository"])
        server.serve(repo.path, listener, [host, *(allow_host or ())], announce, not no_browser)
