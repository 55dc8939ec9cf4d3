"""The print as one page that needs no other file."""

from lawgit.views import pages
from lawgit.views.prints import layout
from lawgit.views.prints.layout import Print


def render(printed: Print) -> bytes:
    return pages.render("print.html", printed=printed, layout=layout).encode()
