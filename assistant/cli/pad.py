"""The command `pad`, which opens the writing pad: in the running app if there is one, or else by itself."""

from argparse import Namespace
from pathlib import Path

from assistant.cli.startup import starting_settings
from assistant.desktop.windowing import check_window_system
from assistant.storage import instance
from assistant.storage.document import Document


def run(options: Namespace) -> int:
    starting_settings(options)
    files = []
    if options.file:
        path = Path(options.file).absolute()
        Document(path).read()  # A file that cannot be opened is named here, in the terminal.
        files.append(str(path))
    check_window_system()
    if options.model is None and instance.is_running():
        instance.request(instance.Action.OPEN_PAD, *files)  # One model in memory serves both.
        return 0
    from assistant.app import run_pad  # Importing Qt can itself fail where there is no desktop.

    return run_pad(options.model, files)
