import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt

from assistant.engine.desktop import Off, Rect
from assistant.engine.engine import Status
from assistant.engine.strip import Strip, word_item
from assistant.text.edit import Edit
from assistant.ui.overlay import WIDEST, Overlay, place
from assistant.ui.tray import Tray


def strip_of(*words):
    return Strip(tuple(word_item(Edit(0, "", word)) for word in words), Rect(50, 50, 1, 16))


@pytest.fixture
def overlay(qtbot):
    clicked = []
    widget = Overlay(clicked.append)
    widget.clicked = clicked
    qtbot.addWidget(widget)
    return widget


@pytest.mark.parametrize("screen", [QRect(0, 0, 800, 600), QRect(-1920, -200, 1920, 1080)])
@pytest.mark.parametrize(("across", "down"), [(0, 0), (0.5, 0.5), (1, 0), (1, 1)])
def test_the_overlay_is_beside_the_caret_and_wholly_on_the_screen(screen, across, down):
    corner = screen.topLeft() + QPoint(int((screen.width() - 1) * across), int((screen.height() - 16) * down))
    caret, size = QRect(corner, QSize(1, 16)), QSize(300, 30)
    box = QRect(place(size, caret, screen), size)
    assert screen.contains(box)
    assert not box.intersects(caret)
    assert box.adjusted(0, -6, 0, 6).intersects(caret)


def test_a_click_picks_the_item_under_it(overlay, qtbot):
    overlay.present(strip_of("one", "two"))
    qtbot.mouseClick(overlay, Qt.LeftButton, pos=overlay.cells[1][1].center())
    assert [item.text for item in overlay.clicked] == ["two"]


def test_markup_is_shown_as_typed(overlay):
    overlay.present(strip_of("<b>x</b>&amp;"))
    assert overlay.width() > overlay.fontMetrics().horizontalAdvance("<b>x</b>&amp;")


def test_a_long_sentence_wraps(overlay):
    overlay.present(strip_of("word " * 100))
    assert overlay.width() <= WIDEST
    assert overlay.height() > 3 * overlay.fontMetrics().height()


def menu(tray):
    return {action.iconText(): action for action in tray.contextMenu().actions() if action.isVisible()}


def test_the_menu_says_what_is_going_on_and_switches_and_pauses(qtbot):
    tray = Tray()
    tray.set_status(Status("<b>R&D</b>", None))
    assert "On in <b>R&D</b>" in menu(tray)
    with qtbot.waitSignal(tray.switch, check_params_cb=lambda *sent: sent == ("<b>R&D</b>", False)):
        menu(tray)["Turn off in <b>R&D</b>"].trigger()
    tray.set_status(Status("", Off.PAUSED))
    with qtbot.waitSignal(tray.pause, check_params_cb=lambda paused: not paused):
        menu(tray)["Resume"].trigger()


@pytest.mark.parametrize(("off", "offered"), [(Off.TERMINAL, True), (Off.PASSWORD, False), (Off.REMOTE, False)])
def test_it_cannot_be_turned_on_for_a_password_or_a_remote_screen(qapp, off, offered):
    tray = Tray()
    tray.set_status(Status("App", off))
    assert off.value in menu(tray)
    assert ("Turn on in App" in menu(tray)) == offered
