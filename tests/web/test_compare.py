import json

from playwright.sync_api import expect

from tests.common import SAMPLES, sample
from tests.web.actions import download, ids, open_card, row, type_text, upload
from toolkit import SCHEME_NAMES
from toolkit.web.examples import EXAMPLES


def test_it_opens_on_a_working_example_for_every_scheme(page):
    expect(page.locator("[data-scheme]:has([data-status])")).to_have_count(len(SCHEME_NAMES))


def test_from_upload_to_a_mended_line(page):
    upload(page, SAMPLES / "mixed-tokens.txt", SAMPLES / "bpe.model")
    type_text(page, "世界 GOES 開")
    mixed = row(page, "cjkchar+bpe")
    expect(page.locator("[data-scheme]").first).to_have_attribute("data-scheme", "cjkchar+bpe")
    expect(mixed.locator('[data-status="oov"]')).to_have_text(["開"])
    expect(mixed).to_contain_text("drops the whole line")
    expect(row(page, "tts-lexicon")).to_contain_text("needs a lexicon")

    mixed.locator(".fix").click()
    expect(page.locator("#text textarea")).to_have_value("世界 GOES 开")
    mixed.get_by_text("Copy ids").click()
    expected = sample("cjkchar+bpe").encode("世界 GOES 开").ids
    assert page.evaluate("navigator.clipboard.readText()") == " ".join(map(str, expected))


def test_it_follows_backspace_paste_and_an_input_method(page):
    tokens = row(page, "cjkchar").locator("[data-status]")
    type_text(page, "AB")
    page.keyboard.press("Backspace")
    expect(tokens).to_have_text(["A"])
    page.evaluate("navigator.clipboard.writeText('你')")
    page.keyboard.press("ControlOrMeta+V")
    expect(tokens).to_have_text(["A", "你"])
    browser = page.context.new_cdp_session(page)
    browser.send("Input.imeSetComposition", {"text": "hao", "selectionStart": 3, "selectionEnd": 3})
    browser.send("Input.insertText", {"text": "好"})
    expect(tokens).to_have_text(["A", "你", "好"])


def test_fast_typing_ends_on_the_last_text_in_every_row(page):
    type_text(page, "")
    page.keyboard.type("HELLO THERE")
    expect(row(page, "wav2vec2").locator("[data-status]")).to_have_text([*"HELLO|THERE"])


def test_hover_and_focus_link_a_token_to_its_source_and_the_other_rows(page):
    type_text(page, "你\u200b好")
    tokens = row(page, "cjkchar").locator("[data-status]")
    expect(tokens).to_have_text(["你", "U+200B", "好"])
    tokens.last.hover()
    expect(page.locator(".source .lit")).to_have_text(["好"])
    expect(row(page, "ppinyin").locator(".lit")).to_have_text(["h", "ǎo"])
    tokens.first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".source output")).to_contain_text("ZERO WIDTH SPACE")


def test_a_row_has_its_own_settings(page, write):
    upload(page, write("<unk> 0\nX 1\nA 2\n", "old.txt"), write("<unk> 0\nA 1\n", "new.txt"))
    type_text(page, "A?")
    row(page, "firered", "new.txt").get_by_text("Settings").click()
    page.get_by_label("replace-punc").uncheck()
    expect(ids(page, "firered", "new.txt")).to_have_text("1 0")
    expect(ids(page, "firered", "old.txt")).to_have_text("2")


def test_a_bad_file_leaves_the_text_and_the_other_files(page, write):
    upload(page, write("你 7\n好 3\n"))
    type_text(page, "你好")
    upload(page, write("好 0\n你 1\n".encode("gb18030"), "gbk.txt"))
    expect(page.locator("#file-list [role=alert]")).to_contain_text("gbk.txt, line 1: the bytes here are not UTF-8")
    expect(ids(page, "cjkchar")).to_have_text("7 3")
    open_card(page, "tokens.txt").get_by_label("Encoding").select_option(label="gb18030")
    expect(ids(page, "cjkchar", "gbk.txt")).to_have_text("1 0")


def test_no_file_is_lost_when_they_come_in_quick_succession(page, write):
    for number in range(4):
        page.set_input_files("#files input[type=file]", write(f"a {number}\n", f"{number}.txt"))
    dropped = page.evaluate_handle("{ const all = new DataTransfer(); all.items.add(new File(['a'], 'dropped')); all }")
    page.dispatch_event("#files label", "drop", {"dataTransfer": dropped})
    expect(page.locator("#file-list strong")).to_have_text(["0.txt", "1.txt", "2.txt", "3.txt", "dropped"])


