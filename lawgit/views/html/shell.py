"""The templates, which escape everything, and the style and script that go inside each page."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lawgit.views.html.addresses import provision_anchor
from lawgit.views.texts import lines_in_context


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lawgit.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(lines_in_context=lines_in_context, anchor_of=provision_anchor)
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def shell(script: str) -> dict[str, str]:
    """What head.html needs. The page's policy lets only this one script run."""
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return {"style": Markup(asset("page.css")), "script": Markup(script), "script_hash": digest}


@cache
def asset(name: str) -> str:
    return (files("lawgit.views") / "templates" / name).read_text(encoding="utf-8")
