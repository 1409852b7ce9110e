"""The installed applications' names, from their desktop entries (freedesktop.org's Desktop Entry Specification)."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os.path import commonprefix
from pathlib import Path

import appdirs

from assistant.protocol.application import ApplicationIdentity
from assistant.settings.values import application_key

_DEFAULT_DATA_DIRS = "/usr/local/share:/usr/share"
# The largest entries, with a hundred translations, have a tenth of this.
_MOST_ENTRY_BYTES = 300_000
_KEY_AND_VALUE = re.compile(
    r"^(Name(?:\[.+?\])?|Exec|StartupWMClass|NoDisplay|Hidden|Terminal|X-Typing-Assistant-\w+) *= *(.*)", re.MULTILINE
)
_LOCALE = re.compile(r"(?P<language>[^_.@]*)(?P<country>_[^.@]*)?(?:\.[^@]*)?(?P<modifier>@.*)?")


@dataclass(frozen=True)
class _Entry:
    """One desktop entry. All but `name` are written as `application_key` does."""

    name: str
    id: str
    window_class: str
    # The names of the programs that it runs.
    programs: tuple[str, ...]
    is_in_menu: bool


def identity_of(name: str, program: str = "") -> ApplicationIdentity:
    """Returns the application that has this window class, accessible name or key, and that runs this program.

    The entries are read once, and again when one is added or removed.
    """
    names = (name, program)
    entries = _installed_entries()
    found = _entries_for(application_key(name), entries) or _entries_for(application_key(program), entries)
    if len(found) == 1:
        (entry,) = found
        entry_names = tuple(each for each in (entry.id, entry.window_class, *entry.programs) if each)
        return ApplicationIdentity(names, entry.name, entry_names)
    # One program may have several entries, as "LibreOffice Writer" and "LibreOffice Calc".
    shared_words = commonprefix([entry.name.split() for entry in found])
    return ApplicationIdentity(names, " ".join(shared_words) or name or program)


def display_name_of(name: str) -> str:
    """Returns the name that people know for a window class, a program or a key of the settings."""
    return identity_of(name).display_name


def _entries_for(key: str, entries: Sequence[_Entry]) -> list[_Entry]:
    """Returns the entries that match in the most telling way."""
    if not key:
        return []
    in_menu = [entry for entry in entries if entry.is_in_menu]
    running_it = [entry for entry in in_menu if key in entry.programs]
    # As "org.mozilla.firefox". That is all there is of a sandboxed application, which another program starts.
    named_after_it = [entry for entry in in_menu if entry.id.endswith(f".{key}")]
    return (
        [entry for entry in entries if entry.id == key]
        or [entry for entry in in_menu if entry.window_class == key]
        or [entry for entry in entries if entry.window_class == key]
        or [entry for entry in running_it if entry in named_after_it]
        or running_it
        or named_after_it
    )


def _installed_entries() -> list[_Entry]:
    data_folders = [appdirs.user_data_dir(), *(os.environ.get("XDG_DATA_DIRS") or _DEFAULT_DATA_DIRS).split(":")]
    changed_at = {}
    for folder in map(Path, data_folders):
        try:
            changed_at[folder] = (folder / "applications").stat().st_mtime_ns
        except OSError:
            continue
    return _read_entries(tuple(changed_at.items()), tuple(_name_keys()))


@lru_cache(maxsize=1)
def _read_entries(folders_and_times: tuple[tuple[Path, int], ...], name_keys: tuple[str, ...]) -> list[_Entry]:
    """Of two entries with one id, the earlier folder's counts. The times are there to outdate the cache."""
    entries: dict[str, _Entry | None] = {}
    for folder, _ in folders_and_times:
        applications = folder / "applications"
        for path in sorted(applications.rglob("*.desktop")):
            entry_id = "-".join(path.relative_to(applications).with_suffix("").parts)
            if entry_id not in entries:
                entries[entry_id] = _entry_from(entry_id, values_in(path), folder, name_keys)
    return [entry for entry in entries.values() if entry]


def _entry_from(entry_id: str, values: Mapping[str, str], data_folder: Path, name_keys: Sequence[str]) -> _Entry | None:
    """Returns None for an entry that is deleted or broken, or whose program has no window of its own."""
    name = next((values[key] for key in name_keys if values.get(key)), "")
    if not name or "true" in (values.get("Hidden"), values.get("Terminal")):
        return None
    # The windows may belong to the program that D-Bus starts, as GNOME Terminal's do.
    service = values_in(data_folder / f"dbus-1/services/{entry_id}.service")
    programs = [*_programs_in(values.get("Exec", "")), *_programs_in(service.get("Exec", ""))]
    return _Entry(
        name=name,
        id=application_key(entry_id),
        window_class=application_key(values.get("StartupWMClass", "")),
        programs=tuple(dict.fromkeys(map(application_key, programs))),
        is_in_menu=values.get("NoDisplay") != "true",
    )


def values_in(path: Path) -> dict[str, str]:
    """Returns the values that we use from the file's first group. `configparser` is slow on all the translations."""
    try:
        if not path.is_file() or path.stat().st_size > _MOST_ENTRY_BYTES:
            return {}
        text = path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return {}
    _, _, groups = f"\n{text}".partition("\n[")
    first_group, _, _ = groups.partition("\n[")
    return {key: value.strip() for key, value in _KEY_AND_VALUE.findall(first_group)}


def _programs_in(command_line: str) -> list[str]:
    """Returns the command's name, and that of the file that it links to.

    There is none if it has an argument that is no option. "java -jar notes.jar" does not make Java a notebook.
    """
    try:
        words = shlex.split(command_line)
    except ValueError:
        return []
    while words and (words[0] == "env" or "=" in words[0]):
        del words[0]
    if not words or not all(argument.startswith(("-", "%")) for argument in words[1:]):
        return []
    command = words[0]
    return [Path(command).name, Path(os.path.realpath(shutil.which(command) or command)).name]


def _name_keys() -> Iterator[str]:
    """Yields the keys that may hold an entry's name, with the user's language first: "Name[pt_BR]", "Name[pt]"."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    for locale in next(filter(None, variables), "").split(":"):
        if match := _LOCALE.fullmatch(locale):
            language, country, modifier = match.groups("")
            for suffix in (country + modifier, country, modifier, ""):
                yield f"Name[{language}{suffix}]"
    yield "Name"
