"""The grid as it is laid out in a browser, and the page for those who use a keyboard or a screen reader."""

import re
from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.common import SAMPLES, sample
from toolkit.reports import grid
from toolkit.reports.grid_html import cells, draw_grid

from .actions import drop_corpus, measure, open_tab, opened, row, type_text, upload

_BOXES = "all => all.map((node) => ({ ...node.getBoundingClientRect().toJSON(), span: node.dataset.span }))"
_SMALLEST = "all => Math.min(...all.map((node) => parseFloat(getComputedStyle(node).fontSize)))"


def boxes(locator):
    return locator.evaluate_all(_BOXES)


@pytest.mark.parametrize(
    ("text", "expected"), [("שלום 12", True), ("مرحبا!", True), ("שלום hello", False), ("12", False), ("", False)]
)
def test_a_text_runs_from_the_right_if_all_its_letters_do(text, expected):
    assert grid.is_rtl(text) is expected


def test_a_long_run_without_spaces_is_cut_between_letters_with_their_marks():
    assert grid.columns_of("ดี" * 50 + " a") == [(0, 48), (48, 96), (96, 101), (101, 102)]


def laid_out(text, *schemes, **options):
    return grid.Grid(text, [sample(scheme).encode(text) for scheme in schemes], **options)


def words_and_tokens(drawn):
    return [
        (drawn.text_of(cell.first, cell.last).strip(), " ".join(each.token.text for each in cell.tokens))
        for cell in drawn.rows[0].cells
    ]


def test_a_cell_ends_with_its_stave_in_either_direction():
    assert laid_out("a", "bpe").place(range(4, 8), 6, 9) == "4/6"
    assert laid_out("ש", "bpe").place(range(4, 8), 6, 9) == "2/4"


@pytest.mark.parametrize(
    ("scheme", "text"),
    [
        ("firered", "hello, world. good day"),
        ("firered", "hello?! world, good day"),
        ("bpe", "HELLO\u200b WORLD GOOD DAY"),
    ],
)
def test_a_piece_stands_under_its_own_word_after_text_that_became_a_space(scheme, text):
    assert [tokens.split()[0] for _, tokens in words_and_tokens(laid_out(text, scheme))[1:]] == [
        "▁WORLD",
        "▁GOOD",
        "▁DAY",
    ]


def test_a_token_that_covers_several_staves_shows_in_each():
    text = "play some quiet music in the kitchen"
    drawn = laid_out(text, "fpinyin", width=200)
    shown = [re.sub("<.*?>", "", cells(drawn, drawn.rows[0], stave)).replace("␣", " ") for stave in drawn.staves]
    assert len(shown) > 2
    assert shown == [text, *(drawn.text_of(stave[0], stave[-1]) for stave in drawn.staves[1:])]


def test_splits_are_compared_across_vocabs_and_in_dropped_lines():
    drawn = laid_out("開 PLAY", "cjkchar", "cjkchar+bpe", "funasr")
    assert [[cell.differs for cell in row.cells] for row in drawn.rows] == [
        [False, True],
        [False, False],
        [False, False],
    ]
    assert drawn.marks == {"differs", "no-id", "stand-in"}


def test_deleted_text_stands_in_its_place_and_counts():
    drawn = laid_out("你好 世界", "g2p-en")
    assert drawn.rows[0].deleted == 4
    assert re.findall("<del.*?>(.)</del>", cells(drawn, drawn.rows[0], drawn.staves[0])) == [*"你好世界"]
    assert words_and_tokens(laid_out("a % b", "g2p-en"))[1] == ("%", "%")


@pytest.mark.parametrize("scheme", ["piper", "tts-char", "mms-tts", "coqui", "kokoro"])
def test_blanks_are_folded_and_never_counted(scheme):
    ids = sample(scheme).encode("hello").ids
    folded, unfolded = (laid_out("hello", scheme, shows_blanks=each).rows[0] for each in (False, True))
    assert [each.token.id for cell in unfolded.cells for each in cell.tokens] == ids
    assert folded.tokens == unfolded.tokens == sum(len(cell.tokens) for cell in folded.cells) < len(ids)


@pytest.mark.parametrize("text", ["", "  "])
def test_empty_text_is_not_green(text):
    assert grid.level_of(sample("cjkchar").encode(text)) == "info"


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("repeats", [1, 40])
def test_a_grid_for_a_report_has_every_token_and_no_control(count, repeats):
    result = sample("cjkchar").encode("<b>你好 " * repeats)
    html = draw_grid([result] * count, ["<i>"] * count)
    assert html.count("data-status") == count * len(result.tokens)
    assert "<button" not in html
    assert "&lt;i&gt;" in html


@pytest.mark.parametrize("width", [1366, 1280 - 15])  # a scroll bar may take 15 pixels
def test_the_opening_rows_are_in_view_on_a_laptop(visit, address, width):
    with visit(address, viewport={"width": width, "height": 768}) as page:
        expect(page.locator("#rows .scheme:has([data-status])")).to_have_count(10)
        expect(row(page, "cjkchar").locator("[data-id]").first).to_have_attribute("data-id", "460")
        tokens = boxes(page.locator("#rows [data-id]"))  # a token's box holds its id too
        assert max(box["bottom"] for box in tokens) <= 768
        assert max(box["right"] for box in tokens) <= width
        assert {round(box["height"]) for box in tokens} <= {*range(31, 40)}


