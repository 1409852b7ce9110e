"""The settings file. People may edit it: its comments and encoding are kept, and a broken one is never overwritten."""

import difflib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock
from tomlkit.exceptions import TOMLKitError

from assistant.errors import UserError
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.defaults import outdated_by_slow_typist, settings_with
from assistant.settings.values import ApplicationListType, MultipleChoiceType, SiteListType, as_text
from assistant.storage.files import MEGABYTE, atomic_replacement
from assistant.storage.folders import config_folder
from assistant.storage.saved_text import SavedText

_FORMAT_VERSION = 1
_MOST_FILE_BYTES = MEGABYTE
# Only this much of an unknown name is compared with the known ones, so a huge one takes no time.
_COMPARED_NAME_CHARACTERS = 40


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def setting_name(key: str) -> str:
    """Returns the name of the setting that a key stands for, or raises UserError with a hint."""
    name = _normalized(key)
    if name not in DECLARATIONS:
        close_names = difflib.get_close_matches(name[:_COMPARED_NAME_CHARACTERS], DECLARATIONS, n=1)
        hint = f"Did you mean {close_names[0]}?" if close_names else "`typing-assistant config` lists them."
        raise UserError(f"There is no setting {key!r}. {hint}")
    return name


def written_value(name: str, value: object) -> str:
    """Returns a value from TOML or JSON as the text that the setting's type reads."""
    takes_list = isinstance(DECLARATIONS[name].value_type, ApplicationListType | SiteListType | MultipleChoiceType)
    if isinstance(value, list) and takes_list:
        return ", ".join(map(str, value))
    if isinstance(value, list | dict):
        raise UserError(f"{name} has more than one value.")
    return as_text(value)


def load_settings() -> Settings:
    """Returns the settings in the file, or the defaults if there is none. Raises UserError if it has a fault."""
    return _settings_in_text(_read_file().text)


def save_settings(texts: Mapping[str, str]) -> Settings:
    """Saves all of these settings or, with a UserError, none. Returns the settings as they then stand."""
    values = {}
    for key, text in texts.items():
        name = setting_name(key)
        values[name] = _parse_value(name, text)
    try:
        config_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(config_folder() / ".settings.lock"):  # The dialog and `config` may save at the same time.
            saved = _read_file()
            document = _parse_toml(saved.text)
            if "slow_typist" in values:
                _make_way_for_defaults(document, bool(values["slow_typist"]))
            _put_values(document, values)
            settings = _settings_in_document(document)
            _write_file(saved.changed_to(document.as_string()))
    except OSError as error:
        raise UserError(f"Cannot write {settings_path()}: {error.strerror}.") from None
    return settings


def _normalized(key: str) -> str:
    return key.lower().replace("-", "_")


def _make_way_for_defaults(document: tomlkit.TOMLDocument, is_slow_typist: bool) -> None:
    if _settings_in_document(document).slow_typist != is_slow_typist:
        outdated = outdated_by_slow_typist(_parse_values(document.unwrap()), is_slow_typist)
        for key in [key for key in document if _normalized(key) in outdated]:
            del document[key]


def _put_values(document: tomlkit.TOMLDocument, values: Mapping[str, object]) -> None:
    """Sets each value under the key as the user has spelled it, so that its line and comment stay."""
    document.setdefault("format", _FORMAT_VERSION)
    for name, value in values.items():
        key = next((key for key in document if _normalized(key) == name), name)
        document[key] = value if isinstance(value, bool | int) else as_text(value)


def _read_file() -> SavedText:
    return SavedText.read(settings_path(), _MOST_FILE_BYTES)


def _write_file(saved: SavedText) -> None:
    path = settings_path()
    if not saved.encoding.can_hold(saved.exact):
        raise UserError(f"{path} is in {saved.encoding.name}, which cannot hold that value. Save the file as UTF-8.")
    with atomic_replacement(path) as draft:
        draft.write_bytes(saved.to_bytes())


@lru_cache(maxsize=1)
def _settings_in_text(text: str) -> Settings:
    """Parses the file's text once. A start checks the file before Qt loads, and looks again once it can watch it."""
    return _settings_in_document(_parse_toml(text))


def _parse_toml(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError as error:
        raise UserError(f"{settings_path()} is broken: {error}. Mend or delete it; it has not been changed.") from None


def _settings_in_document(document: tomlkit.TOMLDocument) -> Settings:
    try:
        return settings_with(_parse_values(document.unwrap()))
    except UserError as error:
        raise UserError(f"{settings_path()}: {error}") from None
    except ValueError as error:
        raise UserError(f"{settings_path()}: {error}.") from None


def _parse_values(written: dict[str, object]) -> dict[str, Any]:
    version = written.pop("format", _FORMAT_VERSION)
    if version != _FORMAT_VERSION:
        raise UserError(
            f"It has format {version!r}, and this version reads {_FORMAT_VERSION}. Upgrade Typing Assistant."
        )
    values: dict[str, Any] = {}
    for key, value in written.items():
        name = setting_name(key)
        if name in values:
            raise UserError(f"{name} has more than one value.")
        values[name] = _parse_value(name, written_value(name, value))
    return values


def _parse_value(name: str, text: str) -> object:
    try:
        return DECLARATIONS[name].value_type.parse(text.strip())
    except ValueError as error:
        raise UserError(f"{name} cannot be {text!r}: {error}.") from None
