"""typing-assistant pad"""

from argparse import Namespace
from pathlib import Path

from assistant.cli.tray import check_choices
from assistant.desktop.windowing import check_for_windows
from assistant.storage import instance
from assistant.storage.document import Document


def run(options: Namespace) -> int:
    check_choices(options)
    files = [str(Path(options.file).absolute())] if options.file else []
    for file in files:
        Document(Path(file)).read()  # A file that cannot be opened is named here.
    check_for_windows()
    if options.model is None and instance.is_running():
        instance.request("pad", *files)  # One model in memory serves both.
        return 0
    from assistant.app import run_pad  # Importing Qt can itself fail where there is no desktop.

    return run_pad(options.model, files)
