"""A model that its toolkit loads and runs has no finding above `info`."""

import base64
import json
import random

import pytest

from tests.common import SAMPLES
from tests.folders import WAV2VEC2, write_folder
from tests.schemes.onnx_files import onnx
from toolkit import Tokenizer, check, open_model
from toolkit.api.vocabs import composition, disagreement, search
from toolkit.files.vocab.byte_letters import ALPHABET
from toolkit.pipeline.steps.byte_alphabet import LETTERS
from toolkit.schemes import SCHEMES

PIPER = {"num_speakers": 1, "audio": {"sample_rate": 16_000}, "espeak": {"voice": "en-us"}}
VITS = {"model_type": "vits", "n_speakers": "1", "language": "English"}
COQUI = {"model": "vits", "audio": {"sample_rate": 16_000}, "text_cleaner": "basic_cleaners"}


def letters(rng):
    return rng.sample("abcdefghijklmnopqrstuvwxyzäöüß", rng.randint(8, 30))


def with_gaps(rng, texts):
    return dict(zip(texts, sorted(rng.sample(range(1, 170), len(texts))), strict=True))


def table(rng, ids):
    pairs = ids.items() if isinstance(ids, dict) else ((text, id) for id, text in enumerate(ids))
    end = rng.choice(["\n", "\r\n"])
    return "".join(f"{text} {id}{end}" for text, id in pairs)


def piper(rng):
    ids = {text: [id] for text, id in with_gaps(rng, [*"_^$ ", *letters(rng)]).items()}
    return {"v.onnx.json": PIPER | {"num_symbols": rng.randint(170, 256), "phoneme_id_map": ids | {"X": ids["_"]}}}


def kokoro(rng):
    return {"config.json": {"istftnet": {}, "plbert": {}, "n_token": 178, "vocab": with_gaps(rng, letters(rng))}}


def kokoro_export(rng):
    return {"model.onnx": onnx(model_type="kokoro"), "tokens.txt": table(rng, with_gaps(rng, letters(rng)))}


def piper_export(rng):
    metadata = onnx(comment="piper", voice="en-us", has_espeak="1", **VITS)
    return {"model.onnx": metadata, "tokens.txt": table(rng, with_gaps(rng, [*"_^$", *letters(rng)]))}


def lexicon_voice(rng, tones=False, **metadata):
    phones = letters(rng)
    entries = {word: rng.sample(phones, 2) + [str(rng.randint(0, 9))] * 2 * tones for word in "你好世界"}
    lexicon = "".join(f"{word} {' '.join(fields)}\n" for word, fields in entries.items())
    tokens = table(rng, with_gaps(rng, ["_", ",", *phones]))
    return {"model.onnx": onnx(**VITS, **metadata), "tokens.txt": tokens, "lexicon.txt": lexicon}


def melo(rng):
    return lexicon_voice(rng, tones=True, comment="melo", jieba="1")


def phrase_voice(rng):
    return lexicon_voice(rng, jieba="1")


def character_voice(rng):
    ids = with_gaps(rng, letters(rng))
    tokens = table(rng, ids | {text.upper(): id for text, id in ids.items() if text.isascii()})
    return {"model.onnx": onnx(frontend="characters", **VITS), "tokens.txt": tokens}


def coqui(rng):
    given = {"characters_class": "TTS.tts.models.vits.VitsCharacters", "pad": "_", "punctuations": "!' "}
    return {"config.json": COQUI | {"characters": given | {"characters": "'" + "".join(letters(rng))}}}


def wav2vec2(rng):
    texts = ["[PAD]", "[UNK]", "|", *letters(rng)]
    added = {text: len(texts) + at for at, text in enumerate(["<s>", "</s>", "<noise>"])}
    return {
        "vocab.json": {text: id for id, text in enumerate(texts)},
        "added_tokens.json": added,
        "tokenizer_config.json": WAV2VEC2["tokenizer_config.json"] | {"bos_token": "<s>", "eos_token": "</s>"},
    } | rng.choice([{}, {"config.json": {"model_type": "wav2vec2", "vocab_size": len(texts) + 3}}])


