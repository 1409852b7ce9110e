"""This program's names and version, and the command that starts one of its child processes."""

import sys

NAME = "Typing Assistant"
COMMAND = "typing-assistant"
# The build reads the version from this line, so it is right in a checkout, a wheel and a bundle alike.
VERSION = "0.3.0"
# A bundle has no Python to call, so its one executable runs the module that follows this argument.
RUN_MODULE = "--run-module"


def module_command(module: str) -> list[str]:
    """Returns the command line that runs one of our modules in a new process."""
    is_bundle = getattr(sys, "frozen", False)
    if is_bundle:
        return [sys.executable, RUN_MODULE, module]
    # With -P, a file in the working folder cannot stand in for a module.
    return [sys.executable, "-P", "-m", module]


def how_to_install(package: str) -> str:
    """Returns a sentence that says how to get a Python package that we can do without."""
    if getattr(sys, "frozen", False):
        return f"This bundle lacks the package {package}. Install {NAME} with pip to add it."
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"To get the package {package}, run: {python} -m pip install {package}"
