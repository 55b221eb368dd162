"""The grid as it is laid out in a browser, and the page for those who use a keyboard or a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from toolkit.reports import grid

from .actions import drop_corpus, measure, open_tab, opened, row, type_text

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


def test_a_cell_ends_with_its_stave_in_either_direction():
    assert grid.place(range(4, 8), 6, 9, is_mirrored=False) == "4 / 6"
    assert grid.place(range(4, 8), 6, 9, is_mirrored=True) == "2 / 4"


@pytest.mark.parametrize("width", [1366, 1280 - 15])  # a scroll bar may take 15 pixels
def test_the_opening_rows_are_in_view_on_a_laptop(visit, address, width):
    with visit(address, viewport={"width": width, "height": 768}) as page:
        expect(page.locator("#rows .scheme:has([data-status])")).to_have_count(10)
        expect(row(page, "cjkchar").locator("[data-id]").first).to_have_attribute("data-id", "460")
        tokens = boxes(page.locator("#rows [data-id]"))  # a token's box holds its id too
        assert max(box["bottom"] for box in tokens) <= 768
        assert max(box["right"] for box in tokens) <= width
        assert {round(box["height"]) for box in tokens} <= {*range(33, 40)}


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


@pytest.mark.parametrize("repeats", [3, 6])  # the longer line comes back under its tokens
def test_a_wrapped_line_starts_beside_its_totals_and_leads_to_its_rest(page, repeats):
    text = " ".join(["PLAY MUSIC"] * repeats)
    type_text(page, text)
    expect(row(page, "bpe").locator(".back bdi")).to_have_text(text)
    expect(row(page, "bpe").locator("[data-status]").first).to_be_in_viewport()
    expect(page.locator("[data-scheme=bpe] [data-status]")).to_have_text(["▁PLAY", "▁MUSIC"] * repeats)
    page.get_by_text("The line goes on below").click()
    expect(page.locator("#stave-2 .head")).to_be_in_viewport()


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
