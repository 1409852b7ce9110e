"""The search for the personal dictionaries that other programs keep on this computer. It looks only at names."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from assistant.host import IS_LINUX, IS_MACOS

_CHROME_FILE = "*/Custom Dictionary.txt"
_LIBREOFFICE_FILE = "*/user/wordbook/*.dic"
# By program, patterns under the folder that each begins with. Snap and Flatpak give a program a home of its own.
_ON_LINUX = {
    "Firefox": [
        "{home}/.mozilla/firefox/*/persdict.dat",
        "{config}/mozilla/firefox/*/persdict.dat",
        "{home}/snap/firefox/common/.mozilla/firefox/*/persdict.dat",
        "{home}/.var/app/org.mozilla.firefox/.mozilla/firefox/*/persdict.dat",
    ],
    "Thunderbird": ["{home}/.thunderbird/*/persdict.dat"],
    "Chrome": [
        f"{{config}}/google-chrome*/{_CHROME_FILE}",
        f"{{home}}/.var/app/com.google.Chrome/config/google-chrome/{_CHROME_FILE}",
    ],
    "Chromium": [f"{{config}}/chromium/{_CHROME_FILE}", f"{{home}}/snap/chromium/common/chromium/{_CHROME_FILE}"],
    "Edge": [f"{{config}}/microsoft-edge/{_CHROME_FILE}"],
    "LibreOffice": [
        f"{{config}}/libreoffice/{_LIBREOFFICE_FILE}",
        f"{{home}}/snap/libreoffice/current/.config/libreoffice/{_LIBREOFFICE_FILE}",
        f"{{home}}/.var/app/org.libreoffice.LibreOffice/config/libreoffice/{_LIBREOFFICE_FILE}",
    ],
    # GTK's editors reach Hunspell through Enchant, which keeps the added words.
    "Hunspell": ["{home}/.hunspell_*", "{config}/enchant/*.dic"],
    "Aspell": ["{home}/.aspell.*.pws"],
}
_ON_MACOS = {
    "Firefox": ["{home}/Library/Application Support/Firefox/Profiles/*/persdict.dat"],
    "Thunderbird": ["{home}/Library/Thunderbird/Profiles/*/persdict.dat"],
    "Chrome": [f"{{home}}/Library/Application Support/Google/Chrome/{_CHROME_FILE}"],
    "LibreOffice": [f"{{home}}/Library/Application Support/LibreOffice/{_LIBREOFFICE_FILE}"],
    "Word": ["{home}/Library/Group Containers/UBF8T346G9.Office/Custom Dictionary"],
    "Hunspell": ["{home}/.hunspell_*"],
    "macOS": ["{home}/Library/Spelling/LocalDictionary"],
}
_ON_WINDOWS = {
    "Firefox": ["{roaming}/Mozilla/Firefox/Profiles/*/persdict.dat"],
    "Thunderbird": ["{roaming}/Thunderbird/Profiles/*/persdict.dat"],
    "Chrome": [f"{{local}}/Google/Chrome/User Data/{_CHROME_FILE}"],
    "Edge": [f"{{local}}/Microsoft/Edge/User Data/{_CHROME_FILE}"],
    "LibreOffice": [f"{{roaming}}/LibreOffice/{_LIBREOFFICE_FILE}"],
    # Its files named ExcludeDictionary list wrong words, and end in .lex.
    "Word": ["{roaming}/Microsoft/UProof/*.[dD][iI][cC]", "{roaming}/Microsoft/Office/*/*/Proofing/RoamingCustom.dic"],
    "Hunspell": ["{home}/.hunspell_*", "{home}/hunspell_*"],
    "Windows": ["{roaming}/Microsoft/Spelling/*/default.dic"],
}


class InstalledDictionary(NamedTuple):
    """A file of words that the user has added in another program."""

    program: str
    path: Path


def installed_dictionaries() -> Iterator[InstalledDictionary]:
    """Those that are not empty, for this user."""
    home = Path.home()
    folders = {
        "{home}": home,
        "{config}": Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config"),
        "{roaming}": Path(os.environ.get("APPDATA") or home / "AppData/Roaming"),
        "{local}": Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local"),
    }
    for program, patterns in _patterns().items():
        for pattern in patterns:
            folder, _, below = pattern.partition("/")
            for path in sorted(folders[folder].glob(below)):
                if os.access(path, os.R_OK) and path.is_file() and path.stat().st_size:
                    yield InstalledDictionary(program, path)


def _patterns() -> dict[str, list[str]]:
    if IS_LINUX:
        return _ON_LINUX
    return _ON_MACOS if IS_MACOS else _ON_WINDOWS
