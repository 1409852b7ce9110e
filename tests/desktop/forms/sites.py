"""A mock of a password manager's site and of an ordinary one, served with TLS on the loopback address."""

import hashlib
import html
import queue
import ssl
import threading
from urllib.parse import parse_qs, urlencode, urlsplit

from tests.desktop.forms.web_server import serve

MANAGER = "vault.bitwarden.com"
ORDINARY = "letters.test"
SUBDOMAIN = f"mail.{ORDINARY}"
INTERNATIONAL = "www.xn--bcher-kva.test"
HOSTS = (MANAGER, ORDINARY, SUBDOMAIN, INTERNATIONAL)
# The outermost page goes wherever the test asks. Its request is answered only then, so the browser rests meanwhile.
_HEAD = """<!doctype html><title>mock site</title><style>body > * {position: fixed; width: 95%; height: 95%}</style>
<script>
  if (self == top) fetch("/next").then(async answer => location = await answer.text());
</script>"""
# The field says what it holds, by a way that owes nothing to accessibility. It takes a click only once it has been
# painted, which is so by the second animation frame.
_FIELD = """<textarea spellcheck="false"></textarea><script>
  const field = document.querySelector("textarea");
  const report = (path, body) => fetch(path, {method: "POST", body});
  onload = () => requestAnimationFrame(() => requestAnimationFrame(() => report("/painted", "")));
  field.addEventListener("mousemove", () => report("/pointed", ""), {once: true});
  field.onclick = field.oninput = () => report("/text", field.value);
</script>"""
# How Firefox's file of exceptions names a SHA-256 digest.
_SHA_256_OID = "OID.2.16.840.1.101.3.4.2.1"


class Sites:
    """The two sites. A page holds one text field, which may stand in frames from either host."""

    def __init__(self, session):
        self.is_painted = False
        # Whether the field has seen the pointer. Firefox may drop a click for a moment after it has painted a page.
        self.is_pointed_at = False
        # What the field holds, or None until it has been clicked.
        self.text = None
        self._text_lock = threading.Lock()
        self._next_addresses = queue.SimpleQueue()
        certificate = session.folder / "certificate.pem"
        key = session.folder / "key.pem"
        self_signed = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=mock"]
        session.run(*self_signed, "-keyout", key, "-out", certificate)
        self._digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate.read_text())).digest()
        tls_context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls_context.load_cert_chain(certificate, key)
        self._port = serve(session, self._get, self._post, tls_context)

    def address(self, *hosts, role=""):
        """That of a page from the first host, with a frame from the second, and so on. `role` is the last page's."""
        outer_host, *inner_hosts = hosts
        query = {"frame": self.address(*inner_hosts, role=role)} if inner_hosts else {"role": role}
        return f"https://{outer_host}:{self._port}/?{urlencode(query)}"

    def go_to(self, address):
        """Has the open page leave for that address."""
        self.is_painted = False
        self.is_pointed_at = False
        self.text = None
        self._next_addresses.put(address)

    def trust_in_firefox(self, profile):
        """Adds an exception for the certificate to a profile, as a user would."""
        fingerprint = self._digest.hex(":").upper()
        lines = (f"{host}:{self._port}:\t{_SHA_256_OID}\t{fingerprint}\t\n" for host in HOSTS)
        (profile / "cert_override.txt").write_text("".join(lines))

    def _get(self, path):
        if path == "/next":
            return self._next_addresses.get().encode()
        return _page(parse_qs(urlsplit(path).query)).encode()

    def _post(self, path, body):
        if path == "/painted":
            self.is_painted = True
            return
        if path == "/pointed":
            self.is_pointed_at = True
            return
        with self._text_lock:
            # Requests may overtake each other, and the text only grows.
            self.text = max(body.decode(), self.text or "", key=len)


def _page(query):
    if "frame" in query:
        return f'{_HEAD}<body><iframe src="{html.escape(query["frame"][0])}"></iframe>'
    role = f' role="{query["role"][0]}"' if "role" in query else ""
    return f"{_HEAD}<body{role}>{_FIELD}"
