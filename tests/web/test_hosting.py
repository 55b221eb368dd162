import gc
import shutil
import socket
import sys
import time
import weakref
from urllib.parse import urlsplit

import pytest
from gradio_client import Client, handle_file
from playwright.sync_api import expect

from benchmarks.harness import serving
from tests.common import ROOT, SAMPLES
from tests.test_docs import blocks
from tests.web.actions import download, open_tab, row, type_text, upload
from toolkit import limits
from toolkit.web.compare_tab import compare
from toolkit.web.files_panel import add_files
from toolkit.web.session import Visit
from toolkit.web.store import ExpiredError, Store

_WATCHED_APP = """
import runpy, sys
def watch(event, details):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and isinstance(details[1], tuple)):
        print(details[0] if event == "socket.getaddrinfo" else details[1][0], file=open("hosts", "a"), flush=True)
sys.addaudithook(watch)
sys.meta_path = [finder for finder in sys.meta_path if "editable" not in repr(finder)]
sys.path.insert(0, ".")
runpy.run_path("app.py", run_name="__main__")
"""
_FORGETFUL_APP = """
from toolkit import limits
limits.PAGE_KEEPS_SECONDS = 4
from toolkit.web import server
server._SWEEP_SECONDS = 1
server.launch(None, None)
"""


def test_a_bare_copy_runs_and_asks_nothing_of_another_host(visit, tmp_path):
    for folder in ("toolkit", "vocab"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    with serving([sys.executable, "-c", _WATCHED_APP], cwd=tmp_path) as address, visit(address) as page:
        expect(row(page, "g2p-en")).to_contain_text("HH AH0 L OW1")
        for tab in ("Vocab", "Keywords", "Decode", "Corpus"):
            open_tab(page, tab)
    assert set((tmp_path / "hosts").read_text().split()) <= {"127.0.0.1", "localhost"}


def test_a_local_run_listens_on_loopback_alone(address):
    # 127.0.0.2 is this machine too, and would be answered by a server bound to every address.
    with socket.socket() as probe, pytest.raises(OSError):
        probe.settimeout(2)
        probe.connect(("127.0.0.2", urlsplit(address).port))


def test_visitors_see_only_their_own_files(visit, address, write):
    with visit(address) as first, visit(address) as second:
        upload(first, write("你 1\n好 0\n", "first.txt"))
        upload(second, write("好 1\n你 0\n", "second.txt"))
        for page, ids, other in ((first, "1 0", "second.txt"), (second, "0 1", "first.txt")):
            type_text(page, "你好")
            expect(row(page, "cjkchar").locator(".ids")).to_have_text(ids)
            assert other not in page.content()
        assert "你好" not in first.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_files_are_deleted_in_time_and_the_page_says_so(visit, write, tmp_path):
    kept = tmp_path / "kept"
    (kept / "vocabscope").mkdir(parents=True)
    (kept / "vocabscope/broken-off").write_text("an upload")
    (stranger := kept / "other-program").write_text("not ours")
    command = [sys.executable, "-c", _FORGETFUL_APP]
    with serving(command, {"GRADIO_TEMP_DIR": str(kept)}, ROOT) as address, visit(address) as page:
        upload(page, write("你 0\n"))
        assert "cjkchar" in download(page, "#download-results")
        deadline = time.monotonic() + 60
        while any(path.is_file() for path in kept.glob("vocabscope/**/*")):
            assert time.monotonic() < deadline
            time.sleep(0.5)
        page.wait_for_timeout(2_000)
        type_text(page, "你")
        expect(page.locator("#results")).to_contain_text("Your files have expired")
        expect(page.locator("[data-scheme]")).to_have_count(0)
        page.get_by_text("Go back to the samples").click()
        expect(row(page, "cjkchar")).to_contain_text("sample")
    assert stranger.exists()


@pytest.mark.parametrize(("zone", "megabytes"), [("files", 50), ("corpus", 200)])
def test_a_file_over_the_limit_is_refused_before_it_is_sent(page, tmp_path, zone, megabytes):
    with (path := tmp_path / "big").open("wb") as file:
        file.truncate(megabytes * limits.MB + 1)
    open_tab(page, "Corpus")
    page.set_input_files(f"#{zone} input[type=file]", path)
    expect(page.locator(f"#{zone}")).to_contain_text(f"big: the file is over the limit of {megabytes} MB")


def test_memory_is_bounded_however_many_visitors_come():
    store = Store(capacity=10 * limits.MB)
    first, _ = add_files(store, "", [SAMPLES / "mixed-tokens.txt", SAMPLES / "bpe.model"])
    assert "han-variant" in compare(Visit(store, first, ""), "開")
    vocab = weakref.ref(store.get(first).files().vocab)
    for _ in range(10):
        last, _ = add_files(store, "", [SAMPLES / "mixed-tokens.txt"])
    gc.collect()
    assert (vocab(), len(store.get(last).uploads)) == (None, 1)
    with pytest.raises(ExpiredError):
        store.get(first)


def test_the_api_returns_the_json_of_the_command_line(address, cli):
    client, vocab, model = Client(address, verbose=False), SAMPLES / "bpe-tokens.txt", SAMPLES / "bpe.model"
    files = {"vocab": handle_file(vocab), "bpe_model": handle_file(model)}
    flags = ["--json", "--scheme", "bpe", "--vocab", vocab]
    assert [client.predict("hi YOU", "bpe", **files, api_name="/encode")] == cli(
        "encode", *flags, "--bpe-model", model, "hi YOU"
    ).json
    assert [client.predict("5 6", "bpe", files["vocab"], api_name="/decode")] == cli("decode", *flags, "5 6").json
    assert [client.predict(**files, api_name="/check")] == cli("check", vocab, "--bpe-model", model, "--json").json
    with pytest.raises(Exception, match="There is no scheme “bep”"):
        client.predict("a", "bep", api_name="/encode")


def test_the_example_in_the_manual(address, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(blocks("docs/hosting.md", "python")[0].replace("http://127.0.0.1:7860", address), names := {})
    assert names["encoded"]["outcome"] == "ok"


def test_the_api_reads_only_what_was_uploaded(address, write):
    with pytest.raises(Exception, match="must be uploaded"):
        Client(address, verbose=False).predict({"path": str(write("a 0\n"))}, api_name="/check")
