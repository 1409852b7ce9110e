"""With --debug on, the real app logs what it does in a real editor, and nothing of what is typed there."""

import re

from tests.desktop.editor import Editor
from tests.desktop.forms import Form
from tests.desktop.tray_app import APP_COMMAND, Assistant

PASSWORD = "Zqxwvuk"
# No message of ours has a use for any of these words, or for a word that begins like one.
MARKED_TEXT = "Okaforina bakes scrumptious chocolate biscuts. Zanzibar marmelade smells gorgeous. "
# What the app offers in the place of the misspellings.
FIXES = "biscuits marmalade"
# The log is searched for this many first letters of each word, so that a word that is half typed is found too.
SEARCHED_LETTERS = 4
# A line is such as "10:11:12.123 engine/engine: message".
_PACKAGE_OF_A_LINE = re.compile(r"^\d\d:\d\d:\d\d\.\d{3} (\w+)/[\w/]+: ", re.MULTILINE)


def test_the_log_holds_no_typed_word(session, profile, tmp_path):
    profile.jsonl("config", lines=[{"key": "learning", "value": True}])
    assistant = Assistant(session, profile, command=[*APP_COMMAND, "--debug"])
    assistant.wait_until_it_says("Ready, with the model fast.")

    editor = Editor(session, "mousepad", tmp_path / "letter.txt")
    assistant.type("Okaforina bakes scrumptious chocol")
    assistant.wait_for_overlay("Tab: chocolate")
    assistant.accept()
    assistant.type("biscuts ")
    assistant.wait_for_overlay("Tab: biscuts → biscuits")
    assistant.accept()
    editor.expect("Okaforina bakes scrumptious chocolate biscuits ")
    assistant.accept("alt+z")
    editor.expect("Okaforina bakes scrumptious chocolate biscuts ")
    session.press("BackSpace")
    assistant.type(". Zanzibar marmelade smells gorgeous. ")
    editor.expect(MARKED_TEXT)

    form = Form(session, "gtk3")
    form.go_to("password")
    session.type(PASSWORD)
    form.expect(PASSWORD, "password")
    assistant.expect_no_overlay()

    words = re.findall(r"\w+", f"{MARKED_TEXT} {FIXES} {PASSWORD}".lower())
    log = assistant.output
    assert [word for word in words if word[:SEARCHED_LETTERS] in log.lower()] == []
    assert {"engine", "service", "desktop"} <= set(_PACKAGE_OF_A_LINE.findall(log))
