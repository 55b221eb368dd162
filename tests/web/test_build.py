import zipfile

from playwright.sync_api import expect

from tests.corpus.texts import sentences

from .actions import choose, drop_corpus, upload


def test_a_built_vocab_is_downloaded_and_compared(page, write):
    upload(page, write('{"<pad>": 0, "<unk>": 1, "|": 2, "a": 3, "b": 4}', "vocab.json"))
    drop_corpus(page, write("\n".join(sentences(300)), "corpus.txt"))
    page.click("#step-build")
    choose(page, "#build-scheme", "bpe")
    page.fill("#build-size input", "60")
    page.click("#build")
    with page.expect_download() as started:
        page.click("#download-built")
    assert zipfile.ZipFile(started.value.path()).read("tokens.txt").endswith(b" 59\n")
    page.click("#keep-built")
    expect(page.locator("#corpus-results")).to_contain_text("without the held-out lines")
    expect(page.locator("#vocab-comparison")).to_contain_text("vocab.json")
    with page.expect_download() as again:
        page.click("#vocab-comparison button")
    assert zipfile.ZipFile(again.value.path()).read("tokens.txt").endswith(b" 59\n")
    expect(page.locator("#file-list")).to_contain_text("bpe-60")
    expect(page.locator("#corpus-results .bars").first).to_contain_text("bpe-60")
