"""Coqui's vocabs and cleaners. The cleaned texts were recorded from coqui-tts 0.28.0."""

import json

import pytest

from tests.common import generated_lines, sample
from tests.corpus.counting import assert_counts_as_line_by_line
from toolkit import InputError, Tokenizer, open_model
from toolkit.pipeline.aligned import Aligned

VITS = "TTS.tts.models.vits.VitsCharacters"
CHARACTERS = {"characters": "cba", "punctuations": "! ", "pad": "_", "eos": "~", "bos": "^", "blank": "<B>"}


@pytest.fixture
def voice(write):
    def voice(characters=(), **options):
        config = {"model": "glow_tts", "audio": {"sample_rate": 1}, "characters": CHARACTERS | dict(characters)}
        return Tokenizer(None, open_model(write(json.dumps(config | options), "config.json")))

    return voice


@pytest.mark.parametrize(
    ("characters", "options", "ids"),
    [
        ({}, {}, [4, 8, 6]),
        ({"is_unique": False, "is_sorted": False}, {}, [6, 8, 4]),
        ({"is_unique": False, "punctuations": " a"}, {}, [8, 7, 6]),
        ({}, {"add_blank": True, "enable_eos_bos_chars": True}, [2, 3, 4, 3, 8, 3, 6, 3, 1]),
        ({"blank": None}, {"add_blank": True}, [8, 3, 8, 7, 8, 5, 8]),
        ({"characters_class": VITS}, {"model": "vits"}, [6, 5, 6, 2, 6, 3, 6]),
    ],
)
def test_the_config_decides_the_order_of_ids(voice, characters, options, ids):
    assert voice(characters, **options).encode("a c").ids == ids


@pytest.mark.parametrize(
    ("characters", "options", "named"),
    [
        ({}, {"use_phonemes": True}, "phonemizer"),
        ({}, {"text_cleaner": "uroman_cleaners"}, "uroman_cleaners"),
        ({}, {"text_cleaner": "french_cleaners", "languages": ["fr-fr"]}, "french_cleaners"),
        ({"characters_class": "my.Own"}, {}, "my.Own"),
        ({"is_sorted": False}, {}, "is_sorted"),
        ({"punctuations": "a"}, {}, "listed twice"),
        ({"punctuations": None}, {}, "punctuations"),
    ],
)
def test_what_we_lack_is_named_and_gets_no_ids(voice, characters, options, named):
    with pytest.raises(InputError, match=named):
        voice(characters, **options).encode("a")


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Dr. Smith & Co. (ltd.)", "doctor smith and company limited"),
        ("0:05 now", "twelve oh five p mnow"),
        ("13:00", "one p m"),
        ("9:30am", "nine thirty a m"),
        ("3:45 p.m.", "three forty five a mp.m."),
        ("$1.01", "one dollar one cent"),
        ("£2.5", "two pounds sterling five pence"),
        ("¥100", "one hundred yen"),
        ("$0", "zero dollars"),
        ("$1.2.3", "one point two.three dollars"),
        ("$3.100", "three dollars one hundred dollar"),
        ("1,234th", "one thousand, two hundred and thirty fourth"),
        ("2005, 1900; 1906", "two thousand five, nineteen hundred, nineteen oh six"),
        ("-7.25", "minus seven point twenty five"),
        ("a\t b-c", "a b c"),
        ("e\u0301", "é"),
    ],
)
def test_english_cleaners(text, cleaned):
    scheme = sample("coqui", "text-cleaner=english_cleaners", "language=en-us").scheme
    assert scheme.rewrite(Aligned.of(text)).text == cleaned


def test_a_number_that_stops_the_cleaner_is_an_error():
    assert sample("coqui", "text-cleaner=english_cleaners").encode("9" * 50 + "th").outcome == "error"


def test_the_language_comes_from_the_config_or_else_the_other_reading_is_shown(voice):
    letters = {"characters": "cdort", "punctuations": "."}
    named = voice(letters, text_cleaner="english_cleaners", datasets=[{"language": "en"}]).encode("Dr.")
    unnamed = voice(letters, text_cleaner="english_cleaners").encode("Dr.")
    assert (named.detokenized, named.caveats) == ("doctor", [])
    assert (unnamed.detokenized, "“doctor”" in unnamed.caveats[0]) == ("dr.", True)


@pytest.mark.parametrize(
    ("text", "code"), [("d", "punctuations in config.json"), ("x", "lower-cases"), ("7", "english_cleaners")]
)
def test_advice_names_the_key_to_change(voice, text, code):
    assert code in voice({"characters": "ABX"}, text_cleaner="basic_cleaners").encode(text).problems[0].message


def test_coverage_counts_as_encode_does(write):
    coqui = sample("coqui", "text-cleaner=english_cleaners", "enable-eos-bos-chars=true")
    assert_counts_as_line_by_line(write, coqui, generated_lines(100))


def test_a_config_given_as_the_vocab_points_to_the_model(write):
    with pytest.raises(InputError, match="Open it as a model"):
        _ = open_model(vocab=write('{"audio": {"sample_rate": 1}}', "config.json")).files
