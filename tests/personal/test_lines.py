"""The lines that are learned whole, and those that never are."""

import pytest

from assistant.personal.importing.dictionaries import read_dictionary
from assistant.personal.importing.writing_files import WritingCollector
from assistant.personal.snippets import Snippet
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings

SIGNATURE = [
    "Kind regards,",
    "Siobhan Okafor",
    "Senior product manager",
    "Acme Northern Widgets Ltd | Head Office",
    "Flat 2b, 14 Walrus Close",
    "Leeds",
    "LS1 4AB",
    "+44 113 496 0000",
    "Mobile: 07700 900123",
    "siobhan.okafor@example.com",
    "https://example.com/team/siobhan",
]
OPENINGS = ["It is done.", "I will be late.", "Do you have it?", "Here it is."]
RECOVERY = "walnut giraffe oxygen velvet canyon pistol marble tunnel orbit lizard cactus harvest".split()


def write_mails(learn, ending, count=4):
    for opening in OPENINGS[:count]:
        learn(f"{opening}\n\n{ending}")


def learned(store):
    return {line.text for line in store.lines.listed()}


@pytest.mark.parametrize(
    "lines",
    [
        SIGNATURE,
        ["Thanks,", "Vornika"],
        ["cheers", "vornika"],
        ["Best wishes", "--", "V. Okafor"],
        ["Will do, thanks!"],
    ],
    ids=lambda lines: lines[0],
)
def test_a_signature_is_learned_in_its_order_at_the_third_time_and_leaves_no_trace_before(learn, store, lines):
    write_mails(learn, "\r\n".join(lines), count=2)
    assert learned(store) == set()
    assert not any(line.encode() in store.path.read_bytes() for line in lines if " " in line)
    learn("\n".join(["See you.", *lines]))
    assert store.lines.with_followers(lines[0]) == lines
    assert learned(store) == set(lines)


@pytest.mark.parametrize(
    "text",
    [
        "The password is Walrus Tusk",
        "Here is the door code:\n4 8 15 16 walrus",
        "vorqelmix",
        "Vorqelmix",
        "walrus",
        "Tr0ub4dor&3",
        "Use Tr0ub4dor&3 on the laptop.",
        "Use xKqPzLmWvR on the laptop.",
        "482913",
        "Visa 4111/1111/1111/1111",
        "Card 4111 – 1111 – 1111 – 1111",
        "4111 1111\n1111 1111",
        "Account 12345678 sort 20-00-00",
        "X7K2 9QP4 M3ZT 8WB1",
        "https://meet.example.com/abc-defg-hij",
        " ".join(RECOVERY[:6]).upper(),
        " ".join(RECOVERY).replace("velvet", "velvit").title(),
        "078-05-1120",
        "Pay with 4111 1111 1111 1111 today.",
        "+44 4111 1111 1111 1111",
        "Join at https://example.com/j/8123?key=abc",
        "> I have never liked him at all.",
        "[10:32] Ann: I have never liked him.",
        "She said “I have never liked him at all”.",
        "I left becuase it was late.",
        " ".join(RECOVERY),
        " ".join(RECOVERY).title(),
        " ".join(RECOVERY[:4]),
        "\n".join(RECOVERY).title(),
        "\n".join(f"{number}. {word}" for number, word in enumerate(RECOVERY[:2], 1)),
        "-".join(RECOVERY[:4]).title(),
    ],
)
def test_a_secret_a_misspelling_or_anothers_line_is_never_learned(learn, store, text):
    write_mails(learn, f"{text}\n\nMy best to you")
    assert [line.text for line in store.lines.entries()] == ["My best to you"]
    assert [line.after for line in store.lines.entries()] == [""]


def test_a_line_goes_once_its_word_is_given_as_a_secret(learn, store):
    write_mails(learn, "Thanks\nvorqelmix")
    assert "vorqelmix" in store.lines
    learn("The password is vorqelmix.")
    assert learned(store) == {"Thanks"}


def test_copies_of_a_file_teach_no_line_but_notes_that_end_alike_do(lexicon, instant, store, tmp_path):
    for number, opening in enumerate(OPENINGS):
        (tmp_path / f"letter {number}.txt").write_text(f"Dear Dr Patel,\nI have a lump. It has grown.\n{opening}")
        (tmp_path / f"note {number}.txt").write_text(f"I sent {number} of them.\nDo call me.\nAnn Lee")
    collector = WritingCollector()
    collector.read(tmp_path)
    list(ModelSet(Settings(), lexicon, instant, store).learner.learn(collector.writings()))
    assert learned(store) == {"Do call me.", "Ann Lee"}


def test_a_password_that_had_a_cue_does_not_come_back_in_a_line(learn, store):
    learn("The password is Vorqelmix.")
    write_mails(learn, "Type Vorqelmix in the box.")
    assert learned(store) == set()


@pytest.mark.parametrize("forgotten", ["okafor", "SIOBHAN  Okafor"])
def test_forgetting_a_word_takes_every_line_with_it(learn, store, forgotten):
    write_mails(learn, "\n".join(SIGNATURE[:3]))
    assert store.forget([forgotten]) == []
    assert learned(store) == {SIGNATURE[0], SIGNATURE[2]}
    assert b"siobhan okafor" not in store.path.read_bytes().lower()


def test_lines_and_snippets_are_exported_forgotten_and_taken_back(learn, store):
    write_mails(learn, "\n".join(SIGNATURE))
    store.save_snippet(Snippet(":a", "One\n\ttwo {date}"))
    store.add("C++", "sua sponte")
    export = store.export()
    store.forget_all()
    assert store.export() == []
    assert b"alrus" not in store.path.read_bytes()
    assert store.take(read_dictionary("".join(export).encode(), "export")).skipped == []
    assert store.export() == export
    assert store.lines.with_followers(SIGNATURE[0]) == SIGNATURE
    assert store.snippets.text_of(":a") == "One\n\ttwo {date}"
