"""X11's test of the primary selection, on GNOME, which shares it with Xwayland.

Chromium is left out: here a fix in a contenteditable does fill it. `test_typing.py` tries its textarea.
"""

import pytest

from tests.desktop import test_primary_selection as on_x11

pytestmark = pytest.mark.guest


@pytest.mark.parametrize("new", ["the", "who"])
@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "firefox"])
def test_a_fix_of_a_bold_word(session, listener, open_form, primary_selection, toolkit, new):
    on_x11.test_a_fix_of_a_bold_word(session, listener, open_form, primary_selection, toolkit, new)
