"""The data folder: the database, photos, models and messages of the embedded stack."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

SITE_VARIABLES = (
    "DATABASE_URL",
    "REDIS_URL",
    "STREETSCRIBE_S3_URL",
    "STREETSCRIBE_SMTP_URL",
    "STREETSCRIBE_URL",
    "STREETSCRIBE_SECRET_KEY",
)
"""The environment variables that point a process at services outside the data folder."""


def location() -> Path:
    return Path(os.environ.get("STREETSCRIBE_HOME") or "~/.streetscribe").expanduser().resolve()


def secret_key(home: Path) -> str:
    """Return the site's key, created on first use.

    The file is hard-linked into place once written, so processes that start together agree on one key.
    """
    path = home / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=home) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