def test_a_bpe_model_of_another_vocab_is_a_model_of_its_own(page):
    upload(page, SAMPLES / "bpe.model", SAMPLES / "funasr-tokens.txt")
    expect(page.locator("[data-card] h2")).to_have_text(["bpe.model", "funasr-tokens.txt"])
    open_card(page, "bpe.model").get_by_label("Move to").select_option(label="funasr-tokens.txt")
    expect(page.locator("#file-list [role=alert]")).to_contain_text("do not seem to belong to one model")


def test_a_format_can_be_corrected(page, write):
    upload(page, write("你 900\n好 70\n"))
    type_text(page, "你好")
    expect(row(page, "cjkchar").locator(".ids")).to_have_text("0 1")
    open_card(page, "tokens.txt").get_by_label("Format").select_option(label="token-id")
    expect(row(page, "cjkchar").locator(".ids")).to_have_text("900 70")


def test_each_example_teaches_in_its_row(page):
    for example in EXAMPLES:
        page.get_by_role("button", name=example.label).click()
        expect(row(page, example.scheme).locator(".lesson")).to_have_text(example.lesson)


def test_long_results_are_shown_in_part_and_downloaded_whole(page, write):
    upload(page, write("你 0\n"))
    type_text(page, "你" * 5_000)
    expect(row(page, "cjkchar")).to_contain_text("Show all: 5,000 tokens")
    expect(row(page, "cjkchar").locator(".ids")).to_have_text(" ".join("0" * 5_000))
    row(page, "cjkchar").get_by_text("Show all").click()
    expect(row(page, "cjkchar").locator("[data-status]")).to_have_count(5_000)
    assert json.loads(download(page, "#download-results").splitlines()[0])["ids"] == [0] * 5_000
    type_text(page, "你" * 5_001)
    expect(page.locator("#results")).to_contain_text("over the limit of 5,000")


def test_rows_never_go_stale_silently(page):
    page.route("**/component_server/**", lambda route: route.abort())
    type_text(page, "你")
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    page.unroute_all()
    type_text(page, "好")
    expect(row(page, "cjkchar").locator("[data-status]")).to_have_text(["好"])


def test_a_row_is_green_only_if_the_vocab_loads_and_nothing_is_lost(page, write):
    type_text(page, "5% off")
    expect(row(page, "g2p-en").locator(".verdict")).to_have_text("UniAudio removes “%” and encodes the rest")
    expect(row(page, "g2p-en")).to_have_class("scheme warn")
    upload(page, write("你 0\n\n好 1\n"))
    type_text(page, "你好")
    expect(row(page, "cjkchar").locator(".verdict")).to_have_text("sherpa-onnx cannot load this vocab")
    expect(row(page, "cjkchar")).to_have_class("scheme bad")
    expect(row(page, "hotwords")).to_have_class("scheme good")


def test_every_loss_can_be_seen(page):
    type_text(page, "開 門 燈 龍 馬 鳥")
    expect(row(page, "cjkchar").locator(".problem")).to_have_count(4)
    row(page, "cjkchar").get_by_text("Show all").click()
    expect(row(page, "cjkchar").locator(".problem")).to_have_count(6)


def test_a_double_click_removes_one_file_and_the_focus_stays_in_the_list(page, write):
    upload(page, *(write(f"a {number}\n", f"{number}.txt") for number in range(3)))
    page.get_by_role("button", name="Remove the model").first.dblclick(delay=200)
    page.wait_for_selector("#page[aria-busy=false]")
    expect(page.locator("#file-list strong")).to_have_text(["1.txt", "2.txt"])
    page.get_by_role("button", name="Remove the model").first.press("Enter")
    expect(page.locator("#file-list strong")).to_have_text(["2.txt"])
    expect(page.locator("#file-list")).to_be_focused()


def test_apply_returns_the_focus_to_the_text(page):
    type_text(page, "開")
    row(page, "cjkchar").locator("[data-text=开]").press("Enter")
    expect(page.locator("#text textarea")).to_have_value("开")
    expect(page.locator("#text textarea")).to_be_focused()


def test_copying_works_where_the_clipboard_api_is_refused(page):
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('not in an iframe')) }")
    type_text(page, "你好")
    expect(row(page, "cjkchar").locator("[data-status]")).to_have_text(["你", "好"])
    row(page, "cjkchar").get_by_text("Copy tokens").click()
    expect(page.locator(".copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "你 好"


def test_the_examples_are_for_the_samples_only(page, write):
    upload(page, write("你 0\n"))
    expect(page.get_by_role("button", name=EXAMPLES[0].label)).to_have_count(0)


def test_nothing_overflows_at_phone_width(visit, address):
    with visit(address, viewport={"width": 375, "height": 700}, color_scheme="dark") as page:
        edges = "[...document.querySelectorAll('#results *')].map((node) => node.getBoundingClientRect().right)"
        assert max(page.evaluate(edges)) <= 375
        assert page.locator("#files label").bounding_box()["width"] > 300
        expect(page.get_by_role("tab", name="Corpus")).to_be_visible()