def mms(rng):
    ids = {text: id for id, text in enumerate(letters(rng))}
    return {
        "vocab.json": ids,
        "tokenizer_config.json": {"tokenizer_class": "VitsTokenizer", "phonemize": False, "pad_token": min(ids)},
        "config.json": {"model_type": "vits", "vocab_size": len(ids) + rng.randint(0, 3)},
    }


def whisper(rng):
    texts = [*sorted(ALPHABET), "<|endoftext|>", "<|startoftranscript|>", "<|en|>", "<|notimestamps|>"]
    return {
        "vocab.json": {text: id for id, text in enumerate(texts)},
        "merges.txt": "#version: 0.2\n",
        "config.json": {"model_type": "whisper", "vocab_size": len(texts) + rng.choice([0, 1501])},
    }


def export(rng, kind, *specials):
    texts = [*specials, *letters(rng)]
    return {"model.onnx": onnx(model_type=kind, vocab_size=str(len(texts))), "tokens.txt": table(rng, texts)}


def paraformer_export(rng):
    return export(rng, "paraformer", "<blank>", "<s>", "</s>", "<unk>")


def nemo_export(rng):
    return export(rng, "EncDecCTCModel", "<blk>")


def transducer(rng):
    return export(rng, "zipformer2", "<blk>", "<sos/eos>", "<unk>")


def nemo(rng):
    decoder = {"_target_": "nemo.collections.asr.modules.ConvASRDecoder", "num_classes": len(labels := letters(rng))}
    mark = rng.choice(["", "\ufeff"])
    return {"model_config.yaml": f"{mark}labels: {labels}\ndecoder: {json.dumps(decoder)}\n"}


def espnet(rng):
    return {"config.yaml": f"token_type: char\ntoken_list: {['<blank>', '<unk>', '<space>', *letters(rng)]}\n"}


def funasr(rng):
    return {"config.yaml": "tokenizer: CharTokenizer\n", "tokens.json": ["<blank>", *letters(rng), "<unk>"]}


def kaldi(rng):
    return {"words.txt": table(rng, ["<eps>", "<unk>", *letters(rng), "#0"]), "oov.txt": "<unk>\n"}


KINDS = {
    piper: "piper",
    piper_export: "sherpa-cpp",
    kokoro: "kokoro-onnx",
    kokoro_export: "sherpa-cpp",
    lexicon_voice: "sherpa-cpp",
    melo: "sherpa-cpp",
    phrase_voice: "sherpa-cpp",
    character_voice: "sherpa-tts-char",
    coqui: "",
    wav2vec2: "transformers",
    mms: "transformers",
    whisper: "",
    paraformer_export: "sherpa-cpp",
    nemo_export: "sherpa-cpp",
    transducer: "sherpa-cpp sherpa-python",
    nemo: "",
    espnet: "espnet",
    funasr: "funasr",
    kaldi: "kaldi",
}


def opened(folder, files):
    write_folder(folder, {name: each for name, each in files.items() if not isinstance(each, bytes)})
    for name in (name for name, each in files.items() if isinstance(each, bytes)):
        (folder / name).write_bytes(files[name])
    return open_model(folder)


def alarms(report):
    return [(finding.code, finding.severity) for finding in report.findings if finding.severity != "info"]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_kind_of_model_is_sound_and_meets_only_its_own_loader(tmp_path, kind):
    for seed in range(6):
        model = opened(tmp_path / str(seed), kind(random.Random(seed)))
        report = check(model)
        assert (model.is_known, alarms(report), report.is_sound) == (True, [], True)
        assert (sorted(report.loads), disagreement(model)) == (KINDS[kind].split(), None)
        assert {"no-unk", "crlf"}.isdisjoint(finding.code for finding in report.findings)


