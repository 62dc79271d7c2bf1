"""Files that users name appear whole or not at all."""

import errno
import os
import resource
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from oial_dist.base.errors import InputError
from oial_dist.store import Store
from oial_dist.store.output import save_output
from tests.support.command import oial

EXPORT = ("export", "--format", "csv", "--output")
PICTURE = ("replay", "1", "rules.deck.ranks=1", "--picture")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def table():
    return oial("export").out.encode()


@contextmanager
def room_for(size):
    """Writes stop part of the way, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("command", [EXPORT, PICTURE])
def test_a_write_that_fails_keeps_the_old_file_and_makes_no_new_one(command):
    assert oial(*command, "old.svg").status == 0
    before = Path("old.svg").read_bytes()
    with room_for(20):
        statuses = [oial(*command, name).status for name in ("old.svg", "new.svg")]
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"old.svg": before}
    assert statuses == [3, 3]


def test_a_full_disk_is_status_3_from_the_first_write_to_a_store(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    outcome = oial("run", "games=10", "cluster=inline")
    assert outcome.status == 3 and "No space left" in outcome.err
    assert not Store("oial-results", print).exists()


def test_links_owner_and_permissions_stay(table):
    real = Path("elsewhere/real.csv")
    real.parent.mkdir()
    real.write_text("old")
    real.chmod(0o640)
    os.utime(real, (0, 0))
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(real, *owner)
    Path("elsewhere/near").symlink_to("real.csv")
    Path("link").symlink_to("elsewhere/near")
    Path("dangling").symlink_to("new.csv")
    assert oial(*EXPORT, "link").status == oial(*EXPORT, "dangling").status == 0
    assert real.read_bytes() == Path("new.csv").read_bytes() == table
    assert Path("link").is_symlink() and Path("dangling").is_symlink()
    now = real.stat()
    assert (stat.S_IMODE(now.st_mode), now.st_uid, now.st_gid) == (0o640, *owner) and now.st_mtime > 0
    Path("usual").touch()
    assert Path("new.csv").stat().st_mode == Path("usual").stat().st_mode


def test_a_write_protected_file_is_refused(tmp_path):
    Path("kept").write_text("old")
    Path("kept").chmod(0o444)
    tmp_path.chmod(0o777)
    user = os.geteuid()
    os.seteuid(user or 65534)  # Nothing is protected from root.
    try:
        with pytest.raises(InputError, match="permission denied"):
            save_output(Path("kept"), b"new", "kept")
        save_output(Path("other"), b"new", "other")
    finally:
        os.seteuid(user)
    assert Path("kept").read_text() == "old"


def test_a_pipe_is_written_to(table):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert oial(*EXPORT, "pipe").status == 0
        assert reader.read() == table and Path("pipe").is_fifo()


def test_an_open_descriptor_is_written_to_where_it_stands(table):
    with Path("log").open("wb", buffering=0) as log:
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")
        log.write(b"before\n")
        assert oial(*EXPORT, "link").status == 0
        log.write(b"after\n")
    assert Path("log").read_bytes() == b"before\n" + table + b"after\n"


@pytest.mark.parametrize("name", [".", "no/folder", "loop", "/dev/fd/987"])
def test_a_place_that_cannot_be_a_file_is_bad_input(name):
    Path("loop").symlink_to("loop")
    outcome = oial(*EXPORT, name)
    assert outcome.status == 2 and f"error: --output {name}: " in outcome.err


@pytest.mark.extended
def test_an_unbuffered_stdout_that_fills_up_is_status_3():
    code = "import sys; from oial_dist.cli.main import main; sys.exit(main(['export']))"
    with Path("out").open("wb") as out, room_for(20):
        status = subprocess.run([sys.executable, "-Buc", code], stdout=out, stderr=subprocess.DEVNULL).returncode
    assert status == 3
