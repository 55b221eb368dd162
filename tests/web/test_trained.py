import pytest
from playwright.sync_api import expect

from tests.folders import WAV2VEC2, write_folder
from tests.web.actions import drop_corpus, ids, open_card, open_tab, type_text, upload
from tests.weights import ctc_weights, ggml, graph, safetensors, tokenizer_json, whisper_list


@pytest.fixture
def sent(page):
    """How many bytes the page has uploaded."""
    page.evaluate("""() => {
      const upload = vocabscope.upload;
      window.sent = 0;
      vocabscope.upload = (file) => ((window.sent += file.size), upload(file));
    }""")
    return lambda: page.evaluate("window.sent")


def drop(page, folder):
    page.set_input_files("#folder", folder)
    expect(card := page.locator(f'[data-card="{folder.name}"]')).to_be_visible()
    return card


@pytest.mark.smoke
def test_from_a_folder_with_the_wrong_weights_to_the_finding(page, tmp_path, sent):
    files = {
        "model.safetensors": safetensors({"lm_head.weight": (4, 100_000)}),
        "model.onnx": graph({"logits": ["batch", "frames", 3]}, numbers=400_000),
    }
    card = drop(page, write_folder(tmp_path / "tuned", WAV2VEC2 | files))
    expect(card.get_by_role("alert")).to_contain_text("lm_head.weight has the size 4. The vocab has 5 ids.")
    open_tab(page, "Vocab")
    findings = page.locator('[data-code="size-mismatch"]')
    expect(findings).to_have_count(2)
    expect(findings.filter(has_text="model.onnx")).to_contain_text("logits has the size 3")
    assert sent() < 1_000


def test_weights_that_are_dropped_later_join_their_model(page, tmp_path, write):
    card = drop(page, write_folder(tmp_path / "tuned", WAV2VEC2))
    upload(page, write(ctc_weights(5), "model.safetensors"))
    expect(page.locator(".model")).to_have_count(1)
    expect(open_card(page, "tuned")).to_contain_text("lm_head.weight has the size 5")
    expect(card.get_by_role("alert")).to_have_count(0)


def test_a_download_that_was_cut_short_is_found_from_its_header(page, tmp_path):
    card = drop(page, write_folder(tmp_path / "tuned", WAV2VEC2 | {"model.safetensors": ctc_weights(5)[:-4]}))
    expect(card).to_contain_text("model.safetensors: this safetensors file is damaged or cut short")


def test_an_export_is_compared_with_its_original(page, tmp_path, write, sent):
    upload(page, write(ggml(tensors=bytes(1_000_000)), "ggml-tiny.bin"))
    assert sent() == len(ggml(tensors=b""))
    type_text(page, " the")
    expect(ids(page, "whisper")).to_contain_text("258")
    export = {"config.json": {"lang_ids": [], "suppress_ids": []}, "vocabulary.json": whisper_list(100)}
    card = drop(page, write_folder(tmp_path / "export", export | {"tokenizer.json": tokenizer_json(whisper_list())}))
    expect(card.get_by_role("alert")).to_contain_text("“<|yue|>” in vocabulary.json")
    open_tab(page, "Vocab")
    expect(page.locator("#vocab-diff")).to_contain_text("0 added, 0 removed, 0 moved")
    expect(page.locator('#vocab-diff [data-code="vocabs-disagree"]')).to_be_visible()


def test_the_page_gives_the_code_that_grows_the_checkpoint(page, tmp_path, write):
    drop(page, write_folder(tmp_path / "tuned", WAV2VEC2 | {"model.safetensors": ctc_weights(5)}))
    drop_corpus(page, write("AЖ\n", "corpus.txt"))
    page.get_by_role("button", name="Extend").click()
    page.click("#extend")
    expect(page.locator("#extension pre")).to_contain_text("model.config.vocab_size = 6")
    expect(page.locator("#extension")).to_contain_text("ignore_mismatched_sizes=True")
