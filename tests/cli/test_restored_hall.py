"""A running hall's daily backup, restored where none of its files or flags are left."""

import shutil

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api import Player
from tests.support.processes import Hall, fetch, letterhall

pytestmark = pytest.mark.heavy


def backup_age(hall):
    families = text_string_to_metric_families(fetch(hall.metrics_urls["game"]))
    return next(f for f in families if f.name == "letterhall_backup_age_seconds").samples[0].value


def test_the_lists_amendments_keys_and_settings_come_back(start_hall, tmp_path, with_ai_cache):
    (files := tmp_path / "files").mkdir()
    (files / "club.txt").write_text("bär\nbären\nöl\ntür\n")
    (files / "more.txt").write_text("+süß\n-öl\n")
    (files / "english.txt").write_text("+qi\n")
    hall = start_hall(
        *("--words", f"club={files}/club.txt", "--alphabet", "club=de"),
        *("--amend", f"club={files}/more.txt", "--amend", f"standard={files}/english.txt"),
        *("--access", "accounts", "--daily-backups", "2", "--backup-dir", tmp_path / "backups"),
    )
    hall.wait_until(lambda: backup_age(hall) < 3600)
    (daily,) = (tmp_path / "backups").iterdir()
    assert daily.stat().st_mode & 0o077 == 0
    ada = Player.account(hall.url)
    known = {path: ada.get(path) for path in ("/word-lists", "/hall", "/me/notices")}
    assert known["/me/notices"]["push_key"]
    assert letterhall("db", "backup", tmp_path / "now.db", data_dir=hall.data_dir).returncode == 0
    hall.stop()
    for folder in (files, hall.data_dir):
        shutil.rmtree(folder)

    data = tmp_path / "restored" / "data"
    assert letterhall("db", "restore", tmp_path / "now.db", data_dir=data).returncode == 0
    with Hall(with_ai_cache(data).parent) as restored:
        ada = Player(restored.url, ada.token)
        assert {path: ada.get(path) for path in known} == known
        assert (data / "backups").is_dir()
