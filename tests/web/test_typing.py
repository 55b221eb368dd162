"""Typing key by key, with the page drawn anew after each key, loses neither the focus nor a choice."""

from playwright.sync_api import expect

from tests.common import SAMPLES, sample
from tests.web.actions import download, drop_corpus, ids, open_tab, opened, upload


def type_slowly(box, text):
    before = box.input_value()
    box.press("Control+End")
    for key in text:
        box.page.keyboard.type(key)
        box.page.wait_for_selector("#page[aria-busy=false]")
        expect(box).to_be_focused()
    expect(box).to_have_value(before + text)


def test_a_text(page):
    (box := page.locator("#text textarea")).clear()
    type_slowly(box, "HI 你好")
    expect(ids(page, "firered")).to_have_text(" ".join(map(str, sample("firered").encode("HI 你好").ids)))


def test_a_setting(page):
    upload(page, SAMPLES / "piper-voice.onnx.json")
    type_slowly(opened(page, "piper").locator('input[data-key$="/voice"]'), "en-us")
    assert "voice=en-us" in page.get_attribute(".command", "data-copy")


def test_a_keywords_boost(page):
    open_tab(page, "Keywords")
    (box := page.locator("#keywords textarea")).fill("曾小贤")
    page.get_by_label("曾 is read").select_option("zēng")
    type_slowly(box, " :2.5")
    assert download(page, "#download-keywords") == "z ēng x iǎo x ián :2.5\n"


def test_a_language_and_a_rule_with_two_models(page, write):
    for name, tokens in (("first.txt", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ("second.txt", "你好")):
        upload(page, write("".join(f"{token} {id}\n" for id, token in enumerate(["<unk>", *tokens])), name))
    drop_corpus(page, write("ICH HABE 3 R&D\n", "corpus.txt"))
    page.click("#step-mend")
    type_slowly(page.locator("#fix-rules textarea"), "R&D=IDEEN")
    type_slowly(page.locator("#language input"), "de")
    page.click("#mend")
    assert download(page, '[data-action="download-mend"][value="mended-corpus.txt"]') == "ICH HABE DREI IDEEN\n"
