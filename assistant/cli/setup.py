"""typing-assistant setup"""

from argparse import Namespace

from assistant.desktop.choose import this_launcher
from assistant.program import NAME


def run(options: Namespace) -> int:
    launcher = this_launcher()
    launcher.add()
    launcher.start_at_login(not options.no_login)
    print(f"{NAME} is in your applications menu, and {'does not start' if options.no_login else 'starts'} at login.")
    return 0
