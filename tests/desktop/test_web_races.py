"""Automatic fixes in the web editors, under a typist at 30 to 50 ms a key."""

import itertools

import pytest

from tests.desktop.forms.editors import EDITORS
from tests.desktop.test_races import FIXES, LAST_EDIT_TIME_S, count_fixes, lines_with_typos
from tests.desktop.waiting import wait_past

pytestmark = pytest.mark.slow
# What the editor holds before each line is typed, and how its document then begins and ends.
STARTS = [
    ("<p>So</p>", "So", ""),
    ("<p><strong>So</strong></p>", "**So", "**"),
    ("<ul><li><strong>So</strong> <em>then</em></li></ul>", "- **So** _then", "_"),
]


@pytest.mark.parametrize("editor", EDITORS)
def test_200_automatic_fixes_garble_nothing_and_nine_in_ten_land(autocorrect, editor_page, typist, dead_keys, editor):
    starts = itertools.cycle([("", "", "")] if editor == "react" else STARTS)
    landed = 0
    for line, (html, head, tail) in zip(lines_with_typos(), starts, strict=False):
        editor_page.show(editor, html)
        typist.type(f" and {line.keys}")
        wait_past(LAST_EDIT_TIME_S)
        landed += count_fixes(f"{head} and {line.text}{tail}", editor_page["text"])
    print(f"{editor} in {editor_page.toolkit}: {landed} of {FIXES} landed")
    assert landed >= 0.9 * FIXES
    assert typist.keys_down() == []
