"""These keys in, this snippet, repeated line or term on screen."""

from datetime import datetime

import pytest

from assistant.engine.overlay_content import OWN_TEXT_ROLES
from assistant.personal.lines import RepeatedLine
from assistant.personal.snippets import Snippet
from tests.personal.test_lines import RECOVERY

ADDRESS = "14 Walrus Close, Leeds"
SIGNATURE = ["Kind regards,", "Siobhan Okafor", "+44 113 496 0000"]


@pytest.fixture
def field(screen, store):
    snippets = {":ad": ADDRESS, "omw": "on my way", ":yr": "in {date:%Y}", ":t": "The report is attached, teh end"}
    store.snippets.add(Snippet(trigger, text) for trigger, text in snippets.items())
    store.add("Jean-Luc", "B2B", "ann@example.com", "Go-Go!", "sua sponte", "The Hague", "a priori", "No.10")
    return screen


def own_texts(field):
    return [item.edits[0].new for item in field.items if item.role in OWN_TEXT_ROLES]


def move_to_another_field(field):
    field.before = ""
    field.field += "'"
    field.report()


@pytest.mark.parametrize("style", ["adaptive", "list", "quiet"])
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (":ad<Tab>", ADDRESS),
        ("I live at (:ad<Tab>).", f"I live at ({ADDRESS})."),
        ("Omw<Tab>!", "On my way!"),
        ("Ich bin gleich da, :ad<Tab>", f"Ich bin gleich da, {ADDRESS}"),
        ("It is 14 W<wait><Tab>", f"It is {ADDRESS}"),
        ("I am omw<0.9><Tab>", "I am on my way"),
        ("I am omw<Tab><wait><Alt+Z>", "I am omw"),
        ("Ask Jean-<wait><Tab>now", "Ask Jean-Luc now"),
        ("We sell B2<wait><Tab>.", "We sell B2B."),
        ("I am in The H<wait><Tab>", "I am in The Hague "),
        ("Mail ann@<wait><Tab>", "Mail ann@example.com "),
        ("It acted sua s<wait><Tab>", "It acted sua sponte "),
    ],
)
def test_a_snippet_or_a_term_is_accepted_and_undone(field, keys, text, style):
    assert field(style=style).type(keys).text == text


def test_a_terms_own_mark_stays_before_the_typists(field):
    assert field().type("I use Go-<wait><Tab>.").text == "I use Go-Go!."


def test_the_date_is_todays(field):
    assert field().type(":yr<Tab>").text == f"in {datetime.now().year}"


@pytest.mark.parametrize(
    "keys",
    [
        "I was shomw",
        "See x.omw",
        ":ad ",
        "The ",
        "It is on m",
        "We read the rep",
        "Ask Jean ",
        "I am in the h",
        "It is a pr",
        "I said no.",
    ],
)
def test_nothing_is_offered_for_what_only_looks_like_it(field, keys):
    assert own_texts(field().type(keys)) == []


def test_a_trigger_is_no_misspelling_and_comes_before_a_fix(field):
    typed = field().type("Thank you for teh gift, I am omw<0.9><0.9>")
    assert typed.highlighted == "Tab on my way"
    assert not [entry for entry in typed.overlay if "omw →" in entry]


def test_nor_is_it_one_after_a_space_unless_its_snippet_is_that_fix(field, store):
    store.snippets.add([Snippet(";recieve", "We have it."), Snippet("teh", "the")])
    assert not [entry for entry in field().type("I will ;recieve <0.9>").overlay if "→" in entry]
    assert field().type("Thank you for teh <wait>").overlay[0] == "Tab teh → the"


def test_a_snippet_takes_no_tab_from_its_everyday_first_word(field, store):
    store.save_snippet(Snippet(";ty", "Thank you for your mail."))
    assert own_texts(field().type("Thank ")) == []
    assert own_texts(field().type("Thank y")) == ["Thank you for your mail."]


def test_a_name_with_two_capitals_is_completed_in_its_own_case(field, store):
    store.add("O'Vorrin")
    assert field().type("Ask O'Vo<wait><Tab>").text == "Ask O'Vorrin "
    assert "O'VORRIN" not in str(field().type("Ask O'V<wait>").overlay)


def test_a_one_line_field_has_its_own_accept_key_and_is_offered_no_line_break(field, store):
    store.save_snippet(Snippet(":sig", "Yours,\nAnn"))
    assert field(multi_line=False).type(":ad<Right>").text == ADDRESS
    typed = field(multi_line=False).type("Thank you for teh :sig<0.9><0.9>")
    assert (typed.overlay[0], typed.highlighted) == (
        "Not offered here: that snippet has a line break or a tab, or is too long",
        None,
    )
    assert own_texts(typed) == []


def test_a_dismissed_snippet_stays_away_as_its_letters_are_typed(field):
    typed = field().type("14 W<wait><Esc>alr<wait>")
    assert own_texts(typed) == []
    assert own_texts(typed.type(" or 14 W")) == [ADDRESS]


def test_a_stale_snippet_is_not_taken(field):
    typed = field().type("I am omw")
    typed.worker_is_busy = True
    assert typed.type("x<wait><Tab>").text == "I am omwx\t"


