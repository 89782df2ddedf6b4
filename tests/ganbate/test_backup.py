"""tests/live/test_operation.py restores a backup. These are the ones that cannot be made."""

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def database(settings, monkeypatch, tmp_path):
    monkeypatch.setitem(settings.DATABASES["default"], "NAME", tmp_path / "site.sqlite3")
    return tmp_path / "site.sqlite3"


def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(database, settings, tmp_path):
    def refused(why, folder=tmp_path / "copy"):
        before = set(tmp_path.rglob("*"))
        with pytest.raises(CommandError, match=why):
            call_command("backup", folder)
        assert set(tmp_path.rglob("*")) == before

    refused("There is no site")
    database.touch()
    refused("holds no site")
    database.write_text("not a database" * 100)
    refused("Cannot copy the site")
    refused("File exists", tmp_path)
    settings.SERVICE_URLS = ("postgresql://", "redis://")
    refused("pg_dump")
