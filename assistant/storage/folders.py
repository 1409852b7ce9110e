"""Where things are kept."""

from pathlib import Path

import appdirs

_DIRS = appdirs.AppDirs("typing-assistant", appauthor=False)
_PACKAGE = Path(__file__).parents[1]
# A wheel has the resources inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
ICON = RESOURCES / "icons/typing-assistant.svg"


def config_folder() -> Path:
    return Path(_DIRS.user_config_dir)


def cache_folder() -> Path:
    """Holds only what can be fetched or built again."""
    return Path(_DIRS.user_cache_dir)


def data_folder() -> Path:
    return Path(_DIRS.user_data_dir)
