"""The bundle's one executable: the command, or else one of its child processes."""

import os
import runpy
import sys

from assistant.program import RUN_MODULE

# PyInstaller points this at the bundle's libraries, which the system's programs must not load.
os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
module = "assistant"
if sys.argv[1:2] == [RUN_MODULE]:
    module, sys.argv[1:] = sys.argv[2], sys.argv[3:]
runpy.run_module(module, run_name="__main__")
