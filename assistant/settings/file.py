"""The settings file. People may edit it: its comments and encoding are kept, and a broken one is never overwritten."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock
from tomlkit.exceptions import TOMLKitError

from assistant.errors import UserError
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.values import Applications, SomeOf
from assistant.storage.files import replacing
from assistant.storage.folders import config_folder
from assistant.storage.saved_text import SavedText

FORMAT = 1
MOST_BYTES = 1_000_000


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def setting_name(text: str) -> str:
    name = text.lower().replace("-", "_")
    if name not in DECLARATIONS:
        close = difflib.get_close_matches(name[:40], DECLARATIONS, n=1)
        hint = f"Did you mean {close[0]}?" if close else "`typing-assistant config` lists them."
        raise UserError(f"There is no setting {text!r}. {hint}")
    return name


def as_text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def written_value(name: str, value: object) -> str:
    """A value from TOML or JSON, as text."""
    if isinstance(value, list) and isinstance(DECLARATIONS[name].values, Applications | SomeOf):
        return ", ".join(map(str, value))
    if isinstance(value, list | dict):
        raise UserError(f"{name} has more than one value.")
    return as_text(value)


def load_settings() -> Settings:
    return _checked(_parsed(_read_file()))


def save_settings(texts: Mapping[str, str]) -> Settings:
    """All of them or none."""
    values = {setting_name(key): _parse(setting_name(key), text) for key, text in texts.items()}
    try:
        config_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(config_folder() / ".settings.lock"):
            saved = _read_file()
            document = _parsed(saved)
            document.setdefault("format", FORMAT)
            for name, value in values.items():
                written = next((other for other in document if other.lower().replace("-", "_") == name), name)
                document[written] = value if isinstance(value, int) else as_text(value)
            settings = _checked(document)
            _write_file(saved.changed_to(document.as_string()))
    except OSError as error:
        raise UserError(f"Cannot write {settings_path()}: {error.strerror}.") from None
    return settings


def _read_file() -> SavedText:
    return SavedText.read(settings_path(), MOST_BYTES)


def _write_file(saved: SavedText) -> None:
    path = settings_path()
    if not saved.encoding.can_hold(saved.exact):
        raise UserError(f"{path} is in {saved.encoding.name}, which cannot hold that value. Save the file as UTF-8.")
    with replacing(path) as draft:
        draft.write_bytes(saved.to_bytes())


def _parsed(saved: SavedText) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(saved.text)
    except TOMLKitError as error:
        raise UserError(f"{settings_path()} is broken: {error}. Mend or delete it; it has not been changed.") from None


def _parse(name: str, text: str) -> Any:
    try:
        return DECLARATIONS[name].values.parse(text.strip())
    except ValueError as error:
        raise UserError(f"{name} cannot be {text!r}: {error}.") from None


def _checked(document: tomlkit.TOMLDocument) -> Settings:
    written = document.unwrap()
    values = {}
    try:
        if (version := written.pop("format", FORMAT)) != FORMAT:
            raise UserError(f"It has format {version!r}, and this version reads {FORMAT}. Upgrade Typing Assistant.")
        for key, value in written.items():
            if (name := setting_name(key)) in values:
                raise UserError(f"{name} has more than one value.")
            values[name] = _parse(name, written_value(name, value))
        if DECLARATIONS["key_pause"].default in values.values():
            values.setdefault("key_pause", None)  # A shortcut that the user chose comes before a default.
        return Settings(**values)
    except UserError as error:
        raise UserError(f"{settings_path()}: {error}") from None
    except ValueError as error:
        raise UserError(f"{settings_path()}: {error}.") from None
