"""The page behind a real nginx, over plain HTTP, at a name that browsers do not take for loopback's."""

import shutil
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import sync_playwright

from benchmarks.rig.browsing import OFFLINE, visiting
from benchmarks.rig.processes import Nginx, Server, nginx_binary
from tests.board.season import GAMES
from tests.data import unavailable

NAME = "stats.club.test"
KEY = "a-key-of-the-club"


@pytest.fixture(scope="module")
def browser():
    if not (nginx_binary() and (chromium := shutil.which("chromium"))):
        unavailable("nginx or chromium is not installed; on Debian, apt-get install nginx chromium")
    # Only the browser knows the name, and nothing leaves this machine.
    mapping = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium, args=[*mapping, *OFFLINE])
        yield running
        running.close()


def post_form(proxy, origin):
    headers = {"Host": f"{NAME}:{proxy.port}", "Origin": origin}
    address = f"http://127.0.0.1:{proxy.port}/fit"
    return httpx.post(address, files={"players": GAMES}, headers=headers, trust_env=False)


@pytest.mark.parametrize(
    ("settings", "refusal"), [({"allowed_hosts": NAME}, 403), ({"api_keys": KEY}, 401)], ids=["host", "key"]
)
def test_the_page_uploads_and_other_pages_do_not(browser, sqlite_url, tmp_path, settings, refusal):
    with Server(sqlite_url, **settings) as server, Nginx(server, tmp_path) as proxy, visiting(browser) as tab:
        tab.visit(SimpleNamespace(url=f"http://{NAME}:{proxy.port}"))
        assert not tab.page.evaluate("isSecureContext")
        if "api_keys" in settings:
            tab.field("API key").fill(KEY)
            tab.page.keyboard.press("Enter")
        tab.choose("games.csv", GAMES)
        with tab.page.expect_request(lambda request: request.method == "POST") as sent:
            tab.press("Predict")
        assert tab.wait_for_board() == server.http.get("/fits").json()["fits"][0]["id"]
        headers = sent.value.all_headers()
        assert ("multipart" in headers["content-type"], "sec-fetch-site" in headers) == (True, False)
        for origin in ("http://rival.test", f"http://{NAME}.rival.test", "http://localhost:1", "null"):
            assert post_form(proxy, origin).status_code == refusal


@pytest.mark.usefixtures("browser")
def test_a_name_that_is_not_allowed_is_told_the_setting(server, tmp_path):
    with Nginx(server, tmp_path) as proxy:
        reply = post_form(proxy, f"http://{NAME}:{proxy.port}")
    assert (reply.status_code, "TRUETALENT_ALLOWED_HOSTS" in reply.text) == (403, True)
