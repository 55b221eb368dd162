"""piper and kokoro against piper-tts and kokoro-onnx."""

import json
import random
from types import SimpleNamespace

import kokoro_onnx
import pytest
from piper import PiperConfig, PiperVoice

from tests.common import SAMPLES, generated_lines
from toolkit import Tokenizer, open_model

PIPER = json.loads((SAMPLES / "piper-voice.onnx.json").read_text(encoding="utf-8"))
MARKS = [", ", ". ", "! ", "?", "; ", ": ", " — ", "…", "(", ")", "“", "”", '"', "-", "  ", "42 ", "3.5 ", "$20 ", "😀"]
WORDS = {
    "en-us": "the of a colonel is through Dr. acts button naïve KICK it's for in i.e. 你好",
    "en-gb": "the of a water far away Mr. 1963 there are was to be",
    "de": "der die Straße über Mädchen ich z.B. Team nicht",
    "fr-fr": "les amis un bon vin l'eau c'est weekend « »",
    "es": "¿qué ¡hola niño los años y guerra",
    "ru": "привет в мире ещё что hello",
    "vi": "xin chào các bạn Việt Nam",
    "cmn": "你好 世界 银行 ， 。 OK",
    "ar": "مرحبا بالعالم كتاب في",
}


def lines_in(language, count, extra=()):
    return generated_lines(count, [word + " " for word in WORDS[language].split()] * 3 + MARKS + [*extra])


def assert_same_as_piper(config, lines, write):
    real = PiperVoice(None, PiperConfig.from_dict(config))
    ours = Tokenizer(None, open_model(write(json.dumps(config), "voice.onnx.json")))
    for line in lines:
        assert ours.encode(line).sentences == [real.phonemes_to_ids(s) for s in real.phonemize(line) if s], line


@pytest.mark.slow
@pytest.mark.parametrize("language", WORDS)
def test_piper_gives_the_ids_of_piper_tts(language, write):
    voice = {"fr-fr": "fr", "en-gb": "en"}.get(language, language)
    lines = lines_in(language, 30 if voice in ("ar", "ru") else 250, ["[[ bˈæt ]]", "[[ɡg]] ", "[[", "]]"])
    assert_same_as_piper(PIPER | {"espeak": {"voice": voice}}, lines, write)


@pytest.mark.parametrize(
    "changes",
    [
        {"phoneme_type": "text"},
        {"phoneme_id_map": PIPER["phoneme_id_map"] | {"ə": [7, 300], "_": [0, 0], "^": [1, 9], "$": [2, 3], "t": []}},
        {
            "vowel_clusters": [["a", "ɪ"], ["e", "ɪ"], ["a", "ɪ", "ə"]],
            "phoneme_id_map": PIPER["phoneme_id_map"] | {"aɪ": [300]},
        },
    ],
    ids=["letters", "several ids", "clusters"],
)
def test_piper_follows_the_config(changes, write):
    assert_same_as_piper(PIPER | changes, lines_in("en-us", 100, ["lion ", "[[aɪ]]"]) + generated_lines(100), write)


def kokoros_batches(tokenizer, line, language, is_phonemes=False):
    model = SimpleNamespace(tokenizer=tokenizer, _split_phonemes=kokoro_onnx.split_phonemes)
    try:
        batches = kokoro_onnx.Kokoro._prepare(model, line, None, 1, language, is_phonemes, 0, 0)[2]
    except ValueError:
        return None
    ids = [tokenizer.tokenize(batch) for batch, _ in batches]
    return [[0, *batch, 0] for batch in ids] if all(ids) else None


@pytest.fixture
def assert_same_as_kokoro(write):
    real = kokoro_onnx.Tokenizer()
    model = open_model(write(json.dumps({"vocab": real.vocab}), "config.json"))

    def compare(lines, language, typed=False):
        ours = Tokenizer("kokoro", model, {"language": language, "phonemes": typed})
        for line in filter(str.strip, lines):
            result = ours.encode(line)
            assert (result.sentences or (result.ids and [result.ids])) == kokoros_batches(
                real, line, language, typed
            ), line

    return compare


@pytest.mark.slow
@pytest.mark.parametrize("language", [name for name in WORDS if name != "ar"])
def test_kokoro_gives_the_ids_of_kokoro_onnx(language, assert_same_as_kokoro):
    assert_same_as_kokoro(lines_in(language, 250, ["[", "]", "\t"]), language)


def test_kokoro_cuts_long_text_as_kokoro_onnx_does(assert_same_as_kokoro):
    draw = random.Random(0)
    pools = [["ab", " ", "ɡə", "g"], ["abcdefə" * 9, ", ", ". ", " ", "\t"], ["a" * 300, "b" * 211, " ", "! "]]
    typed = ["".join(draw.choices(pool, k=draw.randint(1, 3_000 // len(pool[0])))) for pool in pools * 30]
    assert_same_as_kokoro(typed, "en-us", typed=True)
    assert_same_as_kokoro(["".join(lines_in("en-us", count, ["["])) for count in (20, 40, 80)], "en-us")
