"""The commands and their options, as `--help` lists them. The command NAME is run by `assistant/cli/NAME.py`."""

import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from typing import Protocol

from assistant.program import COMMAND, VERSION

_HIGHEST_TEMPERATURE = 10


class _AddCommand(Protocol):
    """A function that adds a command, with the shared options that it takes, and returns the command's parser."""

    def __call__(self, name: str, summary: str, *shared_options: ArgumentParser) -> ArgumentParser: ...


def _shared_option(name: str, **details: str) -> ArgumentParser:
    """Returns a parent parser for an option that several commands take.

    It has no default, or a command's parser would overwrite a value that was given before the command's name.
    """
    parent = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    parent.add_argument(name, **details)  # type: ignore[arg-type]
    return parent


_MODEL = _shared_option(
    "--model", metavar="NAME", help="fast, accurate, instant, an n-gram model, a hub name or a folder"
)
_JSONL = _shared_option("--jsonl", action="store_true", help="speak JSON, one object a line")
_DEBUG = _shared_option("--debug", action="store_true", help="log states, reasons and timings, and never text")


def parse_arguments(arguments: Sequence[str] | None) -> Namespace:
    """Returns the options. Their `command` is None for the tray. Exits after `--help`, `--version` or a mistake."""
    parser = ArgumentParser(
        prog=COMMAND,
        description="Suggestions and guarded fixes at the caret. With no command, starts the tray.",
        parents=[_MODEL, _DEBUG],
    )
    parser.add_argument("--version", action="version", version=f"{COMMAND} {VERSION}")
    parser.add_argument("--launched", action="store_true", help="show a fault in a window too, as there is no terminal")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add_command(name: str, summary: str, *shared_options: ArgumentParser) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[*shared_options, _DEBUG])

    _add_prediction_commands(add_command)
    _add_correction_commands(add_command)
    _add_configuration_commands(add_command)
    _add_desktop_commands(add_command)
    _add_own_words_commands(add_command)
    shared_defaults = Namespace(model=None, jsonl=False, debug=False)
    return parser.parse_args(_with_debug_first(sys.argv[1:] if arguments is None else arguments), shared_defaults)


def _with_debug_first(arguments: Sequence[str]) -> list[str]:
    """Moves `--debug` to the front, because argparse refuses an option that stands between two optional positionals."""
    options_end = arguments.index("--") if "--" in arguments else len(arguments)
    return [*sorted(arguments[:options_end], key=lambda argument: argument != "--debug"), *arguments[options_end:]]


def _add_prediction_commands(add: _AddCommand) -> None:
    predict = add("predict", "suggest the next word after a space, or else complete the last one", _MODEL, _JSONL)
    predict.add_argument("text", nargs="?", metavar="TEXT", help="the text so far (default: standard input)")
    predict.add_argument("-n", type=_up_to(40), default=3, dest="count", help="how many words (default: 3)")
    predict.add_argument("--search", choices=["quick", "wide"], default="quick", help="wide is slower, and fuller")
    predict.add_argument("--choices", metavar="A,B,…", help="rank these words, and no others")
    predict.add_argument("--mix", metavar="NAME", help="an n-gram model to mix in, or none")

    generate = add("generate", "continue a text", _MODEL)
    generate.add_argument("text", nargs="?", default="", metavar="TEXT")
    generate.add_argument("-n", type=_up_to(2000), default=40, dest="count", help="how many tokens (default: 40)")
    generate.add_argument("--temperature", type=_temperature, default=0.8, help="0 takes the likeliest (default: 0.8)")
    generate.add_argument("--seed", type=int, help="the same seed gives the same text")

    perplexity = add("perplexity", "score a text, beside a uniform guess", _MODEL)
    perplexity.add_argument("file", metavar="FILE")

    learn = add("learn", "learn words, phrases and lines from your own writing, and keep them", _MODEL, _JSONL)
    learn.add_argument("files", nargs="+", metavar="FILE", help="a text, a document, a folder, an .eml file or an mbox")
    learn.add_argument(
        "--from", action="append", default=[], dest="senders", metavar="ADDRESS", help="an address that you send from"
    )


