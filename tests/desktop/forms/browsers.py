"""Chromium and Firefox, each in a new profile that reaches nothing but this machine's loopback address."""

import json
from collections.abc import Sequence
from pathlib import Path

BROWSERS = ("chromium", "firefox")
_CHROMIUM_OPTIONS = (
    "--no-sandbox",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--password-store=basic",
    "--test-type",
)
_FIREFOX_PREFERENCES = {
    # Every name is the loopback address, so no look-up leaves the machine. Nor does a proxy get one.
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.dns.native_https_query": False,
    # A mock has no certificate.
    "network.stricttransportsecurity.preloadlist": False,
    "dom.security.https_first": False,
    # What Firefox fetches or sends by itself.
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "browser.search.suggest.enabled": False,
    "browser.search.update": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # What would cover the page at a first start.
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "termsofuse.bypassNotification": True,
}
# Firefox heeds "services.settings.server" only with this, which also ends it if it connects to another machine.
FIREFOX_ENVIRONMENT = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}


def chromium_command(profile: Path, mocked_hosts: Sequence[str] = ()) -> list[str]:
    """The mocked hosts lead to the loopback address, and no other name is found."""
    rules = [*(f"MAP {host} 127.0.0.1" for host in mocked_hosts), "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"]
    network = ["--no-proxy-server", f"--host-resolver-rules={', '.join(rules)}"]
    return ["chromium", *_CHROMIUM_OPTIONS, *network, f"--user-data-dir={profile}"]


def firefox_command(profile: Path) -> list[str]:
    """Also makes the profile. Firefox must be started with `FIREFOX_ENVIRONMENT`."""
    return gecko_command("firefox-esr", profile, {})


def gecko_command(program: str, profile: Path, own_preferences: dict) -> list[str]:
    """The same for any program that is built on Firefox."""
    profile.mkdir()
    preferences = _FIREFOX_PREFERENCES | own_preferences
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    return [program, "--no-remote", "--profile", str(profile)]
