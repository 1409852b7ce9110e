"""The command line. Each command's module is imported only when it runs, so that --help is quick."""

import argparse
import contextlib
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence

from assistant import debug
from assistant.errors import UserError


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"takes a whole number from 1 to {most}")
        return int(text)

    return number


def _temperature(text: str) -> float:
    try:
        if 0 <= float(text) <= 10:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("takes a number from 0 to 10")


def _parser() -> argparse.ArgumentParser:
    def option(*names: str, **details: str) -> argparse.ArgumentParser:
        shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
        shared.add_argument(*names, **details)  # type: ignore[arg-type]
        return shared

    model = option("--model", metavar="NAME", help="fast, accurate, instant, an n-gram model, a hub name or a folder")
    jsonl = option("--jsonl", action="store_true", help="speak JSON, one object a line")
    debugging = option("--debug", action="store_true", help="log states, reasons and timings, and never text")
    parser = argparse.ArgumentParser(
        prog="typing-assistant",
        description="Suggestions and guarded fixes at the caret. With no command, starts the tray.",
        parents=[model, debugging],
    )
    parser.add_argument("--launched", action="store_true", help="show a fault in a window too, as there is no terminal")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[*parents, debugging])

    predict = command("predict", "suggest the next word after a space, or else complete the last one", model, jsonl)
    predict.add_argument("text", nargs="?", metavar="TEXT", help="the text so far (default: standard input)")
    predict.add_argument("-n", type=_up_to(40), default=3, dest="count", help="how many words (default: 3)")

    predict.add_argument("--search", choices=["quick", "wide"], default="quick", help="wide is slower, and fuller")
    predict.add_argument("--choices", metavar="A,B,…", help="rank these words, and no others")
    predict.add_argument("--mix", metavar="NAME", help="an n-gram model to mix in, or none")

    generate = command("generate", "continue a text", model)
    generate.add_argument("text", nargs="?", default="", metavar="TEXT")
    generate.add_argument("-n", type=_up_to(2000), default=40, dest="count", help="how many tokens (default: 40)")
    generate.add_argument("--temperature", type=_temperature, default=0.8, help="0 takes the likeliest (default: 0.8)")
    generate.add_argument("--seed", type=int, help="the same seed gives the same text")

    command("perplexity", "score a text, beside a uniform guess", model).add_argument("file", metavar="FILE")
    learn = command("learn", "learn words and phrases from your own writing, and keep them", model)
    learn.add_argument("files", nargs="+", metavar="FILE")

    correct = command("correct", "print a text with its errors fixed and all else as it was", model, jsonl)
    correct.add_argument("file", nargs="?", metavar="FILE", help="a text file (default: standard input)")
    correct.add_argument("--sure", action="store_true", help="make only the fixes that autocorrect would")
    correct.add_argument("--corrector", metavar="NAME", help="a T5 for a second opinion: a hub name, a folder or none")
    correct.add_argument("--diff", action="store_true", help="print the changes as a unified diff")

    guard = command("guard", "judge whether a rewrite keeps the meaning", model, jsonl)
    guard.add_argument("typed", nargs="?", metavar="TYPED")
    guard.add_argument("proposed", nargs="?", metavar="PROPOSED")

    config = command("config", "list the settings, read one or set one", jsonl)
    config.add_argument("key", nargs="?", metavar="KEY")
    config.add_argument("value", nargs="?", metavar="VALUE")

    models = command("models", "list, download or remove models, or build an n-gram model", jsonl)
    models.add_argument("action", nargs="?", choices=["list", "download", "remove", "build"])
    models.add_argument("name", nargs="?", metavar="NAME")
    models.add_argument("files", nargs="*", metavar="FILE", help="the corpus to build from")
    models.add_argument("--corrector", metavar="NAME", help="the T5 to download, in the place of a language model")
    models.add_argument("--order", type=_up_to(5), default=5, help="the longest n-gram (default: 5)")

    command("pad", "open the writing pad", model).add_argument("file", nargs="?", metavar="FILE")
    setup = command("setup", "add the launcher and its icon, and start at login")
    setup.add_argument("--no-login", action="store_true", help="do not start at login")
    uninstall = command("uninstall", "quit, remove the launcher and the start at login, and put system settings back")
    uninstall.add_argument("--data", action="store_true", help="also delete your settings, words and models")

    doctor = command("doctor", "try each part on this desktop, and name the cure for what fails", model, jsonl)
    doctor.add_argument("--turn-on-accessibility", action="store_true", help="change that desktop setting first")

    words = command("words", "list, add, import, export or forget your own words")
    words.add_argument("action", nargs="?", choices=["list", "add", "import", "export", "forget"], default="list")
    words.add_argument("words", nargs="*", metavar="WORD", help="for import, a file")
    words.add_argument("--all", action="store_true", help="forget everything: the dictionary and all that was learned")
    return parser


def _show_in_a_window(message: str) -> None:
    from assistant.desktop.windowing import check_for_windows

    with contextlib.suppress(UserError):
        check_for_windows()
        from assistant.ui.messages import last_words

        last_words(message)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # As under pythonw, which Windows' shortcut starts.
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    options = _parser().parse_args(arguments, argparse.Namespace(model=None, jsonl=False, debug=False))
    if options.debug:
        debug.set_enabled(True)
        debug.add_writer(lambda line: print(line, file=sys.stderr, flush=True))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        status = importlib.import_module(f"assistant.cli.{options.command or 'tray'}").run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again at exit.
        return 141
    except (UserError, OSError) as error:
        print(f"typing-assistant: {error}", file=sys.stderr)
        if options.launched:
            _show_in_a_window(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return int(status)
