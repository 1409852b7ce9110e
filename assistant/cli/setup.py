"""The command `setup`: adds the app to the applications menu, and has it start at login."""

from argparse import Namespace

from assistant.desktop.choose import runs_input_method, this_launcher
from assistant.program import NAME


def run(options: Namespace) -> int:
    launcher = this_launcher()
    launcher.add()
    launcher.start_at_login(not options.no_login)
    print(f"{NAME} is in your applications menu, and {'does not start' if options.no_login else 'starts'} at login.")
    if runs_input_method():
        print("Whenever it runs, its input method joins IBus under your own layouts. Your input sources stay the same.")
    return 0
