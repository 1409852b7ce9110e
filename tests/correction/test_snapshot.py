"""Compares what correction does with a long clean text against the files in snapshot/."""

import difflib

import pytest

from assistant.correction.corrector import Corrector
from tests.correction.snapshot import FIXES_FILE, OPTIONS, PROPOSALS_FILE, list_fixes, list_proposals

ADVICE = "If this change is meant, run `python -m tests.correction.snapshot`."


@pytest.fixture(scope="module")
def instant_corrector(lexicon, instant):
    return Corrector(lexicon, instant, options=OPTIONS)


@pytest.mark.parametrize(
    ("path", "list_lines"), [(FIXES_FILE, list_fixes), (PROPOSALS_FILE, list_proposals)], ids=["fixes", "proposals"]
)
def test_the_snapshot_is_current(instant_corrector, path, list_lines):
    recorded = path.read_text(encoding="utf-8").splitlines()
    found = list_lines(instant_corrector).splitlines()
    if found != recorded:
        diff = difflib.unified_diff(recorded, found, path.name, "now", n=0, lineterm="")
        pytest.fail("\n".join([ADVICE, *diff]), pytrace=False)
