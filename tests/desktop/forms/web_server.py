"""A web server on the loopback address, for the pages that the tests open in a browser."""

import mimetypes
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

# How soon the server notices that it is to end.
POLL_INTERVAL_S = 0.05


def serve(session, get, post, tls_context=None):
    """Serves until the session ends, and returns the port.

    `get(path)` gives a page's bytes and `post(path, body)` takes what a page sends. Each runs in a thread of its own.
    """
    server = session.enter_context(_Server(get, post))
    if tls_context:
        server.socket = tls_context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, args=(POLL_INTERVAL_S,), daemon=True).start()
    session.callback(server.shutdown)
    return server.server_port


class _Server(ThreadingHTTPServer):
    """Listens on a free port, and holds the two functions for its handlers."""

    # A page posts at each key. A connection that finds the queue full is tried again only after a second.
    request_queue_size = 64

    def __init__(self, get, post):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.get = get
        self.post = post

    def handle_error(self, request, client_address):
        """Prints nothing, since a browser opens connections that it never uses."""


class _Handler(BaseHTTPRequestHandler):
    """Answers one request."""

    def do_GET(self):
        body = self.server.get(self.path)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", mimetypes.guess_type(urlsplit(self.path).path)[0] or "text/html")
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.server.post(self.path, self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(HTTPStatus.NO_CONTENT)
        self.end_headers()

    def log_message(self, *_):
        """Prints nothing."""
