"""Rewrites docs/settings.md from the declarations: python -m tests.storage.settings_page"""

from pathlib import Path

from assistant.settings.declarations import DECLARATIONS, Page
from assistant.settings.file import as_text

PAGE = Path(__file__).parents[2] / "docs/settings.md"
HEAD = """\
<!-- Written by python -m tests.storage.settings_page -->
# Settings

Change a setting in the dialog, with `typing-assistant config KEY VALUE`, or in [the file](privacy.md#files). It acts
at once. A bad value is refused by name. The file keeps your comments, and one with a fault is never overwritten: the
running app goes on with the last good settings. A key is written like `Ctrl+Shift+Space`.
A Mac has [other default shortcuts](desktops.md#macos).
"""


def page():
    lines = [HEAD]
    for section in Page:
        lines += [f"## {section.value}", "", "| Setting | Default | Takes | Meaning |", "| --- | --- | --- | --- |"]
        for name, declared in DECLARATIONS.items():
            if declared.page is section:
                default = f"`{as_text(declared.default)}`" if declared.default != () else ""
                lines.append(f"| `{name}` | {default} | {declared.values.takes} | {declared.help} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