@pytest.mark.parametrize("name", SCHEMES)
def test_every_scheme_finds_its_own_samples_sound(name):
    model = open_model(**{role: SAMPLES / file for role, file in SCHEMES[name].samples.items()})
    assert alarms(check(model)) == []
    report = check(model.choosing(name))
    assert (alarms(report), report.is_sound) == ([], True)


def test_a_melo_voice_is_blamed_for_its_phones_and_not_for_its_tones(tmp_path):
    files = melo(random.Random(0))
    voice = Tokenizer(files=opened(tmp_path / "sound", files))
    assert voice.encode("你龘").caveats == voice.encode("你").caveats
    (finding, *_) = check(opened(tmp_path / "m", files | {"lexicon.txt": files["lexicon.txt"] + "龘 zz 2\n"})).findings
    assert (finding.code, finding.message.parameters["tokens"]) == ("lexicon-mismatch", "“zz”")


def test_tones_are_not_tokens_even_without_the_voice_that_names_the_toolkit(tmp_path):
    files = melo(random.Random(0))
    tokens = files["tokens.txt"] + "".join(f"q{id} {id}\n" for id in range(200, 300))  # too many for the scheme to fit
    model = opened(tmp_path / "m", {"tokens.txt": tokens, "lexicon.txt": files["lexicon.txt"]})
    assert ("lexicon-mismatch" in dict(alarms(check(model))), disagreement(model)) == (False, None)


def test_a_bpe_model_alone_meets_no_loader_of_token_lists():
    report = check(open_model(SAMPLES / "bpe.model").choosing("bpe"))
    assert (report.loads_that_matter, report.is_sound) == ({}, True)


def test_a_voice_with_too_few_rows_is_still_faulty(tmp_path):
    config = PIPER | {"num_symbols": 3, "phoneme_id_map": {"_": [0], "^": [1], "$": [2], "a": [3]}}
    assert alarms(check(opened(tmp_path / "m", {"v.onnx.json": config}))) == [("size-mismatch", "error")]


def test_a_gap_in_what_a_recognizer_writes_is_still_a_fault(tmp_path):
    files = {"model.onnx": onnx(model_type="paraformer"), "tokens.txt": "<blank> 0\n<unk> 1\na 3\n"}
    assert alarms(check(opened(tmp_path / "m", files))) == [("id-gap", "warning")]


def test_a_duplicate_at_which_coqui_stops_is_an_error(tmp_path):
    config = COQUI | {"characters": {"characters": "ab'", "punctuations": "'", "is_unique": True}}
    assert alarms(check(opened(tmp_path / "m", {"config.json": config}))) == [("toolkit-stops", "error")]


def test_the_text_for_a_bare_vocab_shows_only_the_loaders_of_the_schemes_that_fit(cli):
    path = SAMPLES / "ppinyin-tokens.txt"
    assert "firered" in cli("check", path, "--json").json[0]["loads"]
    text = cli("check", path).out
    assert ("sherpa-python" in text, "firered" in text) == (True, False)


def test_a_toolkit_that_suits_a_bare_vocab_is_shown_although_it_cannot_load_it(write):
    report = check(open_model(vocab=write("<unk> 0\n你 1\n\n好 2\n")))
    assert report.loads_that_matter["sherpa-python"][:2] == ("fails", 3)


@pytest.mark.parametrize(
    ("texts", "shown"),
    [
        ([*sorted(ALPHABET), "ä½ł"], "你"),
        ([base64.b64encode(each).decode() for each in [*(bytes([byte]) for byte in range(256)), "你".encode()]], "你"),
        ([*LETTERS.replace(" ", "▁"), "▁" + "".join(LETTERS[byte] for byte in "你".encode())], "▁你"),
    ],
)
def test_a_vocab_of_bytes_is_shown_and_searched_as_text(write, texts, shown):
    model = open_model(vocab=write("".join(f"{text} {id}\n" for id, text in enumerate(texts))))
    for query in ("你", "U+4F60", texts[-1]):
        assert search(model, query, 0, 9) == ([(shown, 256, 257, texts[-1])], 1)
    assert sum(count for kind, count in composition(model)[0] if kind.startswith("Han")) == 1
