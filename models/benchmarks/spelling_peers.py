"""Other correctors, each taking its first suggestion."""

import subprocess
from collections.abc import Callable
from importlib.resources import files

import regex
from symspellpy import SymSpell, Verbosity

from assistant.text.words import in_case_of

Correct = Callable[[str], str]
_WORD = regex.compile(r"\b[A-Za-z]+(?:'[A-Za-z]+)*\b")


def symspell() -> Correct:
    index = SymSpell(max_dictionary_edit_distance=2)
    index.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1, encoding="utf-8-sig")

    def word(match: regex.Match[str]) -> str:
        best = index.lookup(match[0].lower(), Verbosity.TOP, include_unknown=True)[0].term
        return match[0] if best == match[0].lower() else in_case_of(match[0], best)

    return lambda text: _WORD.sub(word, text)


def aspell() -> Correct:
    process = subprocess.Popen(["aspell", "-a", "--lang=en"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    requests, replies = process.stdin, process.stdout
    assert requests
    assert replies
    replies.readline()

    def word(match: regex.Match[str]) -> str:
        print(f"^{match[0]}", file=requests, flush=True)
        reply = "".join(iter(replies.readline, "\n"))
        return reply.partition(": ")[2].split(",")[0].strip() if reply.startswith("&") else match[0]

    return lambda text: _WORD.sub(word, text)


def harper() -> Correct:
    import harper

    linter = harper.Linter()

    def correct(text: str) -> str:
        limit = len(text)
        for lint in sorted(linter.lint(text, language=harper.Language.PLAINTEXT), key=lambda lint: -lint.span.start):
            if lint.suggestions and lint.span.end <= limit:
                first, limit = lint.suggestions[0], lint.span.start
                start = lint.span.end if first.kind is harper.SuggestionKind.INSERT_AFTER else limit
                text = text[:start] + first.replacement_text + text[lint.span.end :]
        return text

    return correct
