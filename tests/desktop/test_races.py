"""Edits under a typist at 30 to 50 ms a key, with overlapping holds."""

import itertools
import re
import time
from random import Random
from typing import NamedTuple

import pytest

from assistant.text.edit import Edit
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.typist import Typist
from tests.desktop.waiting import every_core_busy, wait_past

pytestmark = pytest.mark.slow
FIXES = 200
FIXES_IN_A_LINE = 10
TYPOS = {"teh": "the", "becuase": "because", "wiht": "with", "taht": "that", "peopel": "people", "woudl": "would"}
# Each has one of the typos. A capital, a Backspace or a dead key of US-International comes hard on its heels.
CLAUSES = {
    "at teh caf'e": "at teh café",
    "becuase I go": "becuase I go",
    "wiht x\bTom": "wiht Tom",
    "so taht 'Emile": "so taht Émile",
    "and peopel q\bin": "and peopel in",
    "it woudl 'e\bbe": "it woudl be",
}
# Longer than the app takes to make its last edit after the last key.
LAST_EDIT_TIME_S = 1


class Line(NamedTuple):
    """The keys of some clauses, and the text that they type."""

    keys: str
    text: str


def lines_with_typos():
    """Yields lines that have 200 typos in all. Their keys are for the fixture `dead_keys`."""
    clauses = itertools.cycle(CLAUSES)
    for _ in range(FIXES // FIXES_IN_A_LINE):
        chosen = list(itertools.islice(clauses, FIXES_IN_A_LINE))
        yield Line(" ".join(chosen) + " now ", " ".join(map(CLAUSES.get, chosen)) + " now ")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_200_automatic_fixes_garble_nothing_and_nine_in_ten_land(autocorrect, open_form, typist, dead_keys, toolkit):
    landed = 0
    for line in lines_with_typos():
        form = open_form(toolkit)
        typist.type(line.keys)
        wait_past(LAST_EDIT_TIME_S)
        landed += count_fixes(line.text, form["text"])
    print(f"{toolkit}: {landed} of {FIXES} landed")
    assert landed >= 0.9 * FIXES
    assert typist.keys_down() == []


def count_fixes(typed, there):
    """Checks that each word is as it was typed, or else its fix."""
    assert len(there.split(" ")) == len(typed.split(" ")), there
    changed = [(old, new) for old, new in zip(typed.split(" "), there.split(" "), strict=True) if new != old]
    assert all(new == TYPOS.get(old) for old, new in changed), there
    return len(changed)


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_typing_on_within_10_ms_of_an_accepted_fix_leaves_the_text_exact(own_session, listen, toolkit):
    type_on_after_each_fix(Form(own_session, toolkit), listen(own_session), Typist(own_session))


def type_on_after_each_fix(form, listener, typist):
    random = Random(0)
    for _ in range(FIXES // FIXES_IN_A_LINE):
        form.reset()
        for count in range(FIXES_IN_A_LINE):
            typist.type("teh ")
            snapshot = listener.sees("the a " * count + "teh ")
            listener.desktop.edit(snapshot.number, [Edit(snapshot.caret - len("teh "), "teh", "the")])
            time.sleep(random.uniform(0, 0.01))
            typist.type("a ", gap_s=(0.0, 0.004))
        form.expect("the a " * FIXES_IN_A_LINE)


def test_with_every_core_busy_no_key_is_lost_and_no_stale_suggestion_is_accepted(assistant, open_form, typist):
    # The letters before a pause, the keys between that and Tab, and what the two leave in the field.
    cases = [
        ("tomo", "r", "tomor"),
        ("tomo", "\b\bda", "toda"),
        ("the", "\b\bu", "tu"),
        ("tomo", "rrow ni", "tomorrow ni"),
        ("ton", "", "ton"),
    ]
    random = Random(0)
    texts = []
    with every_core_busy():
        for begun, more, typed in cases * 8:
            form = open_form("gtk3")
            typist.type(f"we will call you {begun}")
            time.sleep(random.uniform(0.1, 0.8))
            typist.type(f"{more}\t")
            wait_past(LAST_EDIT_TIME_S)
            assert re.fullmatch(f"we will call you {typed}(\t|[a-z]+ )", form["text"])
            texts.append(form["text"])
    assert any(text.endswith(" ") for text in texts), "No suggestion was accepted"
