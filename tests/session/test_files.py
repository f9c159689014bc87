"""Writing a file so that no crash can spoil it."""

import contextlib
import os
import threading

import pytest

from clock_solitaire.session import write_atomically

from ..helpers import refused


def test_another_writers_temporary_file_is_never_taken_over(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "same")
    other = tmp_path / ".save.json.same.tmp"
    other.write_text("theirs")
    with refused(FileExistsError):
        write_atomically(tmp_path / "save.json", "ours")
    assert other.read_text() == "theirs"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path = tmp_path / "save.json"
    write_atomically(path, "old ♠")

    def disk_full(_):
        raise OSError("disk full")

    monkeypatch.setattr(os, "fsync", disk_full)
    with refused(OSError, "disk full"):
        write_atomically(str(path), "new")
    assert path.read_text("utf-8") == "old ♠"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", "text")
    assert (tmp_path / "real").read_text() == "text"


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "save.json"
    path.write_text("old")
    path.chmod(0o444)
    with refused(PermissionError, "read-only"):
        write_atomically(path, "new")
    assert path.read_text() == "old"


def test_a_file_gets_exactly_the_bytes_of_the_text(tmp_path):
    write_atomically(tmp_path / "file", "a\nb\r\n♠")
    assert (tmp_path / "file").read_bytes() == "a\nb\r\n♠".encode()
    assert os.name == "nt" or (tmp_path / "file").stat().st_mode & 0o777 == 0o600


def test_an_unwritable_folder_is_refused_at_the_first_try(tmp_path, monkeypatch):
    tries = []

    def forbidden(path, *_):
        tries.append(path)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "open", forbidden)
    with refused(PermissionError):
        write_atomically(tmp_path / "file", "text")
    assert len(tries) == 1


def test_a_file_is_replaced_once_a_reader_lets_go_of_it(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    closer = threading.Timer(0.2, path.open().close)
    closer.start()
    write_atomically(path, "new")
    closer.join()
    assert path.read_text() == "new"


@pytest.mark.parametrize(("patience", "written"), [(5, "new"), (0, "old")])
def test_replacing_is_tried_again_only_while_patience_lasts(
    tmp_path, monkeypatch, patience, written
):
    path, faults, replace = tmp_path / "file", [PermissionError()] * 2, type(tmp_path).replace

    def busy(*paths):
        if faults:
            raise faults.pop()
        return replace(*paths)

    path.write_text("old")
    monkeypatch.setattr("clock_solitaire.session._files._PATIENCE", patience)
    monkeypatch.setattr(type(path), "replace", busy)
    with contextlib.suppress(PermissionError):
        write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == [written]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no FIFO")
@pytest.mark.parametrize("name", ["pipe", "link"])
def test_a_pipe_is_not_replaced(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    with refused(OSError, "not a regular file"):
        write_atomically(tmp_path / name, "text")
    assert (tmp_path / "pipe").is_fifo()
    assert len(list(tmp_path.iterdir())) == 2
