"""`setup` and `uninstall`, and moving the user's words to another computer."""

import configparser
import subprocess
import sys

import pytest

from assistant.desktop.linux.launcher import XdgLauncher


def user_files(profile):
    return sorted(str(path.relative_to(profile.folder)) for path in profile.folder.rglob("*") if path.is_file())


def test_setup_adds_and_uninstall_removes_and_keeps_the_data_unless_asked(bare_profile):
    for command in (["setup"], ["setup"], ["config", "suggestions", "4"], ["words", "add", "Okafor"]):
        assert bare_profile.run(*command).returncode == 0
    entry = configparser.ConfigParser()
    entry.read(bare_profile.folder / "config/autostart/typing-assistant.desktop")
    assert b"usage" in subprocess.check_output(entry["Desktop Entry"]["Exec"] + " --help", shell=True)
    assert sum(name.endswith((".desktop", ".svg")) for name in user_files(bare_profile)) == 3

    assert bare_profile.run("uninstall").returncode == 0
    assert not any(name.endswith((".desktop", ".svg")) for name in user_files(bare_profile))
    assert bare_profile.run("words").stdout == b"Okafor\tadded\n"
    assert bare_profile.run("uninstall", "--data").returncode == 0
    assert user_files(bare_profile) == []


def test_an_odd_path_stays_one_argument(tmp_path, monkeypatch):
    program = tmp_path / 'my "$HOME" `apps` \\ dir'
    program.write_text(f'#!/bin/sh\necho "$*" >{tmp_path}/started\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    XdgLauncher().add()
    launch = "import sys; from gi.repository import Gio; Gio.DesktopAppInfo.new_from_filename(sys.argv[1]).launch()"
    entry = tmp_path / "data/applications/typing-assistant.desktop"
    subprocess.run(["/usr/bin/python3", "-c", launch, entry], check=True, capture_output=True)
    assert (tmp_path / "started").read_text() == "-P -m assistant --launched\n"


def test_an_export_comes_back_whole(bare_profile):
    text = bare_profile.folder / "text"
    export = bare_profile.folder / "export"
    text.write_text("We met Ngozi Okafor. I like Ngozi Okafor. Ask Ngozi Okafor now.")
    bare_profile.run("learn", "--model", "instant", text)
    bare_profile.run("words", "add", "Siobhan")
    export.write_bytes(bare_profile.run("words", "export").stdout)
    bare_profile.run("words", "forget", "--all")
    for _ in range(2):
        assert bare_profile.run("words", "import", export).returncode == 0
    assert bare_profile.run("words", "export").stdout == export.read_bytes()
    assert bare_profile.run("predict", "--model", "instant", "Call Ngozi ").stdout.startswith(b"Okafor\t")


@pytest.mark.parametrize(
    ("data", "words", "cause"),
    [
        (b"\xef\xbb\xbfOkafor\r\n\r\n  Siobhan \r\n", b"Okafor\tadded\nSiobhan\tadded\n", ""),
        (b"Okafor\nIt is a letter to you.\n", b"", "line 2,"),
        (b'{"text": "a", "sentences": -1}', b"", "line 1,"),
        ("Zoë\r\n".encode("utf-16"), "Zoë\tadded\n".encode(), ""),
        ("Zoë\r\n".encode("cp1252"), "Zoë\tadded\n".encode(), ""),
        (b"Okafor\0", b"", "is not text"),
    ],
)
def test_a_list_is_imported_and_another_file_refused_whole(bare_profile, data, words, cause):
    (bare_profile.folder / "list").write_bytes(data)
    assert cause in bare_profile.run("words", "import", "list").message
    assert bare_profile.run("words").stdout == words
