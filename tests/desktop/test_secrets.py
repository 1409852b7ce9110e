"""With learning on, nothing typed into a secret field is shown, kept or printed."""

from tests.desktop.forms import TOOLKITS
from tests.desktop.session import stop
from tests.desktop.waiting import wait_for

SECRET = "Zqxwvuk"
PLAIN = "Okaforina"


def sentences(word):
    """Three sentences with the word, which is enough for it to be learned."""
    return f"Go {word} go. My {word} is. A {word} too. So "


def type_the_secret(session, assistant):
    assistant.type(sentences(SECRET) + "very mu", interval_ms=8)
    assistant.expect_no_overlay()


def type_the_secret_in_each_password_field(session, assistant, form):
    """Those are one that hides its text, the same once it shows it, and one that has always shown it."""
    for field, key in (("password", "End"), ("password", "F8"), ("shown", "End")):
        form.go_to(field)
        session.press(key, "End")
        type_the_secret(session, assistant)
    assert form["password"].count(SECRET) == 6
    assert form["shown"].count(SECRET) == 3


def files_with(word, paths):
    """The names of those files that hold the word, in any case, as UTF-8 or as UTF-16."""
    encoded = [word.lower().encode(encoding) for encoding in ("utf-8", "utf-16-le")]
    files = [path for path in paths if path.is_file()]
    return [path.name for path in files if any(each in path.read_bytes().lower() for each in encoded)]


def files_of(assistant):
    """All that the app can have written: its output, its settings, its data, and what is new in the shared cache."""
    home = assistant.profile.folder
    cached = [
        path for path in assistant.profile.cache.glob("typing-assistant/**/*") if assistant.may_have_written(path)
    ]
    return [home / "tray.log", *home.glob("config/typing-assistant/**/*"), *home.glob("data/**/*"), *cached]


def test_a_password_leaves_no_trace(session, assistant, open_form):
    assistant.configure(learning="true", on_in="xterm")
    for toolkit in TOOLKITS:
        type_the_secret_in_each_password_field(session, assistant, open_form(toolkit))
    terminal = session.start(["xterm", "-T", "asking", "-e", "bash", "-c", "read -s"])
    session.focus("asking")
    type_the_secret(session, assistant)
    stop(terminal)

    # The same search does find a word that was typed in the open.
    open_form("gtk3")
    assistant.type(sentences(PLAIN), interval_ms=60)
    wait_for(lambda: "words.sqlite3" in files_with(PLAIN, files_of(assistant)), "the plain word to be learned")
    assert files_with(SECRET, files_of(assistant)) == []
    assert SECRET.lower() not in assistant.profile.run("words", "export").stdout.decode().lower()
