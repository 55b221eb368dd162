import gzip
import shutil
import socket
import sys
import time
from urllib.parse import urlsplit

import pytest
from gradio_client import Client, handle_file
from playwright.sync_api import expect

from benchmarks.harness import serving
from tests.common import ROOT, SAMPLES
from tests.manual import blocks
from tests.web.actions import download, drop_corpus, measure, open_tab, opened, row, type_text, upload
from toolkit import InputError, limits
from toolkit.files.model.members import Member
from toolkit.web.store import ExpiredError, Store
from toolkit.web.uploads import Upload
from toolkit.web.workspace import Workspace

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
from toolkit import InputError, limits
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
        expect(row(page, "g2p-en").last).to_contain_text("P L EY1")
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
        assert "你好" not in first.evaluate("JSON.stringify(localStorage)")


def test_files_are_deleted_in_time_and_the_page_says_so(visit, write, tmp_path):
    kept = tmp_path / "kept"
    (kept / "vocabscope").mkdir(parents=True)
    (kept / "vocabscope/broken-off").write_text("an upload")
    (stranger := kept / "other-program").write_text("not ours")
    command = [sys.executable, "-c", _FORGETFUL_APP]
    with serving(command, {"GRADIO_TEMP_DIR": str(kept)}, ROOT) as address, visit(address) as page:
        upload(page, write("你 0\n"))
        drop_corpus(page, write("你\n", "corpus.txt"))
        measure(page)
        page.wait_for_timeout(6_000)
        assert "cjkchar" in download(page, "text=Whole report"), "an open page keeps its files"
        page.route("**/component_server/**", lambda route: route.abort())
        deadline = time.monotonic() + 60
        while any(path.is_file() for path in kept.glob("vocabscope/**/*")):
            assert time.monotonic() < deadline
            time.sleep(0.5)
        page.wait_for_timeout(2_000)
        page.unroute_all()
        expect(page.get_by_text("The corpus is no longer on the server")).to_be_visible()
        expect(page.get_by_text("Whole report")).to_have_count(0)
        open_tab(page, "Compare")
        expect(page.locator("#results")).to_contain_text("Your files are no longer on the server")
        expect(page.locator("[data-scheme]")).to_have_count(0)
        page.get_by_text("go back to the samples").click()
        expect(opened(page, "cjkchar")).to_contain_text("Sample files")
    assert stranger.exists()


@pytest.mark.parametrize(("zone", "megabytes"), [("files", 50), ("corpus", 200)])
def test_a_file_over_the_limit_is_refused_before_it_is_sent(page, tmp_path, zone, megabytes):
    with (path := tmp_path / "big").open("wb") as file:
        file.truncate(megabytes * limits.MB + 1)
    open_tab(page, "Corpus")
    page.set_input_files(f"#{zone} input[type=file]", path)
    expect(page.locator(f"#{zone}")).to_contain_text(f"big: the file is over the limit of {megabytes} MB")


def test_a_stopped_server_leaves_no_file(visit, write, tmp_path):
    (kept := tmp_path / "kept").mkdir()
    with serving([sys.executable, "app.py"], {"GRADIO_TEMP_DIR": str(kept)}, ROOT) as address, visit(address) as page:
        drop_corpus(page, write(gzip.compress("打開\n".encode() * 100_000) * 800, "big"))
        page.click("#measure")
        expect(page.locator("#corpus-results")).to_contain_text("lines so far")
        assert [*kept.rglob("*.part")]
    assert [path for path in kept.rglob("*") if path.is_file()] == []


def test_a_large_visitor_does_not_push_out_a_small_one_whose_page_is_open(write):
    small, large = (
        Workspace().adding([Upload(Member.of_file(path))]) for path in (write("a 0\n"), SAMPLES / "mixed-tokens.txt")
    )
    now = [0.0]
    store = Store(capacity=large.weight + small.weight, clock=lambda: now[0])
    first, second = store.put("", small), store.put("", large)
    with pytest.raises(InputError, match="no memory left"):
        store.put("", large)
    store.put("", small)
    assert store.get(first) is small
    with pytest.raises(ExpiredError):
        store.get(second)
    now[0] += limits.PAGE_SILENT_SECONDS + 1
    store.get(first)
    assert (store.get(store.put("", large)), store.get(first)) == (large, small)


def test_a_file_beyond_a_visitors_share_is_refused_before_it_is_parsed(write):
    with pytest.raises(InputError, match=r"huge\.txt: .*your share"):
        Workspace().adding([Upload(Member.of_bytes("huge.txt", b"not a vocab\n" * 1_000_000))])


@pytest.mark.parametrize(
    ("endpoint", "arguments", "name"),
    [
        ("/encode", {"text": None, "scheme": "bpe"}, "text"),
        ("/encode", {"text": "a", "scheme": "bpe", "settings": "a"}, "settings"),
        ("/decode", {"ids": [1], "scheme": "bpe"}, "ids"),
        ("/check", {"vocab": handle_file(SAMPLES / "bpe.model"), "model_size": "many"}, "model_size"),
    ],
)
def test_the_api_names_an_argument_of_the_wrong_type(address, endpoint, arguments, name):
    with pytest.raises(Exception, match=f"The argument {name} is wrong"):
        Client(address, verbose=False).predict(**arguments, api_name=endpoint)


def test_the_api_takes_a_size_in_quotes(address):
    report = Client(address, verbose=False).predict(
        handle_file(SAMPLES / "bpe.model"), model_size="32", api_name="/check"
    )
    assert report["findings"][0]["code"] == "size-mismatch"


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
