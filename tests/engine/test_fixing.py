"""These keys in, this text on screen: fixes, autocorrect and the shortcuts."""

import pytest


def test_a_fix_comes_first_and_changes_nothing_until_it_is_accepted(screen):
    field = screen().type("Thank you for teh <2.0>")
    assert (field.overlay[0], field.text) == ("Tab teh → the", "Thank you for teh ")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("I saw teh big dog by my house <wait><Tab>", "I saw the big dog by my house "),
        ("I saw teh big do<wait><Tab>g", "I saw the big dog"),
        ("I saw teh dog. It<wait><Tab>", "I saw teh dog. It\t"),
        ("I saw teh dog<Enter><wait><Tab>", "I saw teh dog\n\t"),
        ("It was very intresting<1.0><Tab>", "It was very interesting "),
        ("It was very intresting.<1.0><Alt+1>", "It was very interesting."),
        ("We recieved yuor parcel <wait><Tab><Tab>", "We received your parcel "),
        ("I got a letter form the bank <wait><Tab>", "I got a letter from the bank "),
        ("Thank you for teh <wait><Tab><Backspace>", "Thank you for the"),
        ("Thank you for teh <wait><Tab>gift<Alt+Z>", "Thank you for teh gift"),
    ],
)
def test_accepting_a_fix(screen, keys, text):
    assert screen().type(keys).text == text


def fixes_on(field):
    return [entry for entry in field.overlay if "→" in entry]


def test_the_last_word_is_checked_on_a_pause(screen):
    field = screen().type("Thank you for teh")
    assert fixes_on(field) == []
    assert field.type("<1.0>").overlay == ["Tab teh → the"]


def test_errors_that_are_fixed_and_gone_still_show_that_the_writer_needs_far_leaps(screen):
    leap = "I found it very embarissn to say <1.0>"
    assert fixes_on(screen().type(leap)) == []
    field = screen(autocorrect=True).type("We recieved yuor parcel becuase it came. ")
    assert field.text == "We received your parcel because it came. "
    assert fixes_on(field.type(leap)) == ["Tab embarissn → embarrassing"]


def test_a_word_that_is_not_finished_is_not_fixed(screen):
    assert fixes_on(screen().type("See you tomorr<1.0>")) == []


def test_a_dismissed_fix_does_not_come_back(screen):
    assert fixes_on(screen().type("Thank you for teh <wait><Esc>gift <wait>")) == []


def test_letters_typed_in_two_places_make_no_word(screen):
    field = screen("One line. Another |").type("te").click(4).type("h <1.0>")
    assert "teh" not in " ".join(field.overlay)


def test_a_typo_that_stands_twenty_times_is_still_fixed_and_never_suggested(screen):
    field = screen("I left becuase it rained. " * 20).type("I left bec<wait>")
    assert field.overlay[0] == "Tab because"
    assert field.type("uase <wait>").overlay[0] == "Tab becuase → because"


def test_a_fix_whose_word_the_application_has_changed_is_dropped(screen):
    field = screen().type("Thank you for teh <wait>")
    field.helper_is_busy = True
    field.type("<Tab>")
    field.before = "Thank you for ten "
    field.helper_is_busy = False
    assert field.type("<wait>").text == "Thank you for ten "


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("Thank you for teh gift", "Thank you for the gift"),
        ("Thank you for teh, well, gift", "Thank you for the, well, gift"),
        ("Thank you for teh <Backspace>", "Thank you for teh "),
        ("Thank you for teh <Backspace>nice gift you sent ", "Thank you for teh nice gift you sent "),
        ("Thank you for teh <Backspace><Backspace> gift", "Thank you for teh gift"),
        ("Thank you for teh g<Backspace><Backspace>", "Thank you for the"),
        ("Thank you for teh gift<Alt+Z> you sent ", "Thank you for teh gift you sent "),
        ("Thank you for teh<Enter><1.0>", "Thank you for teh\n"),
        ("Hello Tom. thanks for it. i am well. ", "Hello Tom. Thanks for it. I am well. "),
        ("Hello Tom, i think i'm late ", "Hello Tom, I think I'm late "),
        ("hello tom. thanks for it and i am well ", "hello tom. thanks for it and i am well "),
        ("Here the variable i counts the rows ", "Here the variable i counts the rows "),
        ("See items i and ii now ", "See items i and ii now "),
        ("Bring pens, e.g. red ones ", "Bring pens, e.g. red ones "),
        ("Thank you for teh<2.0>", "Thank you for teh"),
        ("Go to teh.<1.0>example.com now ", "Go to teh.example.com now "),
        ("I got a letter form the bank today ", "I got a letter form the bank today "),
    ],
)
def test_autocorrect(screen, keys, text):
    assert screen(autocorrect=True).type(keys).text == text


def test_autocorrect_leaves_older_text_alone(screen):
    assert screen("Thank you for teh ", autocorrect=True).type("nice gift ").text == "Thank you for teh nice gift "


def test_autocorrect_catches_up_with_a_fast_typist(screen):
    field = screen(autocorrect=True)
    field.worker_is_busy = True
    field.type("Thank you for teh nice gift that you sent me last we")
    field.worker_is_busy = False
    assert field.type("<wait>ek").text == "Thank you for the nice gift that you sent me last week"


