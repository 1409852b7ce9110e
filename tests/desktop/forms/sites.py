"""A mock of a password manager's site and of an ordinary one, served with TLS on the loopback address."""

import hashlib
import html
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

MANAGER = "vault.bitwarden.com"
ORDINARY = "letters.test"
HOSTS = (MANAGER, ORDINARY)
# The outermost page goes wherever the test asks.
_HEAD = """<!doctype html><title>mock site</title><style>body > * {position: fixed; width: 95%; height: 95%}</style>
<script>
  if (self == top) setInterval(async () => {
    const address = await (await fetch("/next")).text();
    if (address) location = address;
  }, 50);
</script>"""
# The field says what it holds, by a way that owes nothing to accessibility.
_FIELD = """<textarea spellcheck="false"></textarea><script>
  const field = document.querySelector("textarea");
  const tell = (path, body) => fetch(path, {method: "POST", body});
  onload = () => tell("/loaded", "");
  field.onclick = field.oninput = () => tell("/text", field.value);
</script>"""


class Sites:
    """Serves pages that hold one text field, which may stand in frames from either host."""

    def __init__(self, session):
        self.next_address = ""
        self.is_loaded = False
        # What the field holds, or None until it has been clicked.
        self.text = None
        certificate = session.folder / "certificate.pem"
        key = session.folder / "key.pem"
        session.run(
            *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=mock"),
            *("-keyout", key, "-out", certificate),
        )
        self._digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate.read_text())).digest()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        server = session.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Handler))
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        server.sites = self
        server.handle_error = lambda *_: None  # A browser opens connections that it never uses.
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        session.callback(server.shutdown)
        self._port = server.server_port

    def address(self, *hosts, role=""):
        """A page from the first host, with a frame from the second, and so on. `role` is the last page's."""
        query = {"frame": self.address(*hosts[1:], role=role)} if hosts[1:] else {"role": role}
        return f"https://{hosts[0]}:{self._port}/?{urlencode(query)}"

    def go_to(self, address):
        self.is_loaded = False
        self.text = None
        self.next_address = address

    def trust_in_firefox(self, profile: Path):
        """As if the user had added an exception for the certificate."""
        fingerprint = self._digest.hex(":").upper()
        lines = (f"{host}:{self._port}:\tOID.2.16.840.1.101.3.4.2.1\t{fingerprint}\t\n" for host in HOSTS)
        (profile / "cert_override.txt").write_text("".join(lines))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sites = self.server.sites
        if self.path == "/next":
            body = sites.next_address
            if body:
                sites.next_address = ""
        else:
            body = _page(parse_qs(urlsplit(self.path).query))
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body.encode())

    def do_POST(self):
        if self.path == "/loaded":
            self.server.sites.is_loaded = True
        else:
            text = self.rfile.read(int(self.headers["Content-Length"])).decode()
            # Requests may overtake each other, and the text only grows.
            self.server.sites.text = max(text, self.server.sites.text or "", key=len)
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def _page(query):
    if "frame" in query:
        return f'{_HEAD}<body><iframe src="{html.escape(query["frame"][0])}"></iframe>'
    role = f' role="{query["role"][0]}"' if "role" in query else ""
    return f"{_HEAD}<body{role}>{_FIELD}"
