"""The reasons why the assistant is off, each with what the user can do about it."""

from enum import Enum, unique

USE_THE_PAD = "Write in the writing pad, and paste the text there"


@unique
class Off(Enum):
    """Why there is no field to help in.

    The tray says the `reason`, and under it the `advice`: the cure, or else what does work. Both are one line of a
    menu. "{application}" and "{site}" stand for their names, and "below" are the switches.
    """

    NO_FIELD = ("Waiting for a text field", "Click where you want to write")
    # A menu, a lock screen or a window of ours has the keyboard. The tray goes on speaking of the last application.
    AWAY = ("", "")
    PASSWORD = ("Off in a password field", "Passwords are never read. It works again in the next text field")
    PASSWORD_MANAGER = ("Off in a password manager", "To get suggestions in its notes, turn it on below")
    REMOTE = ("Off on another computer's screen", "Install Typing Assistant on that computer to get help there")
    TERMINAL = ("Off in a terminal", "To get suggestions at the prompt, turn it on below")
    INNER_TERMINAL = ("Off in a terminal inside {application}", "It works in the other text fields there")
    CODE = ("Off in a code editor", "To write prose there, turn it on below")
    CODE_FIELD = ("Off in a field for code", "It works in fields for prose, such as a comment or a message")
    ADDRESS = (
        "Off in a field that completes by itself, such as an address bar",
        "It works in plain text fields, such as a message",
    )
    CANVAS = ("Off: this editor draws its own text", USE_THE_PAD)
    INPUT_METHOD = ("Off while another input method is on", "Switch to a plain keyboard layout to get suggestions")
    UNKNOWN_KIND = (
        "Off: this field may hold a password",
        "It cannot be turned on here. It works in messages and notes",
    )
    SWITCHED_OFF = ("Off in {application}, as you chose", "To get suggestions again, turn it on below")
    SITE_SWITCHED_OFF = ("Off for {site}, as you chose", "To get suggestions again, turn it on below")
    SHARES_NO_TEXT = (
        "Off: {application} does not share its text",
        "Turn it on below to follow your keys instead, passwords included",
    )
    # As SHARES_NO_TEXT, on a desktop that does not tell of the clicks which move the caret.
    KEYS_NOT_FOLLOWED = ("Off: {application} does not share its text", USE_THE_PAD)
    NEEDS_RESTART = (
        "Off until {application} is restarted with accessibility on",
        "Turn on accessibility if it is off, then quit and reopen the application",
    )
    BYPASSES_INPUT_METHOD = (
        "Off: {application} passes its keys to no input method",
        "Start it with --enable-wayland-ime, or with no GTK_IM_MODULE or QT_IM_MODULE",
    )
    NO_VIRTUAL_KEYBOARD = (
        "Off: the assistant is not Plasma's Virtual Keyboard",
        "Choose “Set up the keyboard…” to make it so",
    )
    ELEVATED = ("Off in a window that runs as administrator", "Start it without those rights, or use the writing pad")
    SECURE_INPUT = (
        "Off while a program has secure input on",
        "Close any password prompt, or untick Terminal's Secure Keyboard Entry",
    )
    NOT_EDITABLE = ("Off: this field cannot be edited safely", USE_THE_PAD)
    UNREADABLE = ("Off: this field cannot be read", "Click outside it and then in it, or restart the application")
    PAUSED = ("Paused", "Choose Resume to get suggestions again")
    STOPPED = ("Off: the desktop helper is starting again", "If this lasts, run “typing-assistant doctor”")

    def __init__(self, reason: str, advice: str) -> None:
        self.reason = reason
        self.advice = advice

    @classmethod
    def listed(cls, key: str | None) -> "Off | None":
        """Returns the member for a key of the tables in applications.toml, which are the members' names."""
        return cls[key.upper()] if key else None

    @property
    def can_be_turned_on(self) -> bool:
        """Whether this reason ends when the user turns the assistant on for the application."""
        return self in (Off.PASSWORD_MANAGER, Off.TERMINAL, Off.CODE, Off.SWITCHED_OFF, Off.SHARES_NO_TEXT)

    @property
    def is_about_the_desktop(self) -> bool:
        """Whether this reason holds whichever application has the focus."""
        return self in (Off.PAUSED, Off.STOPPED, Off.NO_VIRTUAL_KEYBOARD)
