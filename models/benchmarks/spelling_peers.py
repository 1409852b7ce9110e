"""The peers for correction: SymSpell, Aspell and Harper. Each of them takes its first suggestion."""

import subprocess
from importlib.resources import files

import regex
from symspellpy import SymSpell, Verbosity

from assistant.text.words import in_case_of
from models.benchmarks.metrics import Correct

_ASCII_WORD = regex.compile(r"\b[A-Za-z]+(?:'[A-Za-z]+)*\b")


def symspell() -> Correct:
    """Starts SymSpell with its own English dictionary."""
    index = SymSpell(max_dictionary_edit_distance=2)
    dictionary = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    index.load_dictionary(str(dictionary), term_index=0, count_index=1, encoding="utf-8-sig")

    def correct_word(match: regex.Match[str]) -> str:
        typed = match[0]
        best = index.lookup(typed.lower(), Verbosity.TOP, include_unknown=True)[0].term
        return typed if best == typed.lower() else in_case_of(typed, best)

    return lambda text: _ASCII_WORD.sub(correct_word, text)


def aspell() -> Correct:
    """Starts Aspell, and speaks to it in the protocol of `ispell -a`."""
    process = subprocess.Popen(["aspell", "-a", "--lang=en"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    requests = process.stdin
    replies = process.stdout
    assert requests
    assert replies
    replies.readline()  # Its version.

    def correct_word(match: regex.Match[str]) -> str:
        print(f"^{match[0]}", file=requests, flush=True)
        reply = "".join(iter(replies.readline, "\n"))
        if not reply.startswith("&"):  # With suggestions, it reads "& teh 3 1: the, tech, tea".
            return match[0]
        _, _, suggestions = reply.partition(": ")
        return suggestions.split(",")[0].strip()

    return lambda text: _ASCII_WORD.sub(correct_word, text)


def harper() -> Correct:
    """Starts Harper, which only a run with peers needs to have installed."""
    import harper

    linter = harper.Linter()

    def correct(text: str) -> str:
        lints = linter.lint(text, language=harper.Language.PLAINTEXT)
        changed_from = len(text)
        # From the end backwards, so that the positions of the others stay right.
        for lint in sorted(lints, key=lambda lint: -lint.span.start):
            if lint.suggestions and lint.span.end <= changed_from:
                first = lint.suggestions[0]
                changed_from = lint.span.start
                start = lint.span.end if first.kind is harper.SuggestionKind.INSERT_AFTER else lint.span.start
                text = text[:start] + first.replacement_text + text[lint.span.end :]
        return text

    return correct
