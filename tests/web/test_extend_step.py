from zipfile import ZipFile

from playwright.sync_api import expect

from tests.web.actions import drop_corpus, open_tab, upload


def test_the_chosen_tokens_are_downloaded(page, write):
    upload(page, write("打 0\n开 1\n灯 2\n", "tokens.txt"))
    open_tab(page, "Corpus")
    drop_corpus(page, write("打開\n关灯\n关门\n门窗\n", "corpus.txt"))
    page.click('[data-key="step"][value="extend"]')
    page.click("#extend")
    expect(page.locator("#candidates code")).to_have_text(["关", "门", "窗"], timeout=20_000)
    page.get_by_label("Minimum count").fill("2")
    expect(page.locator("#candidates code")).to_have_text(["关", "门"])
    page.get_by_role("checkbox", name="门").uncheck()
    expect(page.locator("#extension")).to_contain_text("from 3 to 4 rows")
    with page.expect_download() as started:
        page.click("#save-extended")
    with ZipFile(started.value.path()) as archive:
        assert archive.read("tokens.txt").decode() == "打 0\n开 1\n灯 2\n关 3\n"


def test_a_symbol_waits_for_its_tick_and_a_replaced_letter_is_named(page, write):
    upload(page, write('{"<pad>": 0, "<unk>": 1, "|": 2, "A": 3, "S": 4}', "vocab.json"))
    drop_corpus(page, write("aß @ ж\n", "corpus.txt"))
    page.click('[data-key="step"][value="extend"]')
    page.click("#extend")
    expect(page.locator("#replaced-letters")).to_contain_text("ß → SS")
    expect(page.locator("#extension")).to_contain_text("With 1 new token")
    expect(page.get_by_role("checkbox", name="@")).not_to_be_checked()
    page.get_by_role("checkbox", name="@").check()
    expect(page.locator("#extension")).to_contain_text("With 2 new tokens")
    assert page.locator("#corpus-buttons .command").get_attribute("data-copy").count("--symbols") == 1
