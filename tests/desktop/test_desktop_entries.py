"""The names that people know, from desktop entries like those that distributions install."""

import os

import pytest

from assistant.desktop.linux.desktop_entries import display_name_of, identity_of
from assistant.protocol.switches import Switches

ENTRIES = {
    "thunderbird": "Name=Thunderbird\nExec=thunderbird %u\nStartupWMClass=thunderbird-default\n"
    "[Desktop Action compose]\nName=Write new message",
    "org.gnome.TextEditor": "Name[de]=Texteditor\nName=Text Editor\nName[pt_BR]=Editor\nExec=gnome-text-editor %U",
    "org.gnome.Terminal": "Name=Terminal\nExec=gnome-terminal\nStartupWMClass=Gnome-terminal",
    "org.mozilla.firefox": "Name=Firefox\nExec=/usr/bin/flatpak run --branch=stable org.mozilla.firefox @@u %u @@",
    "libreoffice-writer": "Name=LibreOffice Writer\nExec={office} --writer %U\nStartupWMClass=libreoffice-writer",
    "libreoffice-calc": "Name=LibreOffice Calc\nExec={office} --calc %U",
    "chromium": "Name=Chromium\nExec=chromium %U",
    "chrome-abc-Default": "Name=A web app\nExec=chromium --app-id=abc\nStartupWMClass=crx_abc",
    "org.xfce.mousepad": "Name=Mousepad\nExec=mousepad %U",
    "org.xfce.mousepad-settings": "Name=Text Editor Settings\nExec=mousepad --preferences",
    "notes": "Name=Notes\nExec=java -jar notes.jar",
    "diary": 'Name=Diary\nExec=env MODE=1 "/opt/my diary/diary-bin" %f',
    "python3": "Name=Python\nExec=python3\nTerminal=true",
    "broken": "Name=Broken\nExec='unclosed",
}


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """Installs the entries for all users, and gives a function that adds one for this user."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user"))
    monkeypatch.setenv("XDG_DATA_DIRS", f"{tmp_path}/missing:{tmp_path}/system")
    monkeypatch.setenv("LANGUAGE", "en")

    def write(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)

    office = tmp_path / "libreoffice"
    office.symlink_to(tmp_path / "soffice")
    for entry_id, text in ENTRIES.items():
        write(
            f"system/applications/{entry_id}.desktop", f"# A comment\n[Desktop Entry]\n{text.format(office=office)}\n"
        )
    write("system/dbus-1/services/org.gnome.Terminal.service", "[D-BUS Service]\nExec=/lib/gnome-terminal-server\n")
    (tmp_path / "system/applications/binary.desktop").write_bytes(b"\xff\x00[")
    os.mkfifo(tmp_path / "system/applications/pipe.desktop")
    return lambda entry_id, text: write(f"user/applications/{entry_id}.desktop", f"[Desktop Entry]\n{text}")


@pytest.mark.parametrize(
    ("name", "program", "display_name"),
    [
        ("thunderbird-default", "thunderbird", "Thunderbird"),
        ("gnome-text-editor", "", "Text Editor"),
        ("org.gnome.texteditor", "", "Text Editor"),
        ("Firefox", "xdg-dbus-proxy", "Firefox"),
        ("libreoffice-writer", "soffice.bin", "LibreOffice Writer"),
        ("soffice", "soffice.bin", "LibreOffice"),
        ("Chromium", "chromium", "Chromium"),
        ("mousepad", "mousepad", "Mousepad"),
        ("main", "diary-bin", "Diary"),
        ("Spreadsheet", "java", "Spreadsheet"),
        ("script.py", "python3", "script.py"),
        ("", "unknown", "unknown"),
    ],
)
def test_the_name_that_people_know(name, program, display_name):
    assert identity_of(name, program).display_name == display_name


@pytest.mark.parametrize(
    ("language", "name"), [("de_AT.UTF-8", "Texteditor"), ("xx:pt_BR", "Editor"), ("pt", "Text Editor")]
)
def test_the_name_is_in_the_users_language_and_the_key_is_not(monkeypatch, language, name):
    monkeypatch.setenv("LANGUAGE", language)
    identity = identity_of("gnome-text-editor")
    assert (identity.display_name, identity.key) == (name, "org.gnome.texteditor")


@pytest.mark.parametrize(
    ("on_x11", "on_wayland"), [("thunderbird-default", "Thunderbird"), ("Gnome-terminal", "gnome-terminal-server")]
)
def test_one_choice_holds_on_x11_and_on_wayland_whichever_name_it_was_stored_by(on_x11, on_wayland):
    identities = [identity_of(on_x11), identity_of(on_wayland)]
    for stored in (on_x11.lower(), on_wayland.lower(), identities[0].key):
        switches = Switches(off_in=(stored,))
        for identity in identities:
            assert switches.choices_for(identity).is_turned_off
            assert switches.with_application(identity, turn_on=True) == Switches()
        assert not switches.choices_for(identity_of("chromium")).is_turned_off


def test_the_users_own_entries_count_first_and_at_once(install):
    assert display_name_of("thunderbird-default") == "Thunderbird"
    install("thunderbird", "Name=My mail\nStartupWMClass=thunderbird-default")
    install("org.gnome.TextEditor", "Name=Text Editor\nHidden=true")
    assert display_name_of("thunderbird-default") == "My mail"
    assert display_name_of("gnome-text-editor") == "gnome-text-editor"