def test_a_fix_that_meets_a_dead_key_is_made_after_the_next_letter(screen):
    field = screen(autocorrect=True).type("We met at teh")
    field.has_dead_key_pending = True
    assert field.type(" ").text == "We met at teh "
    field.has_dead_key_pending = False
    assert field.type("é").text == "We met at the é"


def test_a_fix_that_meets_a_backspace_is_made_after_the_next_letter(screen):
    field = screen(autocorrect=True).type("Thank you for teh")
    field.worker_is_busy = True
    field.helper_is_busy = True
    field.type(" x")
    field.worker_is_busy = False
    field.type("<wait><Backspace>")
    field.helper_is_busy = False
    assert field.type("<wait>gift").text == "Thank you for the gift"


def test_a_fix_that_the_field_ignores_is_not_made_again(screen):
    field = screen(autocorrect=True)
    field.ignores_edits = True
    assert field.type("Thank you for teh nice gift <1.0>").edits_asked == 1


@pytest.mark.parametrize(("seen", "then"), [("x", "g"), ("\N{ACUTE ACCENT}", "é"), ("gfi", "gift")])
def test_letters_that_are_erased_and_typed_anew_between_two_reads_are_typing(screen, seen, then):
    field = screen(autocorrect=True)
    field.worker_is_busy = True
    field.type(f"Thank you for teh {seen}")
    field.before = f"Thank you for teh {then}"
    field.report()
    field.worker_is_busy = False
    assert field.type("<wait>").text == f"Thank you for the {then}"


@pytest.mark.parametrize("end", [" ", ","])
def test_what_the_applications_own_undo_puts_back_is_not_typing(screen, end):
    field = screen(autocorrect=True).type(f"Thank you for the{end}")
    field.before = f"Thank you for teh{end}"
    field.report()
    assert field.type(" gift ").text == f"Thank you for teh{end} gift "


def test_one_shortcut_shows_the_sentences_fixes_one_key_applies_them_and_one_undoes_them(screen):
    typed = "Frist this. We recieved yuor| parcle today. Thnaks."
    field = screen(typed).type("<Alt+.>")
    assert field.overlay == ["Tab We recieved received yuor your parcle parcel today."]
    field.type("<Tab>")
    assert (field.before, field.after) == ("Frist this. We received your", " parcel today. Thnaks.")
    assert field.type("<Alt+Z>").text == typed.replace("|", "")


def test_a_right_sentence_has_nothing_to_fix(screen):
    field = screen("We received your parcel.").type("<Alt+.>")
    assert field.overlay[0].startswith("No spelling errors")
    assert field.type("<Tab><Alt+Z>").delivered == ["Alt+Z"]


def test_a_shortcut_lists_the_rival_spellings_of_an_unknown_word(screen):
    field = screen("I saw the brd there").type("<Alt+,>")
    *spellings, last = (entry.split(" ", 1)[1] for entry in field.overlay)
    assert (spellings[0], len(spellings), last) == ("bird", 5, "Add “brd” to my words")
    assert field.type("<Alt+2>").text == f"I saw the {spellings[1]} there"


def test_an_added_word_is_no_longer_fixed(screen):
    field = screen().type("We rode the skateboardz <wait>")
    assert field.overlay[-1] == "Alt+0 Add “skateboardz” to my words"
    field.type("<Alt+0>")
    assert (field.dictionary.words(), fixes_on(field)) == (["skateboardz"], [])
    assert fixes_on(screen().type("We rode the skateboardz <wait>")) == []


@pytest.mark.parametrize("rest", ["@example.com", "_data"])
def test_a_fix_goes_when_its_word_becomes_part_of_a_literal(screen, rest):
    assert fixes_on(screen("Write to ").type(f"recieve<0.9>{rest}")) == []


def test_autocorrect_waits_to_see_the_language_and_leaves_a_paste_alone(screen):
    assert screen(autocorrect=True).type("Im Sommer ist es warm ").text == "Im Sommer ist es warm "
    field = screen(autocorrect=True).type("See ")
    field.before += "teh pasted words "
    field.report()
    assert field.type("here ").text == "See teh pasted words here "


def test_the_cut_ends_of_a_snapshot_are_not_fixed(screen):
    field = screen("We looked| at it " + "and then we walked along the river " * 10 + "and we wer")
    assert field.type("<Alt+.>").overlay[0].startswith("No spelling errors")

    field = screen("echo hello\n" * 5)
    field.opener = "```\n"
    assert fixes_on(field.type("echo teh value <wait>")) == []
    assert fixes_on(field.type("\n```\nI saw teh <wait>")) == ["Tab teh → the"]


def test_keys_that_waited_for_a_slow_edit_are_no_paste(screen):
    field = screen(autocorrect=True).type("Thank you for teh")
    field.helper_is_busy = True
    field.type(" gift and teh card")
    field.helper_is_busy = False
    assert field.type(" you").text == "Thank you for the gift and the card you"


@pytest.mark.parametrize(("typed", "fixed"), [("tHANKS ", "Thanks "), ("I use two gpus ", "I use two GPUs ")])
def test_a_wrong_case_is_offered_as_it_is_typed(screen, typed, fixed):
    assert screen().type(f"{typed}<wait><Tab>").text == fixed
