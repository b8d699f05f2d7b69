"""`hotfoot backup` and `hotfoot restore`."""

import sqlite3

import pytest

from tests.support.scenarios import AUTOPILOT_CHASE, LONG_CHASE, PNG


@pytest.mark.parametrize("source", ["sqlite", "redis"])
def test_tables_in_play_are_backed_up_and_restored_into_the_other_store(
    hotfoot, start_server, start_redis, tmp_path, source
):
    redis, file = start_redis(), tmp_path / "Thursday's backup #1.db"
    servers = [start_server("sqlite"), start_server(redis.url)]
    old, new = servers if source == "sqlite" else reversed(servers)
    table, busy = old.make_table(LONG_CHASE), old.make_table(AUTOPILOT_CHASE)
    image = table.request("POST", "/images", content=PNG).json()["id"]
    ada, gm = table.seat("Ada"), table.start()
    gm.do("new_chase", scenario=LONG_CHASE, start=True)
    ack = gm.do("adjust", id="kept", title="Kept")
    playing = busy.start()
    playing.do("configure", pace=1)
    library = table.request("GET", "/library").json()

    assert "Saved 2 tables" in hotfoot("backup", file, *old.options).output
    old.kill()
    assert file.stat().st_mode & 0o077 == 0
    assert hotfoot("restore", file, *new.options).output == "Restored 2 tables.\n"

    table.server = busy.server = new
    assert busy.join().seq >= playing.seq
    assert table.join(ada.token).view == ada.reach(ack["seq"]).view
    assert table.request("GET", f"/images/{image}").content == PNG
    assert table.request("GET", "/library").json() == library
    gm = table.join()
    assert gm.do("adjust", id="kept", title="Kept") == ack
    gm.do("undo")
    gm.do("resume", chase=library["shelf"][0]["id"])

    assert "Skipped 2 tables" in hotfoot("restore", file, *new.options).output
    assert table.join().seq == gm.seq


def test_a_backup_never_overwrites_and_a_failed_one_leaves_nothing(hotfoot, tmp_path, redis_server):
    (file := tmp_path / "notes.txt").write_text("mine")
    for words, cause in [
        ([file], "already exists"),
        ([tmp_path / "new.db"], "No such file"),
        ([tmp_path / "nowhere/new.db", "--redis", redis_server.url], "Cannot write"),
    ]:
        result = hotfoot("backup", *words)
        assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "mine")


def test_a_file_that_is_no_backup_is_named_and_left_alone(hotfoot, tmp_path):
    (tmp_path / "text.db").write_text("Not a database, but long enough to be read as one." * 9)
    (tmp_path / "empty.db").touch()
    sqlite3.connect(tmp_path / "other.db").execute("CREATE TABLE songs (name)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in (*before, tmp_path / "missing.db", tmp_path):
        result = hotfoot("restore", path)
        assert (result.exit_code, str(path) in result.stderr) == (2, True), result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("127.0.0.1:{port}", "not a Redis URL"),
        ("http://127.0.0.1:{port}", "not a Redis URL"),
        ("redis+sentinel://127.0.0.1:{port}", "not a Redis URL"),
        ("redis+cluster://127.0.0.1:port", "not a Redis URL"),
        ("redis://:hunter2@127.0.0.1:{port}?nonsense=1", "nonsense"),
        ("redis+sentinel://:hunter2@127.0.0.1:{port}/chases", "No master"),
        ("redis+cluster://:hunter2@127.0.0.1:{port}", "cannot be connected"),
    ],
)
def test_a_bad_redis_url_is_explained_without_its_password(
    hotfoot, tmp_path, dead_port, url, cause
):
    result = hotfoot("backup", tmp_path / "new.db", "--redis", url.format(port=dead_port))
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert "hunter2" not in result.stderr
