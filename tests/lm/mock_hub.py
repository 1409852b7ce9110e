"""A Hugging Face hub on the loopback address, with one model and the faults that a test asks for."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath

HEAD_OF_MAIN = "a" * 40
TOKEN = "hf_dummy"


class MockHub(ThreadingHTTPServer):
    """The server, which runs inside a `with` block. Like the real one, it offers its weights by Xet too."""

    def __init__(self, repository, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.repository = repository
        self.files = files
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.variables = {"HF_ENDPOINT": self.url, "NO_PROXY": "127.0.0.1", "HF_HUB_DISABLE_XET": "0"}
        # "public", "private", or "gated", where only the listing is public.
        self.access = "public"
        # What the next requests get instead of an answer: an HTTP status, or "drop" for a closed connection.
        self.listing_faults = []
        # The same for the weights. "cut" and "stall" give half of them first.
        self.weight_faults = []
        self.paths = []
        self.tokens = set()
        self.stalled = threading.Event()
        self.finished = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.finished.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    """The two endpoints that the hub's client needs: a model's listing, and its files. It resumes no download."""

    def do_GET(self):
        hub = self.server
        hub.paths.append(self.path)
        token = self.headers.get("Authorization")
        if token:
            hub.tokens.add(token)
        is_listing = self.path.startswith("/api/")
        is_open = hub.access == "public" or (hub.access == "gated" and is_listing)
        if f"/{hub.repository}" not in self.path:
            self._refuse(404)
        elif not is_open and token != f"Bearer {TOKEN}":
            self._refuse(401, "GatedRepo" if hub.access == "gated" else "RepoNotFound")
        elif is_listing:
            files = [{"rfilename": name} for name in hub.files]
            listing = {"id": hub.repository, "sha": self._commit(), "siblings": files}
            self._answer(json.dumps(listing).encode(), hub.listing_faults)
        else:
            gets_weights = self.command == "GET" and self.path.endswith(".safetensors")
            self._answer(hub.files[PurePosixPath(self.path).name], hub.weight_faults if gets_weights else [])

    do_HEAD = do_GET

    def log_message(self, *_):
        pass

    def _commit(self):
        asked = re.search("[0-9a-f]{40}", self.path)
        return asked[0] if asked else HEAD_OF_MAIN

    def _refuse(self, status, code=""):
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _answer(self, body, faults):
        fault = faults.pop(0) if faults else None
        if isinstance(fault, int):
            self._refuse(fault)
        elif fault != "drop":
            self._send_headers(body)
            if self.command == "GET":
                self.wfile.write(body[: len(body) // 2] if fault else body)
        if fault == "stall":
            self.server.stalled.set()
            self.server.finished.wait(120)

    def _send_headers(self, body):
        digest = hashlib.sha256(body).hexdigest()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", digest)
        self.send_header("X-Repo-Commit", self._commit())
        if self.path.endswith(".safetensors"):
            self.send_header("X-Xet-Hash", digest)
            self.send_header("X-Xet-Refresh-Route", f"{self.server.url}/xet-token")
        self.end_headers()
