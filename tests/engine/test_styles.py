"""What each style shows while the user types on, and after a pause."""

from dataclasses import replace
from functools import partial

import pytest

from assistant.engine.caret_track import CaretTrack
from assistant.engine.overlay_content import Role
from assistant.protocol.snapshot import NOWHERE, Rect, Snapshot
from tests.engine.screen import LETTER_WIDTH_PX

PAUSE = "<0.7>"
# No word is at all sure here.
OPEN_ENDED = "Yesterday I bought a b"


@pytest.fixture
def adaptive(screen):
    return partial(screen, style="adaptive")


def test_a_sure_guess_is_grey_text_that_shrinks_before_the_worker_answers(adaptive):
    field = adaptive().type("I will call you tomo<wait>")
    assert (field.overlay, field.grey_text) == (["Tab tomorrow"], "rrow")
    field.worker_is_busy = True
    assert field.type("r").grey_text == "row"
    assert field.type("<Tab>").text == "I will call you tomorrow "


def test_grey_text_goes_at_a_letter_that_it_lacks(adaptive):
    field = adaptive().type("I will call you tomo<wait>")
    field.worker_is_busy = True
    assert field.type("g").content is None


def test_tab_still_completes_a_guess_that_has_gone_at_its_last_letter(adaptive):
    field = adaptive().type("I will call you tomo<wait>rro")
    assert field.content is None
    assert field.type("<Tab>").text == "I will call you tomorrow "
    assert adaptive().type("I will call you tomo<wait>rrow<Tab>").text == "I will call you tomorrow\t"


def test_tab_takes_a_word_of_a_longer_guess_and_the_phrase_key_all(adaptive):
    field = adaptive().type("I look forw<wait>")
    grey_text = field.grey_text
    assert grey_text.startswith("ard to")
    assert field.type("<Alt+Right>").text == f"I look forw{grey_text} "
    assert adaptive().type("I look forw<wait><Tab>").text == "I look forward "


def test_the_list_opens_at_a_pause_and_closes_when_the_typist_picks_up_speed(adaptive):
    field = adaptive().type(f"{OPEN_ENDED}<wait>")
    assert field.content is None
    assert len(field.type(PAUSE).overlay) == 3
    assert len(field.type("a").overlay) == 3
    assert len(field.type("t").overlay) <= 1


def test_the_list_opens_with_the_guess_first(adaptive):
    field = adaptive().type(f"I will call you tomo<wait>{PAUSE}")
    assert (field.highlighted, field.grey_text) == ("Tab tomorrow", None)


def test_the_quiet_style_opens_no_list(screen):
    assert screen(style="quiet").type(f"{OPEN_ENDED}{PAUSE}").content is None
    assert screen(style="quiet").type(f"I will call you tomo{PAUSE}").grey_text == "rrow"


@pytest.mark.parametrize(("text", "keys"), [("I will call you | at ten", "tomo"), ("", "I will call you tomr")])
def test_a_guess_that_cannot_stand_in_the_line_is_a_pill(adaptive, text, keys):
    field = adaptive(text).type(f"{keys}<wait>")
    assert (field.overlay, field.grey_text) == (["Tab tomorrow"], None)


@pytest.mark.parametrize("rectangle", [Rect(100, 0, 1, 16), NOWHERE])
def test_a_caret_that_does_not_follow_the_letters_gets_no_grey_text(adaptive, monkeypatch, rectangle):
    field = adaptive().type("I will call ")
    monkeypatch.setattr(field, "_caret_rectangle", lambda: rectangle)
    assert (field.type("you tomo<wait>").overlay, field.grey_text) == (["Tab tomorrow"], None)


def test_the_list_stands_at_the_start_of_the_word_while_it_is_typed(screen):
    field = screen().type("Yesterday I bought a ")
    for letter in "bicy":
        assert field.type(letter).content.anchor == (LETTER_WIDTH_PX * len("Yesterday I bought a "), "")


@pytest.mark.parametrize("style", ["adaptive", "list"])
@pytest.mark.parametrize("gap", ["<0.16>", PAUSE])
def test_the_likeliest_word_is_never_withdrawn(screen, style, gap):
    keys = "".join(f"{letter}{gap}" for letter in "docum")
    text = screen("Please send the ", style=style).type(f"{keys}<Tab>").text
    assert text in ("Please send the document ", "Please send the documents ")


@pytest.mark.parametrize(("gap", "count"), [("<0.3>", 3), (PAUSE, 1)])
def test_another_word_is_passed_over_only_once_it_has_stood_through_a_pause(screen, gap, count):
    field = screen("Please send the doc").type(f"u{gap}m")
    words = {item.edits[0].new for item in field.items if item.role is Role.WORD}
    assert len(words & {"document", "documents", "documentation"}) == count


def test_a_fix_that_comes_late_moves_no_word_and_takes_the_highlight_only_later(screen):
    field = screen()
    field.worker_is_busy = True
    field.type("Thank you for teh ")
    *_, whole = filter(None, field.service.answers(field.last_request))
    field.engine.handle(replace(whole, fixes=(), phrase=None))
    words = field.type("<wait>").overlay
    field.engine.handle(whole)
    assert field.type("<wait>").overlay[: len(words)] == words
    assert field.type("<0.4>").highlighted == "Tab teh → the"
    assert [entry.split()[1] for entry in field.overlay[: len(words)]] == [entry.split()[1] for entry in words]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("Hello Tom. tomo", "Tomorrow"), ("hello tom. tomo", "tomorrow"), ("Call me tomo", "tomorrow")],
)
def test_a_suggestion_at_a_sentences_start_has_a_capital_if_the_writer_uses_them(screen, typed, offered):
    assert screen().type(typed).overlay[0] == f"Tab {offered}"


def test_the_margin_is_the_fields_edge_before_any_line_has_wrapped(adaptive):
    field = adaptive()
    field.room_lines = 2.5
    field.type("I will call you tomo<wait>")
    caret = field.content.caret
    assert field.content.grey_text.line_end.margin_x == caret.x + 2.5 * caret.height


def test_the_margin_is_where_a_line_has_wrapped_and_not_where_an_empty_field_put_its_caret():
    def margin_after(first_x):
        snapshots = [
            Snapshot(1, "field", "editor", True, 0, "a" * length, "", Rect(x, y, 1, 16))
            for length, (x, y) in enumerate([(first_x, 0), (10, 16), (18, 16)])
        ]
        track = CaretTrack(snapshots[0])
        for snapshot in snapshots[1:]:
            track.follow(snapshot)
        return track.line_end(snapshots[-1]).margin_x

    assert (margin_after(600), margin_after(40)) == (600, None)
