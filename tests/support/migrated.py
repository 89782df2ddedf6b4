"""Migrating costs more than most tests do, so its result is kept until a migration changes."""

import fcntl
from hashlib import sha256
from pathlib import Path
from shutil import rmtree

from django.apps import apps

from tests.support.site import ROOT, Site

CACHE = ROOT / ".database_cache"


def migrate(folder, **environment):
    done = Site(folder, **environment).manage("migrate", "--skip-checks")
    assert done.returncode == 0, done.stderr


def data_folder():
    """An embedded site's, to be copied and never changed."""
    CACHE.mkdir(exist_ok=True)
    kept, draft = CACHE / _digest(), CACHE / "draft"
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            for old in CACHE.glob("*/"):
                rmtree(old)
            migrate(draft)
            (draft / "data").rename(kept)
    return kept


def _digest():
    """An app's config counts too, since it may add rows after the migrations."""
    folders = [Path(app.path) for app in apps.get_app_configs()]
    sources = ("apps.py", "migrations/*.py")
    files = [file for folder in folders for name in sources for file in sorted(folder.glob(name))]
    return sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()
