"""Listening, and handing each connection to the application."""

import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence
from ipaddress import ip_address

import uvicorn

from lawgit.errors import LawgitError
from lawgit.web.application import application

LOOPBACK, USUAL_PORT = "127.0.0.1", 8529
MAX_HEAD = 64 * 1024  # Bytes, of a request's line and headers.


def listening(host: str, port: int | None) -> socket.socket:
    """With no port given, the usual one, or else any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return listening(host, 0)
        raise LawgitError(
            f"cannot listen on {host}:{port} ({error.strerror}). Give another --port or --host."
        ) from None


def is_private(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def serve(
    path: str,
    listener: socket.socket,
    hosts: Sequence[str],
    announce: Callable[[str], None],
    opens_browser: bool,
) -> None:
    """Until it is interrupted. `hosts` are the names that it answers to, beside its own address."""
    # Or a short page waits 40 ms for an acknowledgement. Connections inherit the setting.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    address = _address_of(listener)
    settings = uvicorn.Config(
        application(path, hosts),
        http="h11",
        ws="none",
        log_level="error",
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=MAX_HEAD,
        timeout_graceful_shutdown=1,
    )
    announce(address)
    if opens_browser:  # A browser in the terminal does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    uvicorn.Server(settings).run([listener])


def _address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
