# PyInstaller's recipe for a self-contained folder. packaging/bundle runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

from assistant.lm.architectures.supported import ARCHITECTURES

# Commands and child processes are found by name at run time, and so are transformers' models.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "assistant").rglob("*.py")
]
modules += [architecture.transformers_module for architecture in ARCHITECTURES]
data = [file for package in ("symspellpy", "kernels") for file in collect_data_files(package)]
analysis = Analysis(
    [str(ROOT / "packaging/bundle_entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=[(ROOT / "resources", "assistant/resources"), (ROOT / "LICENSE", "."), *data],
    excludes=["accelerate", "hypothesis", "matplotlib", "mypy", "peft", "PIL", "pytest", "tkinter"],
)
executable = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="typing-assistant")
COLLECT(executable, analysis.binaries, analysis.datas, name="typing-assistant")
