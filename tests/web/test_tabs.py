"""One whole task in each of the other tabs."""

import gzip
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.common import SAMPLES
from tests.web.actions import choose, download, open_tab, row, upload
from toolkit.web.corpus_run import RUNS_AT_A_TIME


@pytest.mark.smoke
def test_check_search_compare_and_mend_a_vocab(page, write):
    upload(page, write("<unk> 0\n好 1\n", "old.txt"), write("\ufeff<unk> 0\r\n你 1\r\n\r\n好 2\r\n"))
    open_tab(page, "Vocab")
    expect(page.locator('[data-code="blank-line"]')).to_contain_text("line 3")
    expect(page.locator('[data-loader="sherpa-python"]')).to_contain_text("fails")
    expect(page.locator("#vocab-diff")).to_contain_text("1 added, 0 removed, 1 moved")
    page.fill("#model-size input", "9")
    expect(page.locator('[data-code="size-mismatch"]')).to_be_visible()
    page.fill("#search input", "U+597D")
    expect(page.locator("#vocab-table code")).to_have_text(["好"])
    page.fill("#add-tokens input", "開")
    assert download(page, "#download-vocab") == "<unk> 0\n你 1\n好 2\n開 3\n"
    expect(page.locator("#download-vocab-row")).to_contain_text("“開”")
    choose(page, "#download-format", "lines")
    assert download(page, "#download-vocab") == "<unk>\n你\n好\n開\n"


@pytest.mark.smoke
def test_mend_a_keyword_list(page, write):
    upload(page, SAMPLES / "ppinyin-tokens.txt")
    open_tab(page, "Keywords")
    with page.expect_file_chooser() as chooser:
        page.click("#keyword-file label")
    chooser.value.set_files(write("你 好 :2.0 @hi\r\n行 #0.3\r\n", "keywords_raw.txt"))
    results = page.locator("#keyword-results")
    expect(results).to_contain_text("1 of 2 lines usable")
    results.get_by_text("Apply 1 fix").click()
    expect(results).to_contain_text("2 of 2 lines usable")
    results.locator('[data-line="2"] select').select_option("háng")
    expect(results.locator('[data-line="2"] [data-status]')).to_have_text(["h", "áng"])
    assert download(page, "#download-keywords") == "n ǐ h ǎo :2.0 @hi\nh áng #0.3\n"


def test_say_what_a_list_is_for_and_download_it_with_its_fixes(page):
    upload(page, SAMPLES / "han-tokens.txt")
    open_tab(page, "Keywords")
    page.fill("#keywords textarea", "打開 :2.0\n你好")
    expect(page.locator("#keyword-question")).to_contain_text("1 of 2")
    page.get_by_role("button", name="As a recognizer's hotwords").click()
    expect(page.locator("#keyword-question")).to_have_count(0)
    expect(page.locator("#keyword-purpose select")).to_have_value("hotwords")
    assert download(page, "#download-fixed-keywords") == "打开 :2.0\n你好\n"


@pytest.mark.smoke
def test_decode_ids_from_a_log(page, write):
    upload(page, write("<blk> 0\n▁HE 1\nL 2\nO 3\n"))
    open_tab(page, "Decode")
    page.fill("#ids textarea", "tensor([1, 1, 2, 0, 2, 3, 77])")
    page.get_by_label("CTC output").check()
    expect(page.locator('[data-decoded-by~="bpe"] .decoded')).to_contain_text("HELLO⟨77⟩")


@pytest.mark.smoke
def test_a_corpus_from_upload_to_download(page, write):
    upload(page, write("打 0\n开 1\n灯 2\n"))
    open_tab(page, "Corpus")
    corpus = '{"text": "开灯"}\n{"text": "打開"}\n{broken\n{"text": "開灯"}\n{"text": "关"}\n'
    page.set_input_files("#corpus input[type=file]", write(gzip.compress(corpus.encode()), "train.jsonl.gz"))
    expect(page.locator("#corpus-preview")).to_contain_text("JSON Lines")
    page.click("#measure")
    results = page.locator("#corpus-results")
    expect(results.locator("#coverage-summary")).to_contain_text("3 (75.00%)")
    expect(results).to_contain_text("1 broken record, not counted below. The first is on line 3.")
    expect(results).to_contain_text("Converting Han variants recovers 2 lines")
    assert '"cjkchar","開",2,"han-variant","開","开",2,"打開"' in download(page, "text=Unknowns (CSV)")

    results.get_by_role("button", name="打開").first.click()
    expect(row(page, "cjkchar").locator('[data-status="oov"]')).to_have_text(["開"])
    expect(page.locator("#text textarea")).to_be_visible()


def test_a_corpus_run_shows_progress_and_can_be_cancelled(page, write):
    open_tab(page, "Corpus")
    page.set_input_files("#corpus input[type=file]", write(gzip.compress(b"HELLO WORLD\n" * 100_000) * 800, "big"))
    expect(page.locator("#corpus-preview")).to_contain_text("HELLO WORLD")
    for _ in range(RUNS_AT_A_TIME + 1):  # the last can start only if cancelling frees a turn
        page.click("#measure")
        expect(page.locator("#corpus-results")).to_contain_text("lines so far")
        page.click("#cancel")
        expect(page.locator("#corpus-results")).to_have_text("Cancelled.")


def test_the_progress_bar_is_accented_only_as_far_as_the_run_has_come(page):
    open_tab(page, "Corpus")
    preview = page.locator("#corpus-preview p").first
    preview.evaluate("place => place.outerHTML = '<progress value=0.5></progress>'")
    bar = Image.open(io.BytesIO(page.locator("progress").screenshot())).convert("RGB")
    done, left = (bytes(bar.getpixel((bar.width * quarter // 4, bar.height // 2))).hex() for quarter in (1, 3))
    assert (done, left) == ("0b766e", "e0e5ec")
