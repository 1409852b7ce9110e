"""The reasons why the assistant is off."""

from enum import Enum


class Off(Enum):
    """Why there is no field to help in. Each value is what the tray says."""

    NO_FIELD = "Waiting for a text field"
    # A menu, a lock screen or a window of ours has the keyboard. The tray goes on saying what it said.
    AWAY = ""
    PASSWORD = "Off in a password field"
    PASSWORD_MANAGER = "Off in a password manager"
    REMOTE = "Off on another computer's screen"
    TERMINAL = "Off in a terminal"
    INNER_TERMINAL = "Off in a terminal inside this application"
    CODE = "Off in a code editor"
    CODE_FIELD = "Off in a field for code"
    ADDRESS = "Off in a field that completes by itself, such as an address bar"
    CANVAS = "Off: this editor draws its own text"
    INPUT_METHOD = "Off while another input method is on"
    UNKNOWN_KIND = "Off: this field may hold a password"
    SWITCHED_OFF = "Off in this application, as you chose"
    SHARES_NO_TEXT = "Off: this application does not share its text"
    NEEDS_RESTART = "Off until this application is restarted with accessibility on"
    BYPASSES_INPUT_METHOD = "Off: this application passes its keys to no input method"
    NO_VIRTUAL_KEYBOARD = "Off until the keyboard is set up"
    ELEVATED = "Off in a window that runs as administrator"
    SECURE_INPUT = "Off while a program has secure input on"
    NOT_EDITABLE = "Off: this field cannot be edited safely"
    UNREADABLE = "Off: this field cannot be read"
    PAUSED = "Paused"
    STOPPED = "Off: the desktop helper is starting again"

    @property
    def can_be_turned_on(self) -> bool:
        """Whether this reason ends when the user turns the assistant on for the application."""
        return self in (Off.PASSWORD_MANAGER, Off.TERMINAL, Off.CODE, Off.SWITCHED_OFF, Off.SHARES_NO_TEXT)
