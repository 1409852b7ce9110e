"""These keys in markup, this on screen: a field is read as a file is."""

import pytest


def offers_a_fix(field):
    return any("→" in item for item in field.overlay)


@pytest.mark.parametrize(
    ("markup", "closer"),
    [('<a title="', '"> '), ("Run <code>", "</code> "), ("\\begin{verbatim}\n", "\\end{verbatim} "), ("> ", "\n")],
)
def test_nothing_is_offered_until_the_construct_is_closed(screen, markup, closer):
    field = screen(markup).type("Thank you for teh <wait>")
    assert field.overlay == []
    assert offers_a_fix(screen(field.text + closer).type("We have recieved it <wait>"))


@pytest.mark.parametrize("markup", ["<p>", "\\emph{"])
def test_a_word_is_completed_just_after_markup(screen, markup):
    assert screen(markup).type("Unfortuna<wait><Tab>").text == f"{markup}Unfortunately "


def test_a_fix_is_dropped_once_its_word_has_grown(screen):
    field = screen().type("It was very intresting<1.0>")
    assert offers_a_fix(field)
    field.type(";s")
    assert not any("intresting →" in item for item in field.overlay)


def learned_words(field):
    field.leave()
    return [word for word, _ in field.model_set.store.counts.words()]


@pytest.mark.parametrize("word", ["Thand3ka", "thand;ka", "tHANDEKA"])
def test_a_mistyped_word_is_never_learned(screen, word):
    field = screen(learning=True).type(f"I met {word} at noon. We all like {word} a lot. Did you see {word} today? ")
    assert not any(learned.lower().startswith("thand") for learned in learned_words(field))


@pytest.mark.parametrize(("opener", "is_learned"), [("", True), ("<pre>", False)])
def test_what_is_typed_in_a_block_that_began_before_the_window_is_not_learned(screen, opener, is_learned):
    field = screen("and so on\n", learning=True)
    field.opener = opener
    field.type("I met Thandeka at noon. We all like Thandeka a lot. Did you see Thandeka today? ")
    assert ("Thandeka" in learned_words(field)) == is_learned
