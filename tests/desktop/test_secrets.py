"""With learning on, nothing typed into a secret field is shown, kept or printed."""

import time

from tests.desktop.forms import TOOLKITS
from tests.desktop.session import stop, wait_for

SECRET, PLAIN = "Zqxwvuk", "Okaforina"


def sentences(word):
    """Enough for a word to be learned."""
    return f"Go {word} go. My {word} is. A {word} too. So "


def test_a_password_leaves_no_trace(session, assistant, open_form):
    def type_secret():
        session.type(sentences(SECRET) + "very mu", delay=8)
        time.sleep(0.4)
        assert assistant.overlay() == ""

    assistant.configure(learning="true", on_in="xterm")
    for toolkit in TOOLKITS:
        form = open_form(toolkit)
        for field, key in (("password", "End"), ("password", "F8"), ("shown", "End")):
            form.go_to(field)
            session.press(key, "End")
            type_secret()
        assert (form["password"].count(SECRET), form["shown"].count(SECRET)) == (6, 3)
    terminal = session.start(["xterm", "-T", "asking", "-e", "bash", "-c", "read -s"])
    session.focus("asking")
    type_secret()
    stop(terminal)

    # The same search does find a word that was typed in the open.
    open_form("gtk3")
    session.type(sentences(PLAIN), delay=60)

    def traces(word):
        folders = [assistant.profile.folder / name for name in ("config/typing-assistant", "data", "tray.log")]
        files = [path for folder in folders for path in (folder, *folder.rglob("*")) if path.is_file()]
        files += [path for path in assistant.profile.cache.glob("typing-assistant/**/*") if assistant.wrote(path)]
        forms = [word.lower().encode(encoding) for encoding in ("utf-8", "utf-16-le")]
        return [path.name for path in files if any(form in path.read_bytes().lower() for form in forms)]

    wait_for(lambda: "words.sqlite3" in traces(PLAIN), "the plain word to be learned")
    assert traces(SECRET) == []
    assert SECRET.lower() not in assistant.profile.run("words", "export").stdout.decode().lower()
