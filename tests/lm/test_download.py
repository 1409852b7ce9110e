"""Tests of the download alone, with the real huggingface_hub against a local server."""

import os
import re
import resource
import signal
import ssl
import subprocess
import sys
import time

import huggingface_hub
import pytest
from huggingface_hub import constants

from assistant.errors import UserError
from assistant.lm.reference import BUILT_IN_MODELS, PINNED_REVISIONS
from assistant.lm.store import download
from assistant.lm.store.prepare import ignore_progress, prepare
from assistant.lm.store.stored_model import StoredModel
from tests.desktop.session import stop
from tests.desktop.waiting import wait_for
from tests.lm.mock_hub import HEAD_OF_MAIN, TOKEN, MockHub

FAST = BUILT_IN_MODELS["fast"].repository
WEIGHTS = bytes(8000)
FILES = {
    "config.json": b'{"model_type": "llama"}',
    "tokenizer.json": b'{"decoder": {"type": "ByteLevel"}}',
    "model.safetensors": WEIGHTS,
}


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A hub with the model fast, for this process and its children. The user is signed in, and has an empty cache."""
    with MockHub(FAST, FILES) as server:
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        user = {"XDG_CACHE_HOME": str(tmp_path), "HF_HOME": str(tmp_path / "hub"), "HF_TOKEN": TOKEN}
        for name, value in (server.variables | user).items():
            monkeypatch.setenv(name, value)
        # The client has read the environment already, as it was imported.
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(huggingface_hub.model_info.__self__, "endpoint", server.url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1000)
        huggingface_hub.close_session()
        yield server
        huggingface_hub.close_session()


@pytest.fixture
def waits(monkeypatch):
    """The seconds of each wait before a retry, ours or the client's. None is really waited."""
    seconds = []
    monkeypatch.setattr(time, "sleep", seconds.append)
    return seconds


def fetch(name="fast"):
    """Downloads a model, and returns the reports of its progress."""
    reports = []
    folder = download.obtain_checkpoint(StoredModel.named(name), reports.append)
    assert (folder / "model.safetensors").read_bytes() == WEIGHTS
    return reports


def part_files(folder):
    return list(folder.rglob("*.incomplete"))


def commits_asked_of(hub):
    return set(re.findall("[0-9a-f]{40}", " ".join(hub.paths)))


@pytest.mark.parametrize(("name", "repository"), [(name, each.repository) for name, each in BUILT_IN_MODELS.items()])
def test_a_built_in_model_is_fetched_at_its_commit_and_without_the_users_token(hub, name, repository):
    hub.repository = repository
    fetch(name)
    assert (commits_asked_of(hub), hub.tokens) == ({PINNED_REVISIONS[repository]}, set())


def test_every_pin_is_a_commit_and_no_branch_or_tag():
    assert all(re.fullmatch("[0-9a-f]{40}", revision) for revision in PINNED_REVISIONS.values())


def test_another_public_model_is_fetched_at_the_head_of_its_main_branch_and_without_the_token(hub):
    hub.repository = "someone/else"
    fetch("someone/else")
    assert (commits_asked_of(hub), hub.tokens) == ({HEAD_OF_MAIN}, set())


def test_a_download_of_another_revision_is_used_without_the_hub(hub, monkeypatch):
    with monkeypatch.context() as unpinned:
        unpinned.delitem(PINNED_REVISIONS, FAST)
        fetch()
    hub.paths.clear()
    assert (fetch(), hub.paths) == ([], [])


@pytest.mark.parametrize("access", ["private", "gated"])
def test_a_model_that_needs_the_token_gets_it_and_without_one_the_cure_is_named(hub, waits, monkeypatch, access):
    hub.repository = "someone/else"
    hub.access = access
    with monkeypatch.context() as signed_out:
        signed_out.setattr(huggingface_hub, "get_token", lambda: None)
        with pytest.raises(UserError, match=f"{access}.*hf auth login"):
            fetch("someone/else")
    fetch("someone/else")
    assert waits == []


def test_faults_that_pass_are_tried_again_in_plain_sight(hub, waits):
    hub.listing_faults = ["drop", 429]
    hub.weight_faults = [503]
    retries = [report.stage for report in fetch() if "Retry" in report.stage]
    assert [re.findall(r"\d+", stage) for stage in retries] == [["1", "3", "1"], ["2", "3", "3"], ["3", "3", "8"]]
    assert waits == [1, 3, 8]


