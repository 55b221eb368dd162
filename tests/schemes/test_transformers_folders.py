"""`whisper` and `mms-tts` on folders that Transformers reads too, and the advice of `wav2vec2`."""

import json

import pytest
from transformers import AutoTokenizer, WhisperTokenizer

from tests.common import SAMPLES, generated_lines, pieces, sample
from tests.corpus.counting import assert_counts_as_line_by_line
from toolkit import InputError, Tokenizer, measure_coverage, open_model
from toolkit.schemes.transformers import byte_bpe

FRAGMENTS = [
    *"kKk  aAİΣțȚ\t,.9é世界😀",
    "the ",
    " it's",
    "Hello",
    "<unk>",
    "<pad>",
    "<|endoftext|>",
    " <|0.02|>",
    "e\u0301",
]
LINES = generated_lines(700, FRAGMENTS) + generated_lines(300)


def saved(folder, **files):
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


def opened(path, **settings):
    return Tokenizer(None, open_model(path), settings)


def whisper_folder(folder, **options):
    model = json.loads((SAMPLES / "tokenizer.json").read_text(encoding="utf-8"))["model"]
    ids = {text: id - 2 for text, id in model["vocab"].items() if id > 1}
    added = byte_bpe.implied_specials(sample("whisper").scheme.vocab, 99)
    merges = "".join(f"{left} {right}\n" for left, right in model["merges"])
    (folder / "merges.txt").write_text("#version: 0.2\n" + merges, encoding="utf-8")
    listed = {id: {"content": text, "special": not text[2].isdigit()} for text, id in added.items()}
    config = {"tokenizer_class": "WhisperTokenizer", "added_tokens_decoder": listed, **options}
    return saved(
        folder, vocab=ids, tokenizer_config=config, config={"model_type": "whisper", "max_target_positions": 400}
    )


@pytest.mark.parametrize(
    "options", [{}, {"language": "Mandarin", "task": "translate", "add_prefix_space": True, "predict_timestamps": True}]
)
def test_whisper_gives_the_labels_of_transformers_from_every_kind_of_file(tmp_path, options):
    real = WhisperTokenizer.from_pretrained(whisper_folder(tmp_path, **options))
    ours = [opened(tmp_path), Tokenizer("whisper", settings={k.replace("_", "-"): v for k, v in options.items()})]
    real.save_pretrained(whole := tmp_path / "saved")
    ours += [opened(whole), opened(whole / "tokenizer.json")]
    expected = real(LINES).input_ids
    for tokenizer in ours:
        assert [tokenizer.scheme.ids(tokenizer.scheme.run(line)) for line in LINES] == expected
    for ids in expected[:200]:
        assert ours[0].decode(ids).detokenized == real.decode(ids, skip_special_tokens=True)


def test_whisper_shows_tokens_as_people_read_them(tmp_path):
    for whisper in (sample("whisper"), opened(whisper_folder(tmp_path))):
        result = whisper.encode(" the😀")
        assert pieces(result)[:4] == ["<|startoftranscript|>", "<|notimestamps|>", " the", "\\xf0"]
        assert pieces(whisper.decode(result.ids)) == pieces(result)


def test_a_label_that_is_too_long_is_an_error_and_is_counted(write):
    size = len(sample("whisper").encode("the the the").ids)
    whisper = sample("whisper", f"max-target-positions={size}")
    assert whisper.encode("the the the").outcome == "ok"
    result = whisper.encode("the the the the")
    assert (result.outcome, [(p.cause, p.span[1]) for p in result.problems]) == ("error", [("too-long", 15)])
    (part,) = measure_coverage(write("the\nthe the the\nthe the the the\n"), [whisper], layout="plain").as_json()
    assert (part["lines"], part["lines_affected"]) == (3, 1)


def test_a_language_that_the_model_lacks_is_pointed_out():
    result = sample("whisper", "language=yue").encode("a")
    assert (pieces(result)[1], result.caveats[0].code) == ("<|translate|>", "whisper-wrong-language")
    with pytest.raises(InputError, match="klingon"):
        sample("whisper", "language=klingon").encode("a")


def test_merges_of_another_model_are_refused_by_line(tmp_path):
    (whisper_folder(tmp_path) / "merges.txt").write_text("t h\nqqq zzz\n")
    with pytest.raises(InputError, match=r"merges\.txt.*2"):
        opened(tmp_path).encode("a")


def mms_folder(folder, letters="kabcdefghijlmnopqrstuvwxyz Aţ,", **options):
    config = {"tokenizer_class": "VitsTokenizer", "pad_token": "k", "phonemize": False, **options}
    return saved(folder, vocab={char: id for id, char in enumerate(letters)}, tokenizer_config=config)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"language": "ron", "add_blank": False},
        {"normalize": False},
        {"pad_token": "<pad>", "letters": "_ab <>unkpd"},
    ],
)
def test_mms_gives_the_ids_of_transformers(tmp_path, write, options):
    real, ours = AutoTokenizer.from_pretrained(mms_folder(tmp_path, **options)), opened(tmp_path)
    assert [ours.scheme.ids(ours.scheme.run(line)) for line in LINES] == [real(line).input_ids for line in LINES]
    assert_counts_as_line_by_line(write, ours, LINES[:150])


def test_mms_decodes_the_letter_that_is_also_the_blank(tmp_path):
    voice = opened(mms_folder(tmp_path))
    result = voice.encode("bake")
    assert result.detokenized == voice.decode(result.ids).detokenized == "bake"


def test_mms_makes_up_no_ids_for_uroman_or_phonemizer(tmp_path):
    voice = opened(mms_folder(tmp_path, is_uroman=True))
    assert voice.encode("ab").ids == [0, 1, 0, 2, 0]
    result = voice.encode("좋은 아침")
    assert (result.ids, [(p.cause, "uroman" in p.message) for p in result.problems]) == (None, [("script", True)])
    with pytest.raises(InputError, match="phonemizer"):
        opened(mms_folder(tmp_path, phonemize=True)).encode("ab")


@pytest.mark.parametrize("entries", [["<unk>", "a"], ["<unk>", "a", " "]])
def test_wav2vec2_never_advises_deleting_the_spaces(tokenizer, entries):
    result = tokenizer("wav2vec2", entries).encode("a a")
    assert (result.fixed_text, "Keep the spaces" in result.problems[0].message) == (None, True)


@pytest.mark.parametrize(("letter", "setting", "fixed"), [("a", "true", None), ("A", "false", "A")])
def test_wav2vec2_names_do_lower_case(tokenizer, letter, setting, fixed):
    result = tokenizer("wav2vec2", f"<unk> | {letter}", {"do-lower-case": setting}).encode("a")
    assert (result.fixed_text, result.problems[0].cause) == (fixed, "case")
    assert "do_lower_case" in result.problems[0].message


@pytest.mark.parametrize(
    "variant", [("hf",), ("whisper", "add-prefix-space=true"), ("whisper", "max-target-positions=12")], ids=" ".join
)
def test_counting_by_words_and_by_batches_gives_the_counts_of_encode(write, variant):
    lines = generated_lines(150, [*"  'as9.<\té", "the", " it's", "<|endoftext|>"])
    assert_counts_as_line_by_line(write, sample(*variant), lines)


def test_a_special_token_of_whisper_in_the_text_is_pointed_out():
    notes = Tokenizer("whisper").encode("a <|en|> b").notes
    assert [(note.source, note.span, note.kind) for note in notes] == [("<|en|>", (2, 8), "rewritten")]
