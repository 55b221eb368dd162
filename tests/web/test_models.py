"""Whole models on the page."""

import json
import shutil

from gradio_client import Client, handle_file
from playwright.sync_api import expect

from tests.common import SAMPLES
from tests.folders import WAV2VEC2, write_folder
from tests.real_sherpa import _write_voice
from tests.web.actions import drop_corpus, ids, measure, open_card, open_tab, show_row, type_text, upload


def drop_folder(page, folder):
    page.set_input_files("#folder", folder)
    expect(page.locator(f'[data-card="{folder.name}"]')).to_be_visible()


def test_two_folders_each_get_their_own_ids_and_send_no_weights(page, tmp_path, write):
    first = write_folder(tmp_path / "letters", WAV2VEC2 | {"model.safetensors": "0" * 3_000_000})
    second = write_folder(tmp_path / "voice", {"tokens.txt": "_ 0\n 1\nb 2\na 3\n"})
    _write_voice(second / "model.onnx", {"frontend": "characters", "add_blank": 1, "use_eos_bos": 0})
    with (second / "model.onnx").open("ab") as file:
        file.write(b"\x3a\x80\x80\x80\x01" + bytes(2**21))  # more of the graph
    page.evaluate("""() => {
      const upload = vocabscope.upload;
      window.sent = 0;
      vocabscope.upload = (file) => ((window.sent += file.size), upload(file));
    }""")
    drop_folder(page, first)
    drop_folder(page, second)
    type_text(page, "a b")
    expect(page.locator(".scheme")).to_have_count(2)
    expect(ids(page, "wav2vec2", "letters")).to_have_text("3 2 4")
    expect(ids(page, "tts-char", "voice")).to_have_text("0 3 0 1 0 2 0")
    expect(open_card(page, "voice").locator("tr", has_text="add-blank")).to_contain_text("model.onnx")
    assert page.evaluate("window.sent") < 2_000

    drop_corpus(page, write("ab\nb?\n", "corpus.txt"))
    measure(page)
    expect(page.locator("#coverage-summary b")).to_have_text(["letters", "voice"])


def test_an_archive_of_two_models_becomes_two_cards(page, tmp_path):
    (both := tmp_path / "both").mkdir()
    write_folder(both / "a", WAV2VEC2)
    write_folder(both / "b", WAV2VEC2 | {"vocab.json": {"[PAD]": 0, "[UNK]": 1, "|": 2, "B": 3, "A": 4}})
    upload(page, tmp_path / shutil.make_archive(str(both), "zip", both))
    type_text(page, "AB")
    expect(ids(page, "wav2vec2", "both.zip/a")).to_have_text("3 4")
    expect(ids(page, "wav2vec2", "both.zip/b")).to_have_text("4 3")


def test_an_archive_opens_and_another_scheme_can_be_set_beside_it(page, tmp_path):
    folder = write_folder(tmp_path / "letters", WAV2VEC2)
    upload(page, tmp_path / shutil.make_archive(str(folder), "bztar", tmp_path, "letters"))
    type_text(page, "AB")
    show_row(page, "cjkchar")
    expect(page.locator("#statements")).to_contain_text("This model is for Transformers")
    open_tab(page, "Vocab")
    expect(page.locator("[data-loader]")).to_have_count(1)


def test_the_choice_of_a_toolkit_holds_for_every_tab(page):
    upload(page, SAMPLES / "mixed-tokens.txt", SAMPLES / "bpe.model")
    expect(page.locator("#results")).to_contain_text("These rows are guesses")
    page.get_by_label("Which toolkit do you run?").select_option("hotwords")
    expect(page.locator(".scheme")).to_have_count(1)
    expect(page.locator(".scheme")).to_have_attribute("data-scheme", "hotwords")
    open_tab(page, "Keywords")
    expect(page.locator("#keyword-results")).to_contain_text("checked as a recognizer's hotwords")
    open_tab(page, "Vocab")
    expect(page.locator("[data-loader]")).to_have_count(1)


def test_the_api_takes_a_model(address, cli, tmp_path):
    archive = shutil.make_archive(str(write_folder(tmp_path / "m", WAV2VEC2)), "zip", tmp_path / "m")
    client, model = Client(address, verbose=False), handle_file(archive)
    assert [client.predict(model, api_name="/identify")] == cli("identify", archive, "--json").json
    assert client.predict("ab", model=model, api_name="/encode")["ids"] == [3, 4]
    assert client.predict(model, "lines", api_name="/convert")["text"] == "[PAD]\n[UNK]\n|\nA\nB\n"
    assert client.predict(model, model, api_name="/diff") == {"added": [], "removed": [], "moved": []}
    assert client.predict("你好", "ppinyin", api_name="/keywords")["file"] == "n ǐ h ǎo\n"


def test_a_piper_voice_shows_its_phonemes_under_their_words(page):
    upload(page, config := SAMPLES / "piper-voice.onnx.json")
    type_text(page, "the colonel is through")
    id_of = json.loads(config.read_bytes())["phoneme_id_map"]
    sounds = "ðə kˈɜːnəl ɪz θɹˈuː"
    expected = [*id_of["^"], 0, *(id for sound in sounds for id in (*id_of[sound], 0)), *id_of["$"]]
    expect(ids(page, "piper")).to_have_text(" ".join(map(str, expected)))


def test_a_pasted_error_line_offers_the_text_that_it_quotes(page):
    type_text(page, "Ignore OOV 'zyzzx'")
    page.click("#quoted button")
    expect(page.locator("#text textarea")).to_have_value("zyzzx")


def test_a_corpus_among_the_models_files_is_sent_to_its_tab(page, tmp_path, write):
    for path in sorted(write_folder(tmp_path / "letters", WAV2VEC2).iterdir(), reverse=True):
        upload(page, path)
    upload(page, write("It was built in 1984 by Dr. Smith.\nThe [noise] room 101 is open.\n", "said.txt"))
    expect(page.locator(".model .caution", has_text="said.txt")).to_contain_text("Corpus tab")
