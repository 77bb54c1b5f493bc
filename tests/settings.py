"""The site's settings, cut off from the developer's own data folder, database, broker and model cache.

pytest-django loads this before any test or conftest, and child processes inherit the environment.
"""

import atexit
import os
import shutil
import tempfile

from tests.site import SITE_VARIABLES

_scratch = tempfile.mkdtemp(prefix="streetscribe-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

for _name in (
    *SITE_VARIABLES,
    "STREETSCRIBE_PRETRAINED",
    "HF_HUB_CACHE",
    "HUGGINGFACE_HUB_CACHE",
    "HF_TOKEN",
):
    os.environ.pop(_name, None)
os.environ |= {
    "STREETSCRIBE_HOME": f"{_scratch}/home",
    "STREETSCRIBE_MODELS": f"{_scratch}/no-models",
    "HF_HOME": f"{_scratch}/hub",
}
# tests/run.py starts these two, for the second pass.
for _name in ("DATABASE_URL", "REDIS_URL"):
    if _address := os.environ.get(f"STREETSCRIBE_TEST_{_name}"):
        os.environ[_name] = _address

from streetscribe.settings import *  # noqa: E402, F403
from streetscribe.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in production: threads can't share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
