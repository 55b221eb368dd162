import json

import pytest
from playwright.sync_api import expect

from tests.web.actions import choose, download, open_tab, opened, row, type_text, upload


@pytest.mark.parametrize(
    "text", ["<unk>", "<img src=x onerror=alert(1)>", '"><img src=x>', "${7*7}", "=1+1", "a\u202eb"]
)
def test_as_typed_text_vocab_entry_and_file_name(page, write, text):
    shown = text.replace("\u202e", "U+202E")
    vocab = write(json.dumps(["<unk>", "你", "好", text, *"天地人"]), "vocab.json")
    files = [{"name": f"{text}.txt", "mimeType": "text/plain", "buffer": b"a 0\nb c d\n"}]
    page.set_input_files("#files input[type=file]", files)
    expect(page.locator("#file-list [role=alert]")).to_contain_text("line 2")
    page.get_by_role("button", name="Remove the model").click()
    upload(page, vocab)
    page.get_by_label("Which toolkit do you run?").select_option("cjkchar")

    type_text(page, text)
    expect(row(page, "cjkchar").locator("[data-status]")).to_have_text(
        [*shown.replace(" ", "")] if text == shown else ["a", "U+202E", "b"]
    )
    assert opened(page, "cjkchar").get_by_text("Copy tokens").get_attribute("data-copy") == " ".join(
        text.replace(" ", "")
    )

    open_tab(page, "Vocab")
    expect(page.locator("#vocab-table code").nth(3)).to_have_text(shown.replace(" ", "␣"))
    open_tab(page, "Decode")
    page.fill("#ids textarea", "3")
    expect(page.locator('[data-decoded-by~="cjkchar"] .decoded')).to_contain_text(shown)
    open_tab(page, "Keywords")
    page.fill("#keywords textarea", text)
    expect(page.locator('[data-line="1"]')).to_contain_text(shown)
    open_tab(page, "Corpus")
    page.set_input_files("#corpus input[type=file]", [files[0] | {"buffer": text.encode()}])
    choose(page, "#layout", "plain text")  # Markup is refused until a layout is chosen.
    expect(page.locator("#corpus-preview")).to_contain_text(shown)
    page.click("#measure")
    expect(page.locator(".link.excerpt").first).to_contain_text(shown)
    assert ',"=' not in download(page, "text=Affected lines (CSV)")

    assert page.locator(".vocabscope img, .vocabscope unk, .toast-body").count() == 0
    assert "\u202e" not in "".join(page.locator(".vocabscope").all_text_contents())
