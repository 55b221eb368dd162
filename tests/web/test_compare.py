import json

import pytest
from playwright.sync_api import expect

from tests.common import SAMPLES, sample
from tests.web.actions import download, ids, open_card, opened, row, show_row, type_text, upload
from toolkit.web.examples import EXAMPLES


def test_tokens_stand_under_their_text(page):
    type_text(page, "台灯 MUSIC")
    for index, source in enumerate(page.locator(".source").all()):
        lefts = [
            row(page, name).locator(".cell").nth(index).bounding_box()["x"] for name in ("cjkchar", "phone+ppinyin")
        ]
        assert lefts == [source.bounding_box()["x"]] * 2
    expect(row(page, "phone+ppinyin").locator(".cell")).to_have_text(["tái", "dēng", "MYUW1ZIH0K"])


def test_a_problem_is_stated_once_with_its_rows(page):
    type_text(page, "開")
    variant = page.locator(".problem", has_text="han-variant")
    expect(variant.locator(".hits button")).to_contain_text(["Characters", "Han and word pieces", "FireRedASR"])


def test_rows_can_be_picked_and_those_with_the_same_ids_are_marked(page):
    type_text(page, "台灯")
    show_row(page, "wenet")
    expect(row(page, "wenet").locator(".twin")).to_contain_text("Han and word pieces")


def test_several_lines_are_stepped_through_and_mended_in_place(page):
    type_text(page, "你好\n打開")
    page.get_by_role("button", name="Next").click()
    page.locator(".problem", has_text="han-variant").get_by_text("Apply").click()
    expect(page.locator("#text textarea")).to_have_value("你好\n打开")


@pytest.mark.smoke
def test_from_upload_to_a_mended_line(page):
    upload(page, SAMPLES / "mixed-tokens.txt", SAMPLES / "bpe.model")
    type_text(page, "世界 GOES 開")
    mixed = row(page, "cjkchar+bpe")
    expect(page.locator("[data-scheme]").first).to_have_attribute("data-scheme", "cjkchar+bpe")
    expect(mixed.locator('[data-status="oov"]')).to_have_text(["開"])
    expect(opened(page, "cjkchar+bpe")).to_contain_text("drops the whole line")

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
    expect(row(page, "cjkchar").locator("[data-status]")).to_have_text([*"HELLOTHERE"])


def test_hover_and_focus_link_a_token_to_its_source_and_the_other_rows(page):
    type_text(page, "你\u200b好")
    tokens = row(page, "cjkchar").locator("[data-status]")
    expect(tokens).to_have_text(["你", "U+200B", "好"])
    tokens.last.hover()
    expect(page.locator(".source.lit")).to_have_text(["好"])
    expect(row(page, "ppinyin").locator(".lit")).to_have_text(["h", "ǎo"])
    tokens.first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#traced")).to_contain_text("ZERO WIDTH SPACE")


def test_a_row_has_its_own_settings(page, write):
    upload(page, write("<unk> 0\nX 1\nA 2\n", "old.txt"), write("<unk> 0\nA 1\n", "new.txt"))
    type_text(page, "A?")
    opened(page, "firered", "new.txt")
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
        page.set_input_files("#files input[type=file]", write(f"a {number}\nb {number + 1}\n", f"{number}.txt"))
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
    expect(row(page, "cjkchar")).to_contain_text("misreads this vocab")
    open_card(page, "tokens.txt").get_by_label("Format").select_option(label="token-id")
    expect(row(page, "cjkchar")).to_have_class("line scheme good")
    expect(row(page, "cjkchar").locator(".ids")).to_have_text("900 70")


def test_each_example_teaches(page):
    for example in EXAMPLES:
        page.get_by_role("button", name=example.label).click()
        expect(page.locator(".lesson")).to_have_text(example.lesson)


def test_long_results_are_shown_in_part_and_downloaded_whole(page, write):
    upload(page, write("你 0\n"))
    type_text(page, "你" * 5_000)
    page.get_by_label("Which toolkit do you run?").select_option("cjkchar")
    expect(ids(page, "cjkchar")).to_have_text(" ".join("0" * 5_000))
    page.get_by_text("Show all").click()
    expect(page.locator("[data-status]")).to_have_count(5_000)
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
    expect(opened(page, "g2p-en").locator(".verdict")).to_have_text(
        "UniAudio removes “%” and encodes the rest, but 1 part is said wrongly."
    )
    expect(row(page, "g2p-en")).to_have_class("line scheme warn")
    upload(page, write("你 0\n\n好 1\n"))
    type_text(page, "你好")
    expect(row(page, "hotwords")).to_have_class("line scheme good")
    expect(row(page, "cjkchar")).to_have_count(0)
    page.get_by_label("Which toolkit do you run?").select_option("cjkchar")
    expect(row(page, "cjkchar")).to_contain_text("cannot load this vocab")
    expect(row(page, "cjkchar")).to_have_class("line scheme bad")


def test_every_loss_can_be_seen(page):
    type_text(page, "開 門 燈 龍 馬 鳥 魚 車 書 東")
    statement = page.locator("[data-cause=han-variant]")
    statement.get_by_text("Why?").click()
    expect(statement.locator(".reasons li")).to_have_count(10)


def test_a_double_click_removes_one_file_and_the_focus_stays_in_the_list(page, write):
    upload(page, *(write(f"a {number}\nb {number + 1}\n", f"{number}.txt") for number in range(3)))
    page.get_by_role("button", name="Remove the model").first.dblclick(delay=200)
    page.wait_for_selector("#page[aria-busy=false]")
    expect(page.locator("#file-list strong")).to_have_text(["1.txt", "2.txt"])
    page.get_by_role("button", name="Remove the model").first.press("Enter")
    expect(page.locator("#file-list strong")).to_have_text(["2.txt"])
    expect(page.locator("#file-list")).to_be_focused()


def test_each_reading_of_a_number_is_a_button(page):
    type_text(page, "2个")
    expect(page.locator("button.pill[data-fix=二个]").first).to_have_text("二")
    page.locator("button.pill[data-fix=两个]").first.click()
    expect(page.locator("#text textarea")).to_have_value("两个")


def test_apply_returns_the_focus_to_the_text(page):
    type_text(page, "開")
    page.locator("[data-fix=开]").first.press("Enter")
    expect(page.locator("#text textarea")).to_have_value("开")
    expect(page.locator("#text textarea")).to_be_focused()


def test_copying_works_where_the_clipboard_api_is_refused(page):
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('not in an iframe')) }")
    type_text(page, "你好")
    expect(row(page, "cjkchar").locator("[data-status]")).to_have_text(["你", "好"])
    opened(page, "cjkchar").get_by_text("Copy tokens").click()
    expect(page.locator(".copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "你 好"


def test_the_examples_are_for_the_samples_only(page, write):
    upload(page, write("你 0\n"))
    expect(page.get_by_role("button", name=EXAMPLES[0].label)).to_have_count(0)


def test_nothing_overflows_at_phone_width(visit, address):
    with visit(address, viewport={"width": 375, "height": 700}, color_scheme="dark") as page:
        edges = page.locator("#results *").evaluate_all("all => all.map((node) => node.getBoundingClientRect().right)")
        assert max(edges) <= 375
        assert page.locator("#files .zone").bounding_box()["width"] > 300
        expect(page.get_by_role("tab", name="Corpus")).to_be_visible()
