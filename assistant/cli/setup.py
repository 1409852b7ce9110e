"""The command `setup`: adds the app to the applications menu, has it start at login, and sets up the keyboard."""

import sys
from argparse import Namespace

from assistant.desktop.choose import UnsupportedDesktop, runs_ibus_engine, this_launcher, this_system
from assistant.errors import UserError
from assistant.program import COMMAND, NAME
from assistant.protocol.system import KeyboardSetup


def run(options: Namespace) -> int:
    launcher = this_launcher()
    launcher.add()
    launcher.start_at_login(not options.no_login)
    print(f"{NAME} is in your applications menu, and {'does not start' if options.no_login else 'starts'} at login.")
    if runs_ibus_engine():
        print("Whenever it runs, its input method joins IBus under your own layouts. Your input sources stay the same.")
    try:
        keyboard_setup = this_system().keyboard_setup
    except UnsupportedDesktop as reason:
        print(reason)
        return 0
    except UserError:
        if options.virtual_keyboard:
            raise
        return 0  # The launcher may be meant for another session, and `doctor` tells what this one lacks.
    if keyboard_setup and not keyboard_setup.is_done():
        _offer(keyboard_setup, has_agreed=options.virtual_keyboard)
    return 0


def _offer(keyboard_setup: KeyboardSetup, has_agreed: bool) -> None:
    print(keyboard_setup.question())
    if has_agreed or _asks_and_agrees():
        keyboard_setup.carry_out()
        print("The keyboard is set up.")
    else:
        print(f"It is unchanged, so only the pad gets suggestions. To agree: {COMMAND} setup --virtual-keyboard")


def _asks_and_agrees() -> bool:
    """Asks at a terminal. A script has nobody to ask."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Change the setting? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
