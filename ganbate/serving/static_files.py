"""Static files, which WhiteNoise hashes and compresses at the first start after a change.

Each version has a folder that never changes, since several processes may be serving from it.
"""

import fcntl
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from shutil import rmtree
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import StaticFilesStorage, staticfiles_storage
from django.core.management import call_command
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

# The one before is for pages that were drawn just before an upgrade.
VERSIONS_KEPT = 2
# Where one script names another, and how that is written again with the hash.
SCRIPT_NAMED = (
    r'(?P<matched>(?P<how>from |import |import\(|new URL\()"(?P<url>[\w./-]+\.js)")',
    '%(how)s"%(url)s"',
)


class HashedFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own patterns for modules miss a worker, and trip on a comment in one of htmx's files.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", [SCRIPT_NAMED]))
    # A chain of imports may take a pass for each module in it.
    max_post_process_passes = 20


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        if isinstance(staticfiles_storage, HashedFiles):
            for version in (*_versions()[:-1], staticfiles_storage.location):
                self.add_files(version, prefix=settings.STATIC_URL)


def storage() -> Any:
    """Without a data folder that can be written, the files are served plain from the package."""
    version = settings.STATIC_VERSIONS / _digest_of_sources()
    with suppress(OSError):
        version.parent.mkdir(exist_ok=True)
        with version.with_name("lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not version.exists():
                _collect(version)
            version.touch()
            for old in _versions()[:-VERSIONS_KEPT]:
                rmtree(old)
        return HashedFiles(version)
    return StaticFilesStorage()


def _collect(version: Path) -> None:
    """Under another name until it is whole."""
    command = collectstatic.Command()
    command.storage = HashedFiles(draft := version.with_name("draft"))
    call_command(command, clear=True, interactive=False, verbosity=0)
    draft.rename(version)


def _versions() -> list[Path]:
    """The one that was used last comes last."""
    return sorted(settings.STATIC_VERSIONS.glob("*/"), key=lambda each: each.stat().st_mtime)


def _digest_of_sources() -> str:
    found = (each for finder in finders.get_finders() for each in finder.list(None))
    files = sorted((name, Path(folder.path(name)).read_bytes()) for name, folder in found)
    return sha256(b"".join(name.encode() + content for name, content in files)).hexdigest()[:12]
