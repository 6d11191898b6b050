"""A path as SQLite wants it."""

import os
from pathlib import PurePath
from urllib.parse import quote


def uri_of(path: PurePath) -> str:
    """Never with a host, which `Path.as_uri` gives for a Windows share and SQLite refuses."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"))
