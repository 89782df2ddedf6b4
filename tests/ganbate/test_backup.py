"""Backups of a small stand-in for a site. tests/live/test_operation.py restores a real one."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from ganbate import backups, tasks
from ganbate.backups import DATABASE, KEY, BackupError
from tests.ganbate.smtp import mail_to_loopback
from tests.ganbate.test_attention import alerts, attention, superuser
from tests.moderation.play import moderator

SCHEMA = """
PRAGMA journal_mode=WAL;
CREATE TABLE poker_table (name TEXT PRIMARY KEY);
CREATE TABLE poker_hand (name TEXT REFERENCES poker_table);
CREATE TABLE poker_stamp (place TEXT);
CREATE TABLE django_migrations (app TEXT, name TEXT);
INSERT INTO poker_stamp VALUES ('here');
INSERT INTO poker_table VALUES ('first');
INSERT INTO django_migrations VALUES ('poker', '0001_initial');
"""
DAY = timedelta(days=1)


def sql(folder, statement):
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        return [row[0] for row in database.execute(statement)]


def names(folder):
    return sql(folder, "SELECT name FROM poker_table ORDER BY name")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def data(settings, tmp_path):
    settings.DATA_DIR = data = tmp_path / "my data?"
    settings.GANBATE_BACKUP_DIR = tmp_path / "backups"
    data.mkdir()
    (data / KEY).write_text("first key")
    with closing(sqlite3.connect(data / DATABASE)) as database:
        database.executescript(SCHEMA)
    return data


@pytest.fixture
def copy(data, tmp_path):
    backups.make(tmp_path / "copy")
    return tmp_path / "copy"


def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(
    data, settings, tmp_path, monkeypatch
):
    def refused(why, folder=tmp_path / "copy"):
        before = set(tmp_path.iterdir())
        with pytest.raises(CommandError, match=why):
            call_command("backup", folder)
        assert set(tmp_path.iterdir()) == before

    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 * 10**6))
        refused("the disk has 5.0 MB free")
    sql(data, "INSERT INTO poker_hand VALUES ('gone')")
    refused("a row of poker_hand refers to a missing one of poker_table")
    with closing(sqlite3.connect(data / DATABASE)) as database:
        unchecked = "PRAGMA ignore_check_constraints=ON; INSERT INTO purse VALUES (-1)"
        database.executescript(f"CREATE TABLE purse (n CHECK (n >= 0)); {unchecked}")
    refused("the copy is damaged")
    for path in data.iterdir():
        path.unlink()
    refused("There is no site")
    (data / DATABASE).touch()
    refused("holds no site")
    (data / DATABASE).write_text("not a database" * 100)
    refused("Cannot copy the site")
    refused("File exists", tmp_path)
    settings.SERVICE_URLS = ("postgresql://", "redis://")
    refused("pg_dump")


def test_a_daily_one_that_was_compressed_is_not_taken_for_one_cut_short(data, clock):
    tasks.back_up()
    [first] = backups.daily()
    packed = (first / DATABASE).rename(first / f"{DATABASE}.gz")
    clock.now += DAY
    tasks.back_up()
    assert (packed.exists(), len(backups.daily())) == (True, 1)


def test_one_is_made_each_day_and_only_the_oldest_daily_ones_go(data, clock, settings):
    settings.GANBATE_BACKUPS_KEPT, home = 3, settings.GANBATE_BACKUP_DIR
    for name in ("daily-by-hand", "daily-2020-01-01-000000"):
        (home / name).mkdir(parents=True)
        (home / name / "unfinished").touch()
    days = [clock.now + n * DAY for n in range(5)]
    for day in days:
        for clock.now in (day, day + DAY * 0.99):
            tasks.back_up()
    kept = [day.strftime(backups.DAILY) for day in days[2:]]
    assert sorted(path.name for path in home.iterdir()) == [*kept, "daily-by-hand"]
    assert (names(newest := home / kept[-1]), (newest / KEY).read_text()) == (
        ["first"],
        "first key",
    )
    assert sql(newest, "SELECT place FROM poker_stamp") == [backups.COPIED]
    boss = superuser()
    assert attention(boss)["Backed up 23\xa0hours, 45\xa0minutes ago"] is False
    clock.now += DAY
    assert attention(boss)["Backed up 1\xa0day, 23\xa0hours ago"] is True
    settings.GANBATE_BACKUPS_KEPT = 0
    tasks.back_up()
    assert [path.name for path in backups.daily()] == kept


def test_a_failure_keeps_the_old_ones_and_is_told_once_until_it_is_mended(
    data, clock, settings, django_capture_on_commit_callbacks
):
    settings.GANBATE_BACKUPS_KEPT, boss, mod = 1, superuser(), moderator("mod")
    tasks.back_up()
    good = backups.daily()
    sql(data, "INSERT INTO poker_hand VALUES ('gone')")
    with mail_to_loopback(settings) as inbox:
        with django_capture_on_commit_callbacks(execute=True):
            for wait in (DAY, DAY / 100, DAY / 10):
                clock.now += wait
                tasks.back_up()
        assert [each["Subject"] for each in inbox()] == ["The site's daily backup has failed."]
    assert (alerts(boss), alerts(mod), backups.daily()) == (["backup_failed"], [], good)
    assert attention(boss)["The last backup failed"] is True
    assert boss.get("/admin/venue/backup/").text.count("Failed. Cannot copy") == 2
    sql(data, "DELETE FROM poker_hand")
    clock.now += backups.RETRY_AFTER
    tasks.back_up()
    assert (alerts(boss), attention(boss)["Backed up 0\xa0minutes ago"]) == ([], False)
    assert len(backups.daily()) == 1


def test_a_restore_keeps_what_it_replaces_even_after_a_crash_and_can_be_undone(data, copy):
    with closing(sqlite3.connect(data / DATABASE, isolation_level=None)) as running:
        running.execute("INSERT INTO poker_table VALUES ('only in the log')")
        at_the_crash = contents(data)
    for path, content in at_the_crash.items():
        path.write_bytes(content)
    (data / KEY).write_text("second key")
    before = contents(copy)
    kept = backups.put_back(copy)
    assert (names(data), (data / KEY).read_text(), contents(copy)) == (
        ["first"],
        "first key",
        before,
    )
    backups.put_back(kept)
    assert (names(data), (data / KEY).read_text()) == (["first", "only in the log"], "second key")
    assert sql(data, "SELECT place FROM poker_stamp") == [backups.COPIED]


def test_a_ruined_site_or_an_empty_folder_can_be_restored_to(data, copy):
    (data / DATABASE).write_text("ruined")
    assert (backups.put_back(copy) / DATABASE).read_text() == "ruined"
    (data / DATABASE).unlink()
    assert (backups.put_back(copy), names(data)) == (None, ["first"])


def test_a_restore_that_is_refused_changes_nothing(data, copy, monkeypatch):
    def refused(why, folder=copy):
        before = contents(data)
        with pytest.raises(BackupError, match=why):
            backups.put_back(folder)
        assert contents(data) == before

    refused("is not a backup", copy / DATABASE)
    refused("own data folder", data)
    sql(copy, "INSERT INTO django_migrations VALUES ('poker', '9999_from_the_future')")
    refused("newer release")
    os.truncate(copy / DATABASE, 5000)
    refused("malformed")
    with pytest.raises(CommandError, match="has no daily ones"):
        call_command("restore")
    monkeypatch.setattr(os, "geteuid", lambda: data.stat().st_uid + 1)
    with pytest.raises(CommandError, match="as the user who owns"):
        call_command("restore", copy)
