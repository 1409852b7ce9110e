"""The bundle's one executable: the command, or else one of its child processes."""

import os
import runpy
import sys

from assistant.program import RUN_MODULE

# PyInstaller points this at the bundle's libraries, which the system's programs must not load.
os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

match sys.argv:
    case [executable, option, module, *arguments] if option == RUN_MODULE:
        sys.argv = [executable, *arguments]
    case _:
        module = "assistant"
runpy.run_module(module, run_name="__main__")
