"""What the tray and the pad do before they open a window."""

from argparse import Namespace

from assistant import debug
from assistant.lm.catalogue import value_to_save
from assistant.settings.declarations import Settings
from assistant.settings.file import load_settings


def starting_settings(options: Namespace) -> Settings:
    """Reads the settings, and has the debug log follow them. Faulty ones or an unknown model raise UserError."""
    settings = load_settings()
    debug.follow_setting(settings.debug)
    if options.model is not None:
        value_to_save("model", options.model)
    return settings
