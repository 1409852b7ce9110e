"""Edits under a typist at 30 to 50 ms a key, with overlapping holds."""

import itertools
import os
import re
import sys
import time
from random import Random

import pytest

from assistant.text.edit import Edit
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.session import stop, wait_for
from tests.desktop.typist import Typist

pytestmark = pytest.mark.slow
FIXES, IN_A_LINE = 200, 10
TYPOS = {"teh": "the", "becuase": "because", "wiht": "with", "taht": "that", "peopel": "people", "woudl": "would"}
CLAUSES = ["we met at teh", "shop becuase", "we came wiht", "news taht", "many peopel", "woudl like"]


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_200_automatic_fixes_garble_nothing_and_nine_in_ten_land(assistant, open_form, typist, toolkit):
    assistant.configure(autocorrect="true")
    clauses, landed = itertools.cycle(CLAUSES), 0
    for _ in range(FIXES // IN_A_LINE):
        form = open_form(toolkit)
        text = " ".join(itertools.islice(clauses, IN_A_LINE)) + " now "
        typist.type(text)
        wait_for(lambda: form["text"].endswith(text[-3:]) and len(form["text"]) == len(text), lambda: form["text"])  # noqa: B023
        settled = None
        while settled != (settled := form["text"]):  # The last fix may still be on its way.
            time.sleep(1)
        for typed, there in zip(text.split(" "), settled.split(" "), strict=True):
            assert there in (typed, TYPOS.get(typed)), settled
            landed += there != typed
    print(f"{toolkit}: {landed} of {FIXES} landed")
    assert landed >= 0.9 * FIXES
    assert typist.keys_down() == []


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_typing_on_within_10_ms_of_an_accepted_fix_leaves_the_text_exact(own_session, listen, toolkit):
    type_on_after_each_fix(Form(own_session, toolkit), listen(own_session), Typist(own_session))


def type_on_after_each_fix(form, listener, typist):
    random = Random(0)
    for _ in range(FIXES // IN_A_LINE):
        form.reset()
        for count in range(IN_A_LINE):
            typist.type("teh ")
            snapshot = listener.sees("the a " * count + "teh ")
            listener.desktop.edit(snapshot.number, [Edit(snapshot.caret - 4, "teh", "the")])
            time.sleep(random.uniform(0, 0.01))
            typist.type("a ", gap=(0.0, 0.004))
        form.expect("the a " * IN_A_LINE)


def test_with_every_core_busy_no_key_is_lost_and_no_stale_suggestion_is_accepted(session, assistant, open_form, typist):
    assistant.configure(autocorrect="false")
    burners, random = (
        [session.start([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())],
        Random(0),
    )
    accepted = 0
    for begun, more in [("tomo", "r"), ("tomo", "\b\bda"), ("the", "\b\bu"), ("tomo", "rrow ni"), ("ton", "")] * 8:
        form = open_form("gtk3")
        typist.type(f"we will call you {begun}")
        time.sleep(random.uniform(0.1, 0.8))
        typist.type(f"{more}\t")
        time.sleep(1)
        typed = re.sub("[a-z]{2}\b\b", "", f"we will call you {begun}{more}")
        assert re.fullmatch(f"{typed}(\t|[a-z]+ )", form["text"])
        accepted += form["text"].endswith(" ")
    for burner in burners:
        stop(burner)
    assert accepted
