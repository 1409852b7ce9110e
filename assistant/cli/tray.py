"""typing-assistant, with no command."""

from argparse import Namespace
from typing import NoReturn

from assistant.desktop.choose import this_system
from assistant.language.loading import is_at_hand
from assistant.language.ngram.names import check_ngram
from assistant.storage.settings_file import load_settings


def run(options: Namespace) -> NoReturn:
    settings = load_settings()
    if options.model is not None:
        is_at_hand(options.model)  # Raises for a name that is no model.
    if settings.mix.lower() != "none":
        check_ngram(settings.mix)
    system = this_system()
    from assistant.app import run_tray  # Importing Qt can itself fail where there is no desktop.

    run_tray(system, options.model)
