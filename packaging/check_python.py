"""Tells the start scripts whether the Python that runs it can install Typing Assistant, and prints its name if so.

The arguments are the versions that will do, such as 3.13. Any failure means no, a SyntaxError in an old Python too.
"""

import importlib.util
import platform
import sys
import sysconfig


def has_wheels() -> bool:
    """Whether torch, onnxruntime and PySide6 are all built for this kind of Python."""
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED") or sys.maxsize < 2**32:
        return False
    built_for = sysconfig.get_platform()
    if built_for.startswith("win"):  # On an ARM computer, too, torch needs a Python for x64.
        return built_for == "win-amd64"
    return not built_for.startswith("macosx") or platform.machine() == "arm64"


def can_install() -> bool:
    """Debian's Python lacks ensurepip without its venv package. A venv loses its pip when its Python is upgraded."""
    is_venv = sys.prefix != sys.base_prefix
    needed = ["ensurepip", "pip"] if is_venv else ["ensurepip"]
    return all(importlib.util.find_spec(module) for module in needed)


def main() -> None:
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    if not (version in sys.argv[1:] and has_wheels() and can_install()):
        sys.exit(1)
    print(f"Using Python {platform.python_version()} from {sys.base_prefix}")


if __name__ == "__main__":
    main()
