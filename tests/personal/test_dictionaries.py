"""Personal dictionaries as other programs save them, and where they keep them."""

import io
import zipfile

import pytest

from assistant.errors import UserError
from assistant.personal.importing import installed
from assistant.personal.importing.dictionaries import read_dictionary

TERMS = ["Vorn", "Anne-Marie", "h2o", "Chloë", "C++"]
LINES = "".join(f"{term}\n" for term in TERMS)
GBOARD = "# Gboard Dictionary version:2\n# Gboard Dictionary format:shortcut\tword\tlanguage_tag\tpos_tag\n" + "".join(
    f"\t{term}\ten-GB\t\n" for term in TERMS
)


def zipped(name, text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, text)
    return data.getvalue()


def read(data, name="file"):
    imported = read_dictionary(data if isinstance(data, bytes) else data.encode(), name)
    return [entry.text for entry in imported.entries], [skipped.place for skipped in imported.skipped]


@pytest.mark.parametrize(
    "data",
    [
        LINES,
        LINES.replace("\n", "\r\n").encode("utf-16"),
        f"# At work\n\n{LINES}".replace("\n", "\r").encode("cp1252"),
        LINES.replace("ë", "e\N{COMBINING DIAERESIS}").encode("utf-8-sig"),
        f"{LINES}checksum_v1 = 5d41402abc4b2a76b9719d911017c592",
        f"personal_ws-1.1 en 5 iso-8859-1\n{LINES}".encode("latin-1"),
        "OOoUserDict1\nlang: en-GB\ntype: positive\ntitle: Mine\n---\n" + LINES.replace("Vorn", "Vo=rn="),
        "5\n" + LINES.replace("Vorn", "Vorn/MS\tpo:noun").replace("h2o", "h2o/12,7"),
        LINES.replace("Vorn", "Vorn/M"),
        "/encoding=utf-8\n" + LINES.replace("Vorn", "Vorn/?"),
        GBOARD,
        zipped("dictionary.txt", GBOARD),
    ],
    ids=lambda data: ascii(data[:20]),
)
def test_every_format_gives_the_same_terms(data):
    assert read(data) == (TERMS, [])


def test_a_slash_or_a_space_belongs_to_a_term_of_a_plain_list():
    terms = [
        "911",
        "401(k)",
        "(R)-ketamine",
        "km/H",
        "TCP/IP",
        "and/or",
        "sua sponte",
        "St. John's Wood",
        "C#",
        "ann@example.com",
        "Bank of the West Inc.",
    ]
    assert read("\n".join(terms)) == (terms, [])
    assert read("2\nTCP\\/IP/M\nVorn") == (["TCP/IP", "Vorn"], [])


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f"{LINES}vron/!", "line 6"),
        (f"#removed\n{LINES}", "line 1"),
        (f"5\n*vron\n{LINES}", "line 2"),
        (f"\n\n---\n{LINES}", "line 3"),
        (f'{LINES}{{"text": ', "line 6"),
        (f"{LINES}{'x' * 81}", "line 6"),
        (f"{GBOARD}brb\tbe right back\ten-GB", "line 8"),
    ],
)
def test_a_line_that_is_skipped_is_named(text, place):
    assert read(text) == (TERMS, [place])


@pytest.mark.parametrize(
    "data",
    [
        "Dear Bo,\nThanks for the plums.\nThey were very good and we ate them all\nAnn\n",
        "1\n00:00:01,000 --> 00:00:02,000\nHello there, how are you?\n\n2\n00:00:03,000 --> 00:00:04,000\nFine.\n",
        "name,town\nAnn,Leeds\nBo,York\n",
        "import os\n\ndef main():\n    print(os.name)\n",
        "<html>\n<p>Vorn</p>\n</html>\n",
        "OOoUserDict1\nlang: <none>\ntype: negative\n---\nvron==Vorn\n",
        zipped("word/document.xml", "Vorn"),
        b"\x89PNG\r\n\x1a\n\0\0\0",
    ],
    ids=lambda data: ascii(data[:20]),
)
def test_a_file_that_is_no_dictionary_is_refused_by_name(data):
    with pytest.raises(UserError, match=r"^other\.bin "):
        read(data, "other.bin")


@pytest.mark.parametrize(
    ("system", "files"),
    [
        (
            "linux",
            {
                "Firefox": ".mozilla/firefox/a1.default/persdict.dat",
                "Chrome": "config/google-chrome/Profile 1/Custom Dictionary.txt",
                "LibreOffice": "config/libreoffice/4/user/wordbook/standard.dic",
                "Hunspell": ".hunspell_en_GB",
            },
        ),
        ("macos", {"Word": "Library/Group Containers/UBF8T346G9.Office/Custom Dictionary"}),
        (
            "windows",
            {
                "Chrome": "AppData/Local/Google/Chrome/User Data/Default/Custom Dictionary.txt",
                "Word": "AppData/Roaming/Microsoft/UProof/CUSTOM.DIC",
            },
        ),
    ],
)
def test_other_programs_dictionaries_are_found_unless_they_are_empty(tmp_path, monkeypatch, system, files):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(installed, "IS_LINUX", system == "linux")
    monkeypatch.setattr(installed, "IS_MACOS", system == "macos")
    paths = {program: tmp_path / file for program, file in files.items()}
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert list(installed.installed_dictionaries()) == []
    for path in paths.values():
        path.write_text(LINES)
    assert dict(installed.installed_dictionaries()) == paths