def test_tokens_stand_under_their_text_in_its_direction(page):
    for text, is_rtl in [("打开台灯 PLAY", False), ("שלום עולם", True), ("नमस्ते สวัสดี", False)]:
        type_text(page, text)
        expect(page.locator(".source").last).to_have_text(text.split()[-1])
        tokens = boxes(row(page, "cjkchar").locator("[data-status]"))
        sources = boxes(page.locator(".source"))
        assert len(tokens) == len(text.replace(" ", ""))
        for token in tokens:
            start = int(token["span"].split()[0])
            (source,) = (box for box in sources if start in range(*map(int, box["span"].split())))
            assert source["left"] <= token["left"] < token["right"] <= source["right"]
        edges = [token["left"] for token in tokens]
        assert edges == sorted(edges, reverse=is_rtl)


def test_a_line_of_500_characters_is_whole_and_nothing_stands_between_its_parts(page):
    text = "PLAY MUSIC " * 45 + "MUSIC"
    type_text(page, text)
    expect(row(page, "bpe").locator("[data-status]")).to_have_text([f"▁{word}" for word in text.split()])
    page.locator("[id^=row-][data-scheme=bpe] .title").click()
    expect(page.locator(".details")).to_be_in_viewport()
    staves = boxes(page.locator(".staves .stave"))
    assert max(later["top"] - earlier["bottom"] for earlier, later in pairwise(staves)) < 20
    assert boxes(page.locator(".details"))[0]["top"] > staves[-1]["bottom"]


def test_a_voice_fits_one_screen_and_its_pads_come_when_asked_for(visit, address):
    text = "Dr. Smith paid $20.50 on 3/4/2025 at St. Louis St."
    with visit(address, viewport={"width": 1366, "height": 768}) as page:
        upload(page, SAMPLES / "piper-voice.onnx.json")
        type_text(page, text)
        tokens, pads = (row(page, "piper").locator(each) for each in ("[data-id]", '[data-id="0"]'))
        expect(tokens.last).to_be_in_viewport(ratio=1)
        expect(pads).to_have_count(0)
        count = f"{tokens.count()} tokens"
        page.get_by_label("Show blanks and pads").check()
        page.reload()
        expect(tokens).to_have_count(len(sample("piper").encode(text).ids))
        expect(page.locator("[data-name=tokens]")).to_have_text(count)


def test_a_setting_is_typed_key_by_key_while_its_row_fails_and_wraps(page):
    type_text(page, "Please turn on the kitchen lights for me")
    page.get_by_text("Choose rows").click()
    for tick in page.locator("#picker input:checked").all()[:0:-1]:
        tick.uncheck()
    page.locator('#picker input[data-key$="show/piper"]').check()
    page.wait_for_selector("#page[aria-busy=false]")
    field = opened(page, "piper").locator('[data-key$="/voice"]')
    field.click()
    for key in "en-us":
        page.keyboard.type(key)
        page.wait_for_selector("#page[aria-busy=false]")
        expect(field).to_be_focused()
    expect(field).to_have_value("en-us")


def test_the_picker_does_not_hide_the_toolkit_that_the_card_names(page, write):
    upload(page, write("你 0\n好 1\n"))
    page.get_by_text("Choose rows").click()
    page.locator('#picker input[data-key$="show/cjkchar"]').uncheck()
    expect(row(page, "cjkchar")).to_have_count(0)
    page.get_by_label("Which toolkit do you run?").select_option("cjkchar")
    expect(page.locator(".scheme")).to_have_count(1)
    expect(page.locator(".scheme")).to_have_attribute("data-scheme", "cjkchar")


def test_rows_show_their_counts_on_a_phone(visit, address):
    with visit(address, viewport={"width": 390, "height": 700}) as page:
        type_text(page, "打開")
        counts = row(page, "cjkchar").locator(".count")
        expect(counts).to_have_text(["2 tokens", "1 lost"], use_inner_text=True)
        expect(counts.last).to_be_visible()


def test_the_keyboard_alone_removes_and_adds_a_row(page):
    page.get_by_text("Choose rows").press("Enter")
    tick = page.locator('#picker input[data-key$="show/bpe"]')
    tick.focus()
    for count in (0, 1):
        page.keyboard.press("Space")
        expect(row(page, "bpe")).to_have_count(count)
        expect(tick).to_be_focused()


def test_no_tab_has_a_serious_barrier_in_either_theme(page, write):
    barriers = []

    def audit(place):
        page.wait_for_selector("#page[aria-busy=false]")
        assert page.locator(".vocabscope *").evaluate_all(_SMALLEST) >= 12, place
        for is_dark in (False, True):
            page.evaluate("isDark => document.body.classList.toggle('dark', isDark)", is_dark)
            only = {"runOnly": ["color-contrast", "link-in-text-block"]} if is_dark else {}  # the rest is the same
            found = Axe().run(page, context=".vocabscope", options={"resultTypes": ["violations"], **only})
            barriers.extend(
                (place, is_dark, each["id"], each["nodes"][0]["html"])
                for each in found.response["violations"]
                if each["impact"] in ("serious", "critical")
            )

    opened(page, "bpe")
    page.get_by_text("Choose rows").click()
    expect(page.locator("#picker")).to_be_visible()
    audit("Compare")
    for name in ("Vocab", "Keywords", "Decode"):
        open_tab(page, name)
        expect(page.get_by_role("tabpanel", name=name)).to_be_visible()
        audit(name)
    drop_corpus(page, write("你好 hello\n打開台灯 12\n"))
    measure(page)
    audit("Corpus")
    for step in page.locator("#steps button").all()[1:]:
        step.click()
        expect(step).to_have_attribute("aria-pressed", "true")
        audit(step.inner_text())
    assert barriers == []
