"""A folder, or several files, in the Corpus tab."""

import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.web.actions import open_tab, upload
from toolkit import InputError
from toolkit.web import corpus_upload


def open_corpus_tab(page, write):
    upload(page, write("打 0\n开 1\n灯 2\n"))
    open_tab(page, "Corpus")


def test_a_folder_is_measured_and_comes_back_mended(page, write, tmp_path):
    for name, text in {"s1/a.txt": "开灯", "s1/a.wav": "RIFF", "s2/b.txt": "打開", "README.txt": "Hi."}.items():
        (path := tmp_path / "labs" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    open_corpus_tab(page, write)
    page.set_input_files("#corpus-folder", tmp_path / "labs")
    expect(page.locator("#corpus-preview")).to_contain_text("has 2 files")
    page.click("#measure")
    expect(page.locator("#corpus-results")).to_contain_text("s2/b.txt:1 打開")
    page.click("#step-mend")
    page.click("#mend")
    with page.expect_download() as download:
        page.click("#mended-corpus")
    assert download.value.suggested_filename == "mended-labs.zip"
    with ZipFile(download.value.path()) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            "s1/a.txt": "开灯",
            "s2/b.txt": "打开",
        }


def test_two_files_are_one_corpus(page, write):
    open_corpus_tab(page, write)
    files = [write("path\tsentence\na\t开灯\nb\t打開\n", "train.tsv"), write('{"text": "灯"}\n', "dev.jsonl")]
    page.set_input_files("#corpus input[type=file]", files)
    expect(page.locator("#corpus-preview")).to_contain_text("train.tsv:2")
    page.click("#measure")
    expect(page.locator("#coverage-summary")).to_contain_text("1 (33.33%)")


@pytest.mark.parametrize("listed", [[["../a", 1]], [["a", 1], ["a", 0]], [["a", 5]], [["", 1]], [], 7])
def test_a_bad_bundle_stores_nothing(write, tmp_path, monkeypatch, listed):
    monkeypatch.setenv("GRADIO_TEMP_DIR", str(tmp_path / "uploads"))
    with pytest.raises(InputError, match="could not be stored"):
        corpus_upload.unpack(write(json.dumps(listed) + "\nx"))
    assert not [*(tmp_path / "uploads").iterdir()]
