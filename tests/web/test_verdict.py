"""The verdict above the grid."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.actions import type_text, upload
from toolkit.web.examples import EXAMPLES

SENTENCE = "the quick brown fox, aged 3, didn’t jump over the lazy dog in 1999 or in 1999."
LETTERS = '{"<pad>": 0, "<unk>": 1, "|": 2, "\'": 3, ' + ", ".join(f'"{chr(65 + n)}": {4 + n}' for n in range(26)) + "}"


@pytest.mark.smoke
def test_each_cause_is_one_statement_whose_button_mends_all_and_can_be_undone(page):
    type_text(page, SENTENCE)
    case, text = page.locator("[data-cause=case]"), page.locator("#text textarea")
    expect(case).to_have_count(1)
    expect(case).to_contain_text("14 words are in lower case")
    expect(case.locator(".hits").first).to_contain_text("Word pieces")
    assert page.locator("#verdict").bounding_box()["y"] < page.locator("[data-scheme]").first.bounding_box()["y"]
    case.get_by_role("button", name="Apply").click()
    expect(text).to_have_value(re.compile("^THE QUICK BROWN FOX.* LAZY DOG"))
    page.keyboard.press("Control+z")
    expect(text).to_have_value(SENTENCE)
    expect(case).to_contain_text("14 words are in lower case")


def test_a_reading_is_chosen_for_every_equal_number_and_then_the_line_is_mended(page, write):
    upload(page, write(LETTERS, "vocab.json"), write('{"model_type": "wav2vec2"}', "config.json"))
    type_text(page, SENTENCE)
    page.get_by_role("button", name="NINETEEN NINETY NINE").click()
    page.locator(".mended.good button.fix").click()
    expect(page.locator("#text textarea")).to_have_value(
        "THE QUICK BROWN FOX AGED THREE DIDN'T JUMP OVER THE LAZY DOG "
        "IN NINETEEN NINETY NINE OR IN NINETEEN NINETY NINE"
    )
    expect(page.locator("#verdict.good")).to_contain_text("encodes the whole line")


def test_the_language_guides_the_fixes(page):
    type_text(page, "ICH HABE 3 KINDER")
    expect(page.locator("#verdict")).not_to_contain_text("DREI")
    page.locator("#language").press_sequentially("de")
    expect(page.locator(".mended")).to_contain_text("ICH HABE DREI KINDER")


def test_empty_text_is_not_praised(page):
    type_text(page, "")
    expect(page.locator("#verdict.info")).to_contain_text("Type a sentence")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.label)
def test_an_example_shows_its_lesson_and_its_row_on_the_first_screen(page, example):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.get_by_role("button", name=example.label).click()
    expect(page.locator("#lesson")).to_have_text(example.lesson)
    expect(page.locator("#statements li").first).to_be_in_viewport(ratio=1)
    expect(page.locator(f'[data-scheme="{example.scheme}"] [data-status]').last).to_be_in_viewport()