def test_with_suggestions_off_only_a_trigger_offers(field):
    assert own_texts(field(suggestions=0).type("14 W")) == []
    assert own_texts(field(suggestions=0).type(":ad")) == [ADDRESS]


def test_many_snippets_with_one_opening_wait_for_more_letters(field, store):
    store.snippets.add(Snippet(f":{town}", f"Greetings from {town}") for town in ("Leeds", "York", "Hull", "Bath"))
    typed = field().type("Greetings f")
    assert own_texts(typed) == []
    assert own_texts(typed.type("rom Y")) == ["Greetings from York"]


def test_a_snippets_text_is_neither_corrected_nor_learned(field, store):
    typed = field(autocorrect=True, learning=True).type(":t<Tab> <0.9>\n" * 3)
    assert typed.text.count("teh end") == 3
    assert (store.lines.listed(), store.counts.words()) == ([], [])


@pytest.mark.parametrize("style", ["adaptive", "list"])
def test_a_signature_that_was_typed_three_times_is_offered_line_by_line(screen, style):
    typed = screen(learning=True, style=style)
    for opening in ("It is done.", "I will be late.", "Here it is."):
        assert own_texts(typed.type(f"{opening}\n\nKind")) == []
        typed.type("\n".join(SIGNATURE).removeprefix("Kind"))
        move_to_another_field(typed)
    typed.type("Yes.\nKin<wait><Tab>\n<wait><Tab>\n<wait><Tab>")
    assert typed.text.splitlines() == ["Yes.", *SIGNATURE]


def test_a_line_follows_the_paragraph_above_where_each_is_a_field(screen, hidden_length):
    typed = screen(learning=True, hidden_length=0)
    for _ in range(3):
        for above, line in zip(["It is done.", *SIGNATURE], SIGNATURE, strict=False):
            move_to_another_field(typed)
            typed.surround(earlier=f"{above}\n").type(line)
    move_to_another_field(typed)
    assert own_texts(typed.surround(earlier="Kind regards,\n").type("S")) == ["Siobhan Okafor"]


def test_a_stock_reply_that_a_chat_has_sent_three_times_is_offered(screen):
    typed = screen(learning=True, hidden_length=0)
    for _ in range(3):
        typed.type("Sounds good to me.")
        typed.before = ""
        typed.report()
    assert own_texts(typed.type("Sou")) == ["Sounds good to me."]


@pytest.mark.parametrize("how", ["no consent", "pasted", "Enter erased and typed again"])
def test_a_line_is_learned_only_with_consent_and_only_as_often_as_it_is_typed(screen, store, how):
    typed = screen(learning=how != "no consent")
    if how == "Enter erased and typed again":
        typed.type("See you at the office.\n" + "<Backspace>\n" * 4)
    for _ in range(4):
        if how == "pasted":
            typed.before += "See you at the office"
            typed.report()
            typed.type(".\n")
        elif how == "no consent":
            typed.type("See you at the office.\n")
    assert store.lines.listed() == []


@pytest.mark.parametrize("row_words", [1, 3, 4])
@pytest.mark.parametrize("case", [str.lower, str.capitalize, str.upper])
def test_a_recovery_phrase_is_not_learned_row_by_row(screen, store, row_words, case):
    rows = [case(" ".join(RECOVERY[start : start + row_words])) for start in range(0, len(RECOVERY), row_words)]
    typed = screen(learning=True)
    typed.worker_is_busy = True
    for _ in range(3):
        typed.type("It is done.\n" + "\n".join(rows) + "\n")
        move_to_another_field(typed)
    assert [line.text for line in store.lines.listed()] == ["It is done."]


def test_nor_where_each_of_its_rows_is_a_paragraph_that_is_read_alone(screen, store):
    typed = screen(learning=True, hidden_length=0)
    typed.worker_is_busy = True
    rows = ["It is done.", *map(str.capitalize, RECOVERY)]
    for _ in range(3):
        for index, row in enumerate(rows):
            typed.surround(earlier="".join(f"{each}\n" for each in rows[:index])).type(row)
            move_to_another_field(typed)
    assert [line.text for line in store.lines.listed()] == ["It is done."]


def test_a_line_that_the_next_calls_a_password_is_not_learned(screen, store):
    typed = screen(learning=True)
    typed.worker_is_busy = True
    for _ in range(3):
        typed.type("Walrus Tusk\nThat is the password.\n")
        move_to_another_field(typed)
    assert store.lines.listed() == []


def test_a_line_is_not_offered_above_itself(screen, store):
    store.lines.restore([RepeatedLine("Kind regards,", 3)])
    assert own_texts(screen("|\nKind regards,").type("Kind")) == []


def test_a_line_is_not_offered_in_the_middle_of_another_or_if_it_is_harmful(screen, store):
    store.lines.restore([RepeatedLine("Kind regards,", 3), RepeatedLine("Please go kill yourself", 3)])
    assert own_texts(screen().type("With Kind")) == []
    assert own_texts(screen("| of you").type("Kind")) == []
    assert own_texts(screen().type("Please g")) == []
