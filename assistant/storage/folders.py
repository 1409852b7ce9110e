"""The folders where the user's files and our own resources are kept."""

from pathlib import Path

import appdirs

from assistant.program import COMMAND

_USER_FOLDERS = appdirs.AppDirs(COMMAND, appauthor=False)
_PACKAGE = Path(__file__).parents[1]
# A wheel has the resources inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
ICON = RESOURCES / "icons/typing-assistant.svg"


def config_folder() -> Path:
    """Returns the folder of the settings file."""
    return Path(_USER_FOLDERS.user_config_dir)


def cache_folder() -> Path:
    """Returns the folder that holds only what can be fetched or built again."""
    return Path(_USER_FOLDERS.user_cache_dir)


def data_folder() -> Path:
    """Returns the folder of the user's words and statistics, and of the running app's lock."""
    return Path(_USER_FOLDERS.user_data_dir)
