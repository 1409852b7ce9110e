"""The gathering of the user's own writing from files, folders and mailboxes."""

import mailbox
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from pathlib import Path

from assistant.errors import UserError, counted
from assistant.personal.importing.documents import ZIPPED_DOCUMENTS, html_text, zipped_document_text
from assistant.personal.importing.mail import HOW_TO_NAME_AN_ADDRESS, Mail, has_mail_headers, own_addresses, parse_mail
from assistant.personal.importing.quoted_mail import without_quotes
from assistant.personal.writing import Writing
from assistant.storage.encodings import decode
from assistant.storage.files import MEGABYTE, MOST_TEXT_BYTES, naming_read_errors, read_bytes, too_large_message
from assistant.text.sentences import ends_sentence, find_sentences

# A mail or a document may hold pictures.
MOST_DOCUMENT_BYTES = 200 * MEGABYTE
# Some 15 million words, in one run.
MOST_CHARACTERS = 100_000_000
# In a folder, only these are read, and any file that starts as mail does.
SUFFIXES_IN_FOLDERS = frozenset([".txt", ".text", ".md", ".markdown", ".rst", ".tex", ".eml", *ZIPPED_DOCUMENTS])

_OTHER_DOCUMENT_STARTS = (b"{\\rtf", b"%PDF")
_HTML_SUFFIXES = (".html", ".htm")
# A mail's kind shows within this much of its start.
_START_BYTES = 64_000
_MBOX_START = re.compile(rb"From [^\n]*\n")
# What an mbox puts before a line of a body that starts with "From ".
_ESCAPED_FROM = re.compile(rb"(?m)^>(?=From )")


class WritingCollector:
    """The reader of all that `learn` is given. Nothing is learned until it has read it all.

    `on_read` is told of each further number of bytes that has been read.
    """

    def __init__(self, on_read: Callable[[int], object] = lambda count: None) -> None:
        # What the user should know of what was left out.
        self.notes: list[str] = []
        self._on_read = on_read
        self._writings: list[Writing] = []
        self._mails: list[tuple[Mail, bytes]] = []
        self._sentence_hashes: set[int] = set()
        self._characters = 0
        self._other_files: list[Path] = []
        self._unreadable_mails = 0

    def read(self, path: Path) -> None:
        """Reads a file, or all the writing under a folder. In a folder, a bad file is only noted."""
        if not path.is_dir():
            self._read_file(path, is_in_folder=False)
        for file in files_under(path):
            try:
                self._read_file(file, is_in_folder=True)
            except UserError as error:
                self.notes.append(f"Left out: {error}")
            self._check_limit()

    def read_data(self, data: bytes, name: str, source: bytes = b"") -> None:
        """Reads a text, one mail or a document. `source` is the name by which it is known again."""
        suffix = Path(name).suffix.lower()
        if has_mail_headers(data[:_START_BYTES]):
            self._add_mail(data, source)
            return
        if suffix in ZIPPED_DOCUMENTS:
            text = zipped_document_text(data, suffix, name)
        elif len(data) > MOST_TEXT_BYTES:
            raise UserError(too_large_message(name))
        elif data.startswith(_OTHER_DOCUMENT_STARTS):
            raise UserError(f"{name} is RTF or PDF, which cannot be read. Save it as text or as .docx.")
        elif _is_mbox(data):
            raise UserError(f"{name} is a mailbox, which can be read only from a file.")
        else:
            text, _ = decode(data, name)
        if suffix in _HTML_SUFFIXES:
            text = html_text(text)
        elif suffix == ".eml":
            text = without_quotes(text.replace("\r\n", "\n"))
        lines_from = len(text) if self._is_copy(text) else 0
        self._writings.append(Writing(text, lines_from=lines_from, is_finished=True, source=source))
        self._characters += len(text)

    def writings(self, senders: Collection[str] = ()) -> list[Writing]:
        """All that was read, but for other people's mail. By default the mail itself tells which is the user's."""
        self._check_limit()
        if self._other_files:
            files = counted(len(self._other_files), "file")
            self.notes.append(f"Left out {files} of other kinds, such as {self._other_files[0].name}.")
        if self._unreadable_mails:
            self.notes.append(f"Mails left out, as they could not be read: {self._unreadable_mails:,}.")
        return self._writings + self._own_mail(senders) if self._mails else self._writings

    def _is_copy(self, text: str) -> bool:
        """Whether most of its sentences are in texts that were read before. Three drafts make no repeated line."""
        sentences = (text[start:end] for start, end in find_sentences(text))
        hashes = {hash(sentence) for sentence in sentences if ends_sentence(sentence)}
        is_copy = len(hashes & self._sentence_hashes) > len(hashes) / 2
        self._sentence_hashes |= hashes
        return is_copy

    def _own_mail(self, senders: Collection[str]) -> list[Writing]:
        senders = {sender.lower() for sender in senders} or own_addresses([mail for mail, _ in self._mails])
        # A mail that is in two folders counts once.
        own = {source or index: (mail, source) for index, (mail, source) in enumerate(self._mails)}
        writings = [
            Writing(mail.text, is_finished=True, source=source)
            for mail, source in own.values()
            if mail.sender in senders
        ]
        if writings:
            self.notes.append(f"Took {counted(len(writings), 'mail')} from {', '.join(sorted(senders))}.")
        if others := len(own) - len(writings):
            self.notes.append(
                f"Mails left out, as others wrote them: {others:,}. Are some yours? {HOW_TO_NAME_AN_ADDRESS}"
            )
        return writings

    def _read_file(self, path: Path, is_in_folder: bool) -> None:
        source = os.fsencode(path.resolve()) if path.is_file() else b""
        # A pipe can be read only once.
        start = _start_of(path) if source else b""
        if _is_mbox(start):
            self._read_mbox(path, source)
            return
        if is_in_folder and path.suffix.lower() not in SUFFIXES_IN_FOLDERS and not has_mail_headers(start):
            self._other_files.append(path)
        else:
            self.read_data(read_bytes(path, MOST_DOCUMENT_BYTES), str(path), source)
        self._on_read(path.stat().st_size)

    def _read_mbox(self, path: Path, source: bytes) -> None:
        with naming_read_errors(path), closing(mailbox.mbox(path, create=False)) as box:
            for key in box.iterkeys():
                data = box.get_bytes(key)
                self._add_mail(_ESCAPED_FROM.sub(b"", data), b"%s#%s" % (source, str(key).encode()))
                self._on_read(len(data))
                self._check_limit()

    def _add_mail(self, data: bytes, source: bytes) -> None:
        try:
            mail = parse_mail(data)
        except (UserError, RecursionError):
            self._unreadable_mails += 1
            return
        self._mails.append((mail, mail.identity.encode(errors="replace") or source))
        self._characters += len(mail.text)

    def _check_limit(self) -> None:
        if self._characters > MOST_CHARACTERS:
            raise UserError(f"That is over the limit of {MOST_CHARACTERS:,} characters. Choose your latest writing.")


def files_under(folder: Path) -> list[Path]:
    """The regular files at any depth, the oldest first, without hidden ones. A path that is no folder has none."""
    return sorted(_walk(folder), key=lambda path: (path.stat().st_mtime, path))


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        yield from filter(os.path.isfile, paths)


def _start_of(path: Path) -> bytes:
    with naming_read_errors(path), path.open("rb") as stream:
        return stream.read(_START_BYTES)


def _is_mbox(start: bytes) -> bool:
    separator = _MBOX_START.match(start)
    return bool(separator and has_mail_headers(start[separator.end() : _START_BYTES]))
