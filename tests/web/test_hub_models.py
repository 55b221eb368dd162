"""Models of the Hub on the page and in the HTTP API, on a server whose host is logged in."""

import sys
from contextlib import contextmanager

import pytest
from gradio_client import Client
from playwright.sync_api import expect

from benchmarks.harness import serving
from tests.common import ROOT
from tests.stand_in_hub import stand_in_hub
from tests.web.actions import ids, type_text, upload

_IMPATIENT_APP = """
from toolkit import limits
limits.PAGE_HUB_SECONDS = 4
from toolkit.web import serve
serve()
"""


@contextmanager
def hosting(home, command, **variables):
    (home / "token").write_text("hf_in_the_file")
    (cached := home / "hub/models--org--private/snapshots/0").mkdir(parents=True)
    (cached / "tokens.txt").write_text("a 0\n")
    (cached.parents[1] / "refs").mkdir()
    (cached.parents[1] / "refs/main").write_text("0")
    with stand_in_hub(home) as hub:
        variables = hub.variables | {"HF_TOKEN": "hf_in_the_variable", "GRADIO_TEMP_DIR": str(home / "up")} | variables
        with serving([sys.executable, *command], variables, ROOT) as hub.address:
            yield hub


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("home"), ["app.py"]) as hub:
        yield hub


@pytest.fixture
def hub(host):
    host.requests.clear()
    host.go_on.clear()
    yield host
    host.go_on.set()


def open_from_hub(page, name):
    if not page.locator("#hub").count():
        page.get_by_text("From Hugging Face").click()
    page.fill("#hub input", name)
    page.press("#hub input", "Enter")


def test_no_visitor_uses_the_login_of_the_host(visit, hub):
    with visit(f"{hub.address}#model=hf:org/private") as page:
        expect(page.locator("#hub-failure")).to_contain_text("does not use your login")
        open_from_hub(page, "org/small")
        expect(page.locator("[data-card]")).to_have_attribute("data-card", "small")
    client = Client(hub.address, verbose=False, token=False)
    assert client.predict("你好", "cjkchar", model="hf:org/small", api_name="/encode")["ids"] == [1, 2]
    with pytest.raises(Exception, match="private or gated"):
        client.predict("hf:org/private", api_name="/identify")
    assert [request.authorization for request in hub.requests] == [None] * 8


def test_a_host_can_name_a_token_and_a_download_has_a_time_limit(visit, tmp_path):
    with hosting(tmp_path, ["-c", _IMPATIENT_APP], VOCABSCOPE_VISITORS_HUB_TOKEN="hf_named") as hub:
        client = Client(hub.address, verbose=False, token=False)
        assert client.predict("hf:org/private", api_name="/identify")["files"]["vocab"] == "tokens.txt"
        with visit(f"{hub.address}#model=hf:org/private") as page:
            expect(page.locator('[data-card="private"]')).to_be_visible()
            call = client.submit("hf:org/stalled", api_name="/identify")
            open_from_hub(page, "org/slow")
            expect(page.locator("#hub-failure")).to_contain_text("within 4 seconds")
        with pytest.raises(Exception, match="within 4 seconds"):
            call.result()
        assert {request.authorization for request in hub.requests} == {"Bearer hf_named"}


def test_a_slow_hub_holds_up_nobody_and_can_be_cancelled(visit, hub, write):
    client = Client(hub.address, verbose=False, token=False)
    calls = [client.submit("hf:org/slow", api_name="/identify") for _ in range(2)]
    link = f"{hub.address}#text=你好&rows=cjkchar,tts-char&model=hf:org/stalled"
    with visit(f"{hub.address}#model=hf:org/slow") as first, visit(link) as second:
        expect(first.locator("#hub-progress")).to_contain_text("Asking the Hub")
        expect(second.locator("#hub-progress progress")).to_have_attribute("value", "0.43")
        upload(first, write("好 0\n你 1\n"))
        type_text(first, "你好")
        expect(ids(first, "cjkchar")).to_have_text("1 0")
        assert client.predict("a", "tts-char", api_name="/encode")["outcome"] == "ok"
        assert not any(call.done() for call in calls)
        first.click("#hub-progress button")
        expect(first.locator("#hub-progress")).to_have_count(0)
        second.reload()
        expect(second.locator("#hub-progress")).to_be_visible()
        hub.go_on.set()
        expect(second.locator('.scheme[data-model="stalled"]')).to_have_count(2)
        assert [call.result()["model"] for call in calls] == ["slow", "slow"]
        type_text(first, "好")
        expect(first.locator("[data-card]")).to_have_count(1)
    assert sum(request.path == "/org/slow/resolve/main/tokens.txt" for request in hub.requests) == len(calls)


def test_a_failed_download_is_made_once_and_its_message_stays(visit, hub):
    with visit(f"{hub.address}#model=hf:org/failing") as page:
        expect(page.locator("#hub-failure")).to_contain_text("lexicon.txt: the Hub answered with the error 500")
        type_text(page, "你好")
        expect(page.locator("#hub-failure")).to_be_visible()
        expect(page.locator("[data-card]")).to_have_count(0)
    assert len(hub.requests) == 2
