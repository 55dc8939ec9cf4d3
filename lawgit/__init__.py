"""Version control for the law. The public names are those in __init__.pyi."""

from functools import cache
from typing import Any


@cache
def _public() -> Any:
    # On first use, so that the command line, which needs none of this, starts at once.
    import lazy_loader

    return lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    return _public()[2] if name == "__all__" else _public()[0](name)


def __dir__() -> list[str]:
    return list(_public()[2])
