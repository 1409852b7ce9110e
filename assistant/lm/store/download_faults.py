"""What a failed download means: whether another try can help, and what to tell the user."""

import ssl
import urllib.request
from collections.abc import Iterator
from http import HTTPStatus
from typing import NamedTuple

from huggingface_hub.errors import GatedRepoError, HfHubHTTPError, OfflineModeIsEnabled

from assistant.errors import UserError
from assistant.lm.reference import PINNED_REVISIONS, HubCheckpoint, ModelRole
from assistant.program import how_to_install

_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
_BUSY_STATUSES = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class NetworkFault(NamedTuple):
    """A fault of the network or the hub. The message names the cure."""

    message: str
    is_transient: bool = False


def network_fault(error: Exception, reference: HubCheckpoint) -> NetworkFault | None:
    """Returns None for a fault of this computer, such as a full disk, and for one that has its message already."""
    if isinstance(error, UserError) or (isinstance(error, OSError) and error.errno):
        return None
    if refusal := _http_error_in(error):
        return _http_fault(refusal, reference)
    cannot = f"Cannot download the model {reference.name}"
    instead = ", or use the model instant, which needs no network" if reference.role is ModelRole.LANGUAGE_MODEL else ""
    if _has_cause(error, OfflineModeIsEnabled):
        return NetworkFault(
            f"{cannot}: Hugging Face's offline mode is on. "
            f"Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE and start again{instead}."
        )
    # The client raises the first where socksio is missing, and the second for an address such as socks://.
    if isinstance(error, ImportError | ValueError) and _has_socks_proxy():
        return NetworkFault(
            f"{cannot} through your SOCKS proxy. Give an HTTP proxy in HTTPS_PROXY and unset ALL_PROXY, "
            "or add socksio and begin the proxy's address with socks5://. Then start again. "
            + how_to_install("socksio")
        )
    if _has_cause(error, ssl.SSLCertVerificationError):
        return NetworkFault(
            f"{cannot}: the server's certificate is not trusted. Check this computer's date, and sign in to the "
            "network if it asks you to. Behind a proxy with its own certificate, name that file in SSL_CERT_FILE."
        )
    # The hub's client passes on the exceptions of whichever HTTP library it is built on.
    return NetworkFault(
        f"Cannot reach Hugging Face to download the model {reference.name} ({type(error).__name__}). "
        f"Check the network{instead}.",
        is_transient=True,
    )


def wants_login(error: Exception) -> bool:
    """Returns whether the server has refused a request that it may grant to a user who is signed in."""
    refusal = _http_error_in(error)
    return refusal is not None and refusal.response.status_code in _REFUSALS


def _http_fault(error: HfHubHTTPError, reference: HubCheckpoint) -> NetworkFault:
    status = error.response.status_code
    name = reference.source
    if status in _BUSY_STATUSES or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return NetworkFault(
            f"Hugging Face cannot serve {name} now (HTTP {status}). Try again later.", is_transient=True
        )
    if isinstance(error, GatedRepoError):
        return NetworkFault(f"{name} is gated. Accept its terms on Hugging Face, and sign in with `hf auth login`.")
    if name in PINNED_REVISIONS:
        return NetworkFault(
            f"The server does not give {name} at commit {reference.revision} (HTTP {status}). "
            "Check any proxy or firewall, and any mirror that HF_ENDPOINT names."
        )
    return NetworkFault(
        f"Hugging Face has no model {name} that is open to you (HTTP {status}). "
        "Check the name. For a private model, sign in with `hf auth login`."
    )


def _has_socks_proxy() -> bool:
    return any(address.lower().startswith("socks") for address in urllib.request.getproxies().values())


def _http_error_in(error: Exception) -> HfHubHTTPError | None:
    return next((cause for cause in _causes(error) if isinstance(cause, HfHubHTTPError)), None)


def _has_cause(error: Exception, kind: type[Exception]) -> bool:
    return any(isinstance(cause, kind) for cause in _causes(error))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yields the error and those that led to it. The hub's client wraps many in one that says only "not found"."""
    while error:
        yield error
        error = error.__cause__ or error.__context__