def _add_correction_commands(add: _AddCommand) -> None:
    correct = add("correct", "print a text with its errors fixed and all else as it was", _MODEL, _JSONL)
    correct.add_argument("file", nargs="?", metavar="FILE", help="a text file (default: standard input)")
    correct.add_argument("--sure", action="store_true", help="make only the fixes that autocorrect would")
    correct.add_argument("--corrector", metavar="NAME", help="a T5 for a second opinion: a hub name, a folder or none")
    correct.add_argument("--diff", action="store_true", help="print the changes as a unified diff")

    guard = add("guard", "judge whether a rewrite keeps the meaning", _MODEL, _JSONL)
    guard.add_argument("typed", nargs="?", metavar="TYPED")
    guard.add_argument("proposed", nargs="?", metavar="PROPOSED")


def _add_configuration_commands(add: _AddCommand) -> None:
    config = add("config", "list the settings, read one or set one", _JSONL)
    config.add_argument("key", nargs="?", metavar="KEY")
    config.add_argument("value", nargs="?", metavar="VALUE")

    models = add("models", "list, download or remove models, or build an n-gram model", _JSONL)
    models.add_argument("action", nargs="?", choices=["list", "download", "remove", "build"])
    models.add_argument("name", nargs="?", metavar="NAME")
    models.add_argument("files", nargs="*", metavar="FILE", help="the corpus to build from")
    models.add_argument("--corrector", metavar="NAME", help="the T5 to download, in the place of a language model")
    models.add_argument("--order", type=_up_to(5), default=5, help="the longest n-gram (default: 5)")


def _add_desktop_commands(add: _AddCommand) -> None:
    pad = add("pad", "open the writing pad", _MODEL)
    pad.add_argument("file", nargs="?", metavar="FILE")

    setup = add("setup", "add the launcher and its icon, and start at login")
    setup.add_argument("--no-login", action="store_true", help="do not start at login")
    setup.add_argument("--virtual-keyboard", action="store_true", help="on Plasma, change that setting without asking")

    uninstall = add("uninstall", "quit, remove the launcher and the start at login, and put system settings back")
    uninstall.add_argument("--data", action="store_true", help="also delete your settings, words and models")

    doctor = add("doctor", "try each part on this desktop, and say what to do about any that fails", _MODEL, _JSONL)
    doctor.add_argument("--turn-on-accessibility", action="store_true", help="change that desktop setting first")


def _add_own_words_commands(add: _AddCommand) -> None:
    words = add("words", "list, add, import, export or forget your own words")
    words.add_argument("action", nargs="?", choices=["list", "add", "import", "export", "forget"], default="list")
    words.add_argument("words", nargs="*", metavar="WORD", help="for import, a file (default: standard input)")
    words.add_argument(
        "--all", action="store_true", help="forget the dictionary, the snippets and all that was learned"
    )

    snippets = add("snippets", "list, add, remove or import the texts that a short trigger stands for", _JSONL)
    snippets.add_argument("action", nargs="?", choices=["list", "add", "remove", "import"], default="list")
    snippets.add_argument(
        "arguments", nargs="*", metavar="ARGUMENT", help="for add, a trigger and its text. - is standard input"
    )


def _up_to(maximum: int) -> Callable[[str], int]:
    """Returns an argument type for the whole numbers from 1 to `maximum`."""

    def number(text: str) -> int:  # argparse quotes this name: "invalid number value".
        if not 1 <= int(text) <= maximum:
            raise ArgumentTypeError(f"takes a whole number from 1 to {maximum}")
        return int(text)

    return number


def _temperature(text: str) -> float:
    refusal = ArgumentTypeError(f"takes a number from 0 to {_HIGHEST_TEMPERATURE}")
    try:
        temperature = float(text)
    except ValueError:
        raise refusal from None
    if not 0 <= temperature <= _HIGHEST_TEMPERATURE:
        raise refusal
    return temperature
