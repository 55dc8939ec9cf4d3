"""The print as one page that needs no other file."""

from lawgit.views.html import shell
from lawgit.views.prints import layout
from lawgit.views.prints.layout import Print


def render(printed: Print) -> bytes:
    return shell.render("print.html", printed=printed, layout=layout).encode()
