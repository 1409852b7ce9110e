"""Real web editors from npm, in one page that shows one of them at a time.

The page reports the editor's own document, and never what the browser shows of it. A report's "text" has a line for
each paragraph, and "- " before a list's item. It writes **bold**, _italics_, `code`, a <link> and an [image].
The browser's own editor, "contenteditable", has no document but its HTML, and reports that.

F9 makes the editor anew, as the test wants it.
"""

import hashlib
import json
import subprocess
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from tests.desktop.forms import Form

RICH_EDITORS = ("prosemirror", "quill", "lexical")
EDITORS = (*RICH_EDITORS, "react")
_HERE = Path(__file__).parent
_BUILD = _HERE / "build"
_BUILD_TIMEOUT_S = 300


class EditorPage(Form):
    """A browser that shows the page."""

    def __init__(self, session, browser):
        self._files = _built_files()
        super().__init__(session, browser)

    def show(self, editor, html="<p></p>"):
        """Brings up a new editor that holds the HTML, with the caret at its end. React's starts empty."""
        self._files["/wanted"] = json.dumps({"editor": editor, "html": html}).encode()
        self.reset()
        return self

    def _page_at(self, path):
        return self._files.get(urlsplit(path).path, b"")


def _built_files():
    """The page's files, by their paths on the server."""
    build()
    bundles = {f"/{name}": (_BUILD / name).read_bytes() for name in ("page.js", "page.css")}
    return {"/": (_HERE / "page.html").read_bytes(), **bundles}


@cache
def build():
    """Installs the locked packages and bundles the page, unless that was last done for the same sources."""
    sources = sorted([*_HERE.glob("*.js"), *_HERE.glob("*.json")])
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    stamp = _BUILD / "sources.sha256"
    if stamp.exists() and stamp.read_text() == digest:
        return
    install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
    for command in (install, ["npm", "run", "build"]):
        subprocess.run(command, cwd=_HERE, check=True, timeout=_BUILD_TIMEOUT_S)
    stamp.write_text(digest)
