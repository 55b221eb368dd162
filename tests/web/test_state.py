"""What the page shows is true for its inputs as they are now."""

import pytest
from playwright.sync_api import expect

from tests.common import SAMPLES, sample
from tests.web.actions import choose, download, drop_corpus, ids, measure, open_tab, opened, row, type_text, upload
from toolkit.web.compare_rows import OPENING_SCHEMES
from toolkit.web.examples import OPENING_TEXT


def ids_of(scheme, text, *settings):
    return " ".join(map(str, sample(scheme, *settings).encode(text).ids))


def test_a_second_visitor_on_a_warm_server_sees_the_right_ids_throughout(visit, address):
    with visit(address) as first:
        expect(row(first, "g2p-en").last).to_contain_text("P L EY1")
    with visit(address) as page:
        expect(page.locator("[data-scheme]:has([data-status])")).to_have_count(len(OPENING_SCHEMES))
        expect(ids(page, "firered")).to_have_text(ids_of("firered", OPENING_TEXT))
        upload(page, SAMPLES / "mixed-tokens.txt", SAMPLES / "bpe.model")
        type_text(page, "台灯 ON?")
        opened(page, "firered")
        row(page, "firered").get_by_label("replace-punc").uncheck()
        for _ in ("before the reload", "after it"):
            expect(ids(page, "firered")).to_have_text(ids_of("firered", "台灯 ON?", "replace-punc=false"))
            expect(page.locator("#file-list strong")).to_have_text(["mixed-tokens.txt", "bpe.model"])
            expect(page.locator("#text textarea")).to_have_value("台灯 ON?")
            page.reload()


def test_a_report_survives_a_reload(page, write):
    upload(page, write("你 0\n"))
    drop_corpus(page, write("你\n好\n", "corpus.txt"))
    measure(page)
    page.reload()
    expect(page.locator("#coverage-summary")).to_contain_text("1 (50.00%)")


def test_settings_can_be_reset_and_end_with_their_files(page, write):
    upload(page, write("<unk> 0\nA 1\n"))
    type_text(page, "A?")
    firered = opened(page, "firered")
    for end in ("Reset", "Remove the model tokens.txt"):
        firered.get_by_label("replace-punc").uncheck()
        expect(ids(page, "firered")).to_have_text("1 0")
        page.get_by_role("button", name=end, exact=True).click()
        expect(firered.get_by_text("•")).to_have_count(0)
    upload(page, write("<unk> 0\nX 1\nA 2\n"))
    expect(ids(page, "firered")).to_have_text("2")


def test_a_choice_does_not_pass_to_a_later_file_of_the_same_name(page, write):
    upload(page, write("你 1\n好 0\n"))
    page.get_by_label("Which toolkit do you run?").select_option("wenet")
    expect(page.locator(".scheme")).to_have_count(1)
    page.get_by_role("button", name="Remove the model").click()
    expect(page.locator("[data-card]")).to_have_count(0)
    upload(page, write("你 2\n好 0\n"))
    expect(page.get_by_label("Which toolkit do you run?")).to_have_value("")


def test_a_layout_and_a_column_end_with_their_corpus(page, write):
    drop_corpus(page, write("id,text,note\n1,你好,再见\n", "a.csv"))
    page.fill("#column input", "note")
    choose(page, "#layout", "a table")
    expect(page.locator("#corpus-preview table")).to_contain_text("再见")
    drop_corpus(page, write("utt1 打开\nutt2 台灯\n", "text"))
    expect(page.locator("#corpus-preview")).to_contain_text("Kaldi text")
    expect(page.locator("#column input")).to_have_value("")


def change_a_setting(page, write):
    open_tab(page, "Compare")
    opened(page, "firered")
    row(page, "firered").get_by_label("replace-punc").uncheck()
    open_tab(page, "Corpus")


REPLACEMENTS = {
    "vocab": lambda page, write: upload(page, write("<unk> 0\n好 1\n", "other.txt")),
    "corpus": lambda page, write: drop_corpus(page, write("好\n", "other.txt")),
    "column": lambda page, write: page.fill("#column input", "note"),
    "schemes": lambda page, write: page.locator("#corpus-schemes").get_by_label("wenet").check(),
    "setting": change_a_setting,
}


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_a_report_goes_when_an_input_is_replaced(page, write, replace):
    upload(page, write("<unk> 0\n你 1\n"))
    drop_corpus(page, write("id,text,note\n1,你好,再见\n", "a.csv"))
    page.click("#corpus-schemes summary")
    page.locator("#corpus-schemes").get_by_label("firered").check()
    measure(page)
    expect(page.locator("#corpus-results")).to_contain_text("tokens.txt")
    replace(page, write)
    expect(page.locator("#corpus-results")).to_contain_text("the last result no longer holds")
    expect(page.locator("#corpus-results button")).to_have_count(0)


def test_what_is_said_of_a_download_goes_when_the_list_changes(page):
    open_tab(page, "Keywords")
    page.fill("#keywords textarea", "你好")
    assert download(page, "#download-keywords") == "n ǐ h ǎo\n"
    expect(page.locator("#download-keywords-row")).to_contain_text("keywords.txt")
    page.fill("#keywords textarea", "再见")
    expect(page.locator("#download-keywords-row")).not_to_contain_text("keywords.txt")
