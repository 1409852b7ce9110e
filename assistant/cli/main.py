"""The program's entry point. It runs the chosen command, and turns its faults into a message and an exit status."""

import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from assistant import debug
from assistant.cli.arguments import parse_arguments
from assistant.debug import NotTyped, log
from assistant.errors import UserError, install_exception_hooks
from assistant.program import COMMAND

_STATUS_FAULT = 1
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_STATUS_INTERRUPTED = 130
_STATUS_BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, or else the tray, and returns the exit status."""
    _supply_missing_streams()
    install_exception_hooks()
    options = parse_arguments(arguments)
    command = options.command or "tray"
    if options.debug:
        _start_debug_log(command)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    with debug.timed("The command"):
        status = _run(command, options)
    log.debug("Exit status: %s", status)
    return status


def _supply_missing_streams() -> None:
    """Gives the process somewhere to print. Under pythonw, which Windows' shortcut starts, it has no streams."""
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115


def _start_debug_log(command: str) -> None:
    """Turns the log on, and says what is running. The command's arguments are left out, as they may be typed text."""
    debug.print_to_stderr()
    log.debug("Command: %s", NotTyped(command))
    for name, value in debug.environment_facts().items():
        log.debug("%s: %s", NotTyped(name), NotTyped(value))


def _run(command: str, options: Namespace) -> int:
    try:
        # A command's module is imported only when it runs, so that --help is quick.
        with debug.timed("Importing the command"):
            module = importlib.import_module(f"assistant.cli.{command}")
        status: int = module.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again at exit.
        return _STATUS_BROKEN_PIPE
    except (UserError, OSError) as error:
        log.debug("Fault: %s", error)
        print(f"{COMMAND}: {error}", file=sys.stderr)
        if options.launched:
            _show_in_a_window(str(error))
        return _STATUS_FAULT
    except KeyboardInterrupt:
        return _STATUS_INTERRUPTED
    return status


def _show_in_a_window(message: str) -> None:
    from assistant.desktop.windowing import check_window_system

    try:
        check_window_system()
    except UserError as error:
        log.debug("No window can show the fault: %s", error)
        return
    from assistant.ui.messages import show_startup_error

    show_startup_error(message)