@pytest.mark.parametrize(("fault", "message"), [("drop", "Check the network"), (503, "Try again later")])
def test_the_retries_come_to_an_end(hub, waits, fault, message):
    hub.listing_faults = [fault] * 10
    with pytest.raises(UserError, match=message):
        fetch()
    assert len(hub.paths) == len(download.RETRY_DELAYS_S) + 1


def test_progress_never_goes_back_though_the_file_starts_again(hub, waits, tmp_path):
    hub.weight_faults = ["cut", 503, "cut"]
    done = [report.done for report in fetch() if report.total]
    assert (done, done[-1]) == (sorted(done), len(WEIGHTS))
    assert not part_files(tmp_path)


def test_a_model_or_a_commit_that_is_not_there_is_not_asked_for_again(hub, waits):
    hub.listing_faults = [404]
    with pytest.raises(UserError, match=f"commit {PINNED_REVISIONS[FAST]}.*HF_ENDPOINT"):
        fetch()
    with pytest.raises(UserError, match="Check the name"):
        fetch("someone/else")
    assert (len(hub.paths), waits, hub.tokens) == (2, [], set())


def test_a_full_disk_is_not_tried_again(hub, waits, tmp_path):
    script = "from tests.lm.test_download import fetch; fetch()"
    most_bytes = len(WEIGHTS) // 2
    result = subprocess.run(
        [sys.executable, "-B", "-c", script],
        env=os.environ | {"HF_HUB_DISABLE_XET": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)),
        capture_output=True,
        text=True,
    )
    assert result.stderr.endswith("File too large\n")
    assert (len([path for path in hub.paths if path.startswith("/api/models")]), part_files(tmp_path)) == (1, [])


def test_offline_mode_is_named_and_not_tried_again(hub, waits, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(UserError, match=r"offline mode is on\. Unset HF_HUB_OFFLINE"):
        fetch()
    assert (hub.paths, waits) == ([], [])


@pytest.mark.parametrize("scheme", ["socks", "socks4", "socks5"])
def test_a_socks_proxy_is_named_and_its_password_is_not(hub, waits, monkeypatch, scheme):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://ann:vorqelmix@127.0.0.1:{hub.server_port}")
    with pytest.raises(UserError, match=r"SOCKS proxy\. Give an HTTP proxy") as raised:
        fetch()
    assert "vorqelmix" not in str(raised.value)
    assert waits == []


def test_a_certificate_that_is_not_trusted_is_named_and_not_tried_again(hub, waits, monkeypatch, tmp_path):
    pem = tmp_path / "own.pem"
    request = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test"]
    subprocess.run([*request, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    secure = MockHub(FAST, FILES)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    monkeypatch.setattr(huggingface_hub.model_info.__self__, "endpoint", secure.url.replace("http", "https"))
    with secure, pytest.raises(UserError, match="certificate is not trusted"):
        fetch()
    assert waits == []


class Cancelled(Exception):
    """What the tray raises once the user has chosen another model."""


def test_a_download_that_has_stalled_can_be_cancelled_and_leaves_no_part_file(hub, tmp_path):
    def cancel_once_stalled():
        if hub.stalled.is_set():
            assert part_files(tmp_path)
            raise Cancelled

    hub.weight_faults = ["stall"]
    with pytest.raises(Cancelled):
        prepare(StoredModel.named("fast"), ignore_progress, cancel_once_stalled)
    assert not part_files(tmp_path)
    assert "/xet-token" not in hub.paths


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl+C", "the parent is killed"])
def test_a_quit_leaves_no_part_file(hub, bare_profile, ending):
    hub.weight_faults = ["stall"]
    # A shell's background job ignores Ctrl+C, and so would its children.
    command = ["env", "--default-signal=INT", sys.executable, "-m", "assistant", "models", "download"]
    process = subprocess.Popen(
        command, env=bare_profile.environment(), stderr=subprocess.DEVNULL, start_new_session=True
    )
    try:
        wait_for(hub.stalled.is_set, "the weights", 60)
        assert part_files(bare_profile.cache)
        process.send_signal(ending)
        wait_for(lambda: not part_files(bare_profile.cache), "the part file to go")
    finally:
        stop(process)


def test_a_part_file_beside_a_finished_model_is_deleted(hub, monkeypatch):
    fetch()
    model = StoredModel.named("fast")
    part = model.download / ".cache/huggingface/download/old.1234abcd.incomplete"
    part.write_bytes(WEIGHTS)
    monkeypatch.setattr(StoredModel, "is_intact", lambda model: True)
    prepare(model, ignore_progress)
    assert not part.exists()
