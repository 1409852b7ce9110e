"""This program's names, and how it starts itself."""

import sys

NAME = "Typing Assistant"
COMMAND = "typing-assistant"
# A bundle has no Python to call, so its one executable runs the module that follows this argument.
RUN_MODULE = "--run-module"


def module_command(module: str) -> list[str]:
    return [sys.executable, *([RUN_MODULE] if getattr(sys, "frozen", False) else ["-P", "-m"]), module]
