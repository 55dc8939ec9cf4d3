"""The application: it refuses what it must, and leaves all other work to the jobs."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from lawgit.web.jobs import Jobs
from lawgit.web.messages import HTML, Asked
from lawgit.web.waiting import waiting_page

MAX_ADDRESS = 2000  # Bytes.
PATIENCE = 2.0  # Seconds, before a browser is shown how far its job is.
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",  # Each page has the rest of its policy.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def application(path: str, hosts: Sequence[str]) -> Starlette:
    jobs, names = Jobs(path), {"localhost", *map(str.lower, hosts)}

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        with jobs:
            yield

    async def respond(request: Request) -> Response:
        if refusal := _refusal(request, names):
            status, text = refusal
            return PlainTextResponse(f"{text}\n", status, _HEADERS | {"Connection": "close"})
        asked = Asked(request.scope["path"], tuple(request.query_params.items()))
        job = jobs.start(asked)
        # Only a browser that is loading a page sends this. Other clients just wait.
        is_watched = asked.is_page and "upgrade-insecure-requests" in request.headers
        if is_watched and not await job.ends_within(PATIENCE):
            return StreamingResponse(waiting_page(job), 200, _HEADERS, HTML)
        reply = await jobs.collect(job)
        return Response(reply.body, reply.status, _HEADERS | dict(reply.headers), reply.media_type)

    return Starlette(routes=[Route("/{path:path}", respond)], lifespan=lifespan)


def _refusal(request: Request, names: set[str]) -> tuple[int, str] | None:
    scope, headers = request.scope, request.headers
    if _host_of(headers.get("host", "")) not in {*names, scope["server"][0]}:
        return 400, "This server does not answer to that host name. See `lawgit serve --help`."
    if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS:
        return 414, f"An address may have {MAX_ADDRESS:,} characters at most."
    if headers.get("content-length", "0") != "0" or "transfer-encoding" in headers:
        return 413, "This server only reads, so a request has no body."
    if (
        headers.get("sec-fetch-site") == "cross-site"
        and headers.get("sec-fetch-dest") != "document"
    ):
        return 403, "Another site may link to these pages, but not load them."
    return None


def _host_of(header: str) -> str:
    """Without its port."""
    name, _, port = header.lower().rpartition(":")
    return (name if port.isdigit() and name else header.lower()).strip("[]")
