"""The command line. Each command's module is imported only when it runs, so that --help is quick."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from assistant.errors import UserError


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 40:
        raise argparse.ArgumentTypeError("takes a whole number from 1 to 40")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    def option(*names: str, **details: str) -> argparse.ArgumentParser:
        shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
        shared.add_argument(*names, **details)  # type: ignore[arg-type]
        return shared

    model = option("--model", metavar="NAME", help="fast, accurate, instant, a Hugging Face name or a folder")
    jsonl = option("--jsonl", action="store_true", help="speak JSON, one object a line")
    parser = argparse.ArgumentParser(
        prog="typing-assistant",
        description="Suggestions and guarded fixes at the caret. With no command, starts the tray.",
        parents=[model],
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=parents)

    predict = command("predict", "suggest the next word after a space, or else complete the last one", model, jsonl)
    predict.add_argument("text", nargs="?", metavar="TEXT", help="the text so far (default: standard input)")
    predict.add_argument("-n", type=_count, default=3, dest="count", help="how many words (default: 3)")

    correct = command("correct", "print a text with its errors fixed and all else as it was", model, jsonl)
    correct.add_argument("file", nargs="?", metavar="FILE", help="a UTF-8 text file (default: standard input)")
    correct.add_argument("--sure", action="store_true", help="make only the fixes that autocorrect would")
    correct.add_argument("--diff", action="store_true", help="print the changes as a unified diff")

    guard = command("guard", "judge whether a rewrite keeps the meaning", model, jsonl)
    guard.add_argument("typed", nargs="?", metavar="TYPED")
    guard.add_argument("proposed", nargs="?", metavar="PROPOSED")

    config = command("config", "list the settings, read one or set one", jsonl)
    config.add_argument("key", nargs="?", metavar="KEY")
    config.add_argument("value", nargs="?", metavar="VALUE")

    models = command("models", "list, download or remove models", jsonl)
    models.add_argument("action", nargs="?", choices=["list", "download", "remove"])
    models.add_argument("name", nargs="?", metavar="NAME")

    words = command("words", "list, add or forget the words of your dictionary")
    words.add_argument("action", nargs="?", choices=["list", "add", "forget"], default="list")
    words.add_argument("words", nargs="*", metavar="WORD")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments, argparse.Namespace(model=None, jsonl=False))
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
        return 1
    except KeyboardInterrupt:
        return 130
    return int(status)
