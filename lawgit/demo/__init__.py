"""A small invented Code and Congress, in the real formats. None of it is law."""

from pathlib import Path

FILES = Path(__file__).parent / "files"
