"""The limits on what a zip may unpack to."""

import zipfile
import zlib
from collections.abc import Iterable

from lawgit.errors import InputError

MAX_UNPACKED_BYTES = 8 << 30
MAX_ZIP_RATIO = 200  # The most repetitive official files pack about 20 to 1.
# What a damaged, encrypted or exotic zip raises.
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


def check_unpacked_size(members: Iterable[zipfile.ZipInfo], packed: int) -> None:
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(MAX_UNPACKED_BYTES, max(MAX_ZIP_RATIO * packed, 1 << 20)):
        raise InputError(
            f"it would unpack to {unpacked:,} bytes, past the limit of "
            f"{MAX_ZIP_RATIO} times its size or {MAX_UNPACKED_BYTES >> 30} GiB: a zip bomb?"
        )
