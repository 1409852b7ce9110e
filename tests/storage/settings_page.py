"""The generator of docs/settings.md, from the declarations. Run it with `python -m tests.storage.settings_page`."""

from pathlib import Path

from assistant.settings.declarations import DECLARATIONS, Page
from assistant.settings.values import as_text

PAGE_PATH = Path(__file__).parents[2] / "docs/settings.md"
INTRODUCTION = """\
<!-- Written by python -m tests.storage.settings_page -->
# Settings

Change a setting in the dialog, with `typing-assistant config KEY VALUE`, or in [the file](privacy.md#files). It acts
at once. A bad value is refused by name. The file keeps your comments, and one with a fault is never overwritten: the
running app goes on with the last good settings. A key is written like `Ctrl+Shift+Space`.
A Mac has [other default shortcuts](desktops.md#macos).
"""


def table_row(name, declaration):
    default = f"`{as_text(declaration.default)}`" if declaration.default != () else ""
    return f"| `{name}` | {default} | {declaration.value_type.takes} | {declaration.help} |"


def page_text():
    lines = [INTRODUCTION]
    for section in Page:
        lines += [f"## {section.value}", "", "| Setting | Default | Takes | Meaning |", "| --- | --- | --- | --- |"]
        for name, declaration in DECLARATIONS.items():
            if declaration.page is section:
                lines.append(table_row(name, declaration))
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE_PATH.write_text(page_text(), encoding="utf-8")
