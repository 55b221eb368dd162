import os
import sys
from contextlib import contextmanager
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect

from benchmarks.harness import chromium, chromium_path, serving
from tests.common import ROOT
from tests.web.visitor import Visitor

expect.set_options(timeout=20_000)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    with serving([sys.executable, "app.py"], {"GRADIO_TEMP_DIR": str(tmp_path_factory.mktemp("up"))}, ROOT) as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens the page as a new visitor. A fault in our code, or a request to another host, fails the test."""

    @contextmanager
    def visit(address, **options):
        faults, own = [], (urldefrag(address).url, "blob:")
        with browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
            page.goto(address)
            expect(page.locator("#results [data-status]").first).to_be_visible()
            yield page
            assert "a fault in vocabscope" not in page.content()
        assert not faults

    return visit


@pytest.fixture
def visitor(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADIO_TEMP_DIR", str(tmp_path))
    monkeypatch.setenv("VOCABSCOPE_NO_HUB", "1")
    return Visitor(tmp_path)


@pytest.fixture
def page(visit, address):
    with visit(address) as page:
        yield page
