"""The page that a browser sees while a long job runs. It needs no script but for its last line."""

from collections.abc import AsyncIterator
from time import monotonic

from lawgit.web.jobs import Job

STEP_SECONDS = 0.5
# Or the browser would restore this page's scrolling, and not go to the provision in the address.
_RELOAD = 'history.scrollRestoration = "manual"; location.reload();'


async def waiting_page(job: Job) -> AsyncIterator[str]:
    """Each report of progress is added to the page, whose style hides all but the last."""
    from lawgit.views.html.shell import render, shell

    preview, start = job.preview, monotonic()
    page = {"title": preview.title if preview else "One moment", "subtitle": ""}
    yield render("waiting.html", page=page, query="", **shell(_RELOAD))
    shown = None
    while True:
        news = job.preview if job.preview is not shown else None
        shown = job.preview
        seconds = round(monotonic() - start)
        yield render("waiting_step.html", stage=job.stage, preview=news, seconds=seconds)
        if await job.ends_within(STEP_SECONDS):
            break
    yield f'<script>{_RELOAD}</script><noscript><meta http-equiv="refresh" content="0"></noscript>'
