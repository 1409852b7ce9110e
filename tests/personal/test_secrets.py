"""What is never learned, however often it comes."""

import pytest

from assistant.personal.secrets import find_withheld
from tests.personal.inspection import stored_hashes

LEADS = ["Hello again", "As I said", "For the record", "Once more"]
RECOVERY = "walnut giraffe oxygen velvet canyon pistol marble tunnel orbit lizard cactus harvest"


def said_four_times(learn, text):
    """Learns the text in four different sentences, each beside a name, which shows that learning took place."""
    learn("".join(f"{lead}, {text}\n\nI have told Thandeka so, {lead.lower()}.\n\n" for lead in LEADS))


@pytest.mark.parametrize(
    "text",
    [
        "the password is {}.",
        "my new PASSWORD for the printer is now '{}'.",
        "the pasword is {}",
        "pw: {}",
        "wifi = {}",
        "the door code's {}.",
        "my PIN is {}.",
        "the key for the vault is {}.",
        "use {} as the passphrase.",
        "{} is my password.",
        "I changed the password to {} today.",
        "her maiden name was {}.",
        "the password is:\n{} and nothing else",
        "here is the password. It is {}, in small letters.",
        "do you want the password? Type {} in the box.",
        "the card is 4111 1111 1111 1111, in the name of {}.",
        "she wrote “I have never liked {} at all” to me.",
        'she wrote "We met. I never liked {} at all. Goodbye" to me.',
        "here is the password for you. Enter {} at the prompt.",
        "the new password is ready. I set it to {} today.",
        "{} is the PIN for it.",
        'she told me, "We met. I never liked {} at all.',
        "she told me, 'We met. I don't like {} at all.",
        "you can log in with admin / {}",
        "sign in to the portal as maria using {}.",
        "the zip is encrypted with {}.",
        "she said 'I have never liked {} at all' to me.",
        "she said ‘I’ve never liked {}, and I won’t’.",
        "see below.\n“I have never liked {} at all.\n\n“And that is that, I fear.”",
        "see below.\n[10:32] Ann: I have never liked {} at all.",
        "see below.\n12/03/2026, 10:32 - Ann Lee: I have never liked {} at all.",
        "see below.\n<ann> I have never liked {} at all.",
        "Ann wrote:\n\nWe met. I have never liked {} at all.",
        "see [quote=Ann]We met. I have never liked {} at all.[/quote]",
        "see below.\n> I have never liked {} at all.",
        "see <blockquote>I have never liked {} at all.</blockquote>",
    ],
)
@pytest.mark.parametrize("secret", ["vorqelmix", "walrus"])
def test_a_secret_or_anothers_words_leave_no_trace(learn, store, text, secret):
    said_four_times(learn, text.format(secret))
    assert "thandeka" in store.counts
    assert secret.encode() not in store.path.read_bytes()
    assert stored_hashes(store.path) == []


@pytest.mark.parametrize(
    "phrase",
    [
        RECOVERY,
        RECOVERY.upper(),
        RECOVERY.title(),
        RECOVERY.replace(" ", " / "),
        RECOVERY.replace(" ", ", "),
        RECOVERY.replace("velvet", "about").replace("orbit", "you"),
        "-".join(RECOVERY.split()[:4]),
        " ".join(f"{number}. {word}" for number, word in enumerate(RECOVERY.split(), 1)),
        "\n" + "\n".join(f"{number}) {word.title()}" for number, word in enumerate(RECOVERY.split(), 1)),
        RECOVERY.replace("oxygen ", "oxygen\n").replace("pistol ", "pistol\n").replace("orbit ", "orbit\n"),
    ],
)
def test_a_run_of_random_words_leaves_no_trace(learn, store, phrase):
    said_four_times(learn, f"keep this: {phrase}")
    assert "thandeka" in store.counts
    assert not [word for word in RECOVERY.split() if word.encode() in store.path.read_bytes().lower()]


def test_in_a_text_with_no_blank_line_an_attribution_does_not_withhold_all_that_follows(learn, store):
    learn("Ann said: it is late.\n" + "It is so.\n" * 20 + "".join(f"{lead}, it is Thandeka.\n" for lead in LEADS))
    assert "thandeka" in store.counts


def test_a_password_is_not_learned_when_it_comes_again_with_no_cue(learn, store):
    learn("The password is vorqelmix.")
    said_four_times(learn, "did vorqelmix work for you?")
    assert "work" in store.counts
    assert "vorqelmix" not in store.counts


@pytest.mark.parametrize(
    "text",
    [
        "Please pass the report to Thandeka, and pin it to the board.",
        "The code review went well, and a key part of it was yours.",
        "I passed the test. She has a passion for words.",
        "Our state-of-the-art pump is called “the beast”.",
        'The 12" pipe is too long for the 10" box.',
        "The dogs' bowls are by the cats' door, and it's 'fine'.",
        "10:30 is fine for me.",
        "Call me on 0161 496 0000 before noon.",
        "Siobhan Okafor, Senior Pump Engineer, Acme Northern Widgets",
        "I don't think we'll need another quarterly sales review.",
    ],
)
def test_everyday_writing_is_not_withheld(lexicon, text):
    assert find_withheld(text, lexicon.knows).sentences == []
