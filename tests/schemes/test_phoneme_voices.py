"""Links, advice and recognition for piper and kokoro."""

import json
from itertools import groupby

import pytest

from tests.common import SAMPLES, sample, sources
from tests.schemes.onnx_files import onnx
from toolkit import InputError, Tokenizer, open_model
from toolkit.pipeline.parts.loader import Loader, LoaderStopsError
from toolkit.pipeline.steps.espeak.matching import match_words
from toolkit.schemes import SCHEMES
from toolkit.schemes.piper.scheme import Piper

PIPER = json.loads((SAMPLES / "piper-voice.onnx.json").read_text(encoding="utf-8"))


def links(result):
    pairs = [(source, token.text) for source, token in zip(sources(result), result.tokens, strict=True) if source]
    grouped = ((source, "".join(text for _, text in group)) for source, group in groupby(pairs, lambda pair: pair[0]))
    return [f"{source}={phonemes.strip()}" for source, phonemes in grouped if phonemes.strip()]


@pytest.fixture
def voice(write):
    return lambda **changes: Tokenizer(None, open_model(write(json.dumps(PIPER | changes), "voice.onnx.json")))


@pytest.mark.parametrize("variant", [("piper", "voice=en"), ("kokoro", "language=en-gb")])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("the colonel is through", ["the=ðə", "colonel=kˈɜːnəl", "is=ɪz", "through=θɹˈuː"]),
        ("one of the 42 cats!", ["one=wˈɒn", "of the=ɒvðə", "42=fˈɔːti tˈuː", "cats=kˈats", "!=!"]),
        ("yes, no", ["yes=jˈɛs", ",=,", "no=nˈəʊ"]),
    ],
)
def test_each_phoneme_is_linked_to_its_word(variant, line, expected):
    result = sample(*variant).encode(line)
    assert links(result) == expected
    assert result.detokenized.replace(" ", "") == "".join(each.split("=")[1] for each in expected).replace(" ", "")


def test_a_doubtful_match_takes_in_its_neighbours():
    matches = match_words(["aa", "bb", "cc", "dd", "ee", "ff"], ["aa", "bb", "dd", "ee", "ff"])
    assert [(len(match.alone), len(match.said)) for match in matches] == [(1, 1), (4, 3), (1, 1)]


def test_a_weak_word_that_merges_is_not_given_to_its_other_neighbour():
    assert links(sample("piper").encode("for a while")) == ["for a while=fɚɹə wˈaɪl"]


@pytest.mark.parametrize(("scheme", "name"), [("piper", "piper-voice.onnx.json"), ("kokoro", "kokoro-config.json")])
def test_a_bom_stops_the_loader(scheme, name, write):
    clean = (SAMPLES / name).read_bytes()
    loader = SCHEMES[scheme].declared(Loader)()
    assert loader.read(open_model(vocab=write(clean, name)).files.vocab)["!"][1] == {"piper": 4, "kokoro": 5}[scheme]
    with pytest.raises(LoaderStopsError, match="BOM"):
        loader.read(open_model(vocab=write(b"\xef\xbb\xbf" + clean, name)).files.vocab)


def test_a_repeated_word_keeps_its_place():
    assert all(match.alone == match.said for match in match_words(["ðə", "ðə", "ap", "ðə"], ["ðɪ", "ðə", "ap", "ðə"]))


def test_an_old_map_is_said_to_lack_tones(voice):
    old = {text: ids for text, ids in PIPER["phoneme_id_map"].items() if not text.isdigit()}
    (problem,) = voice(espeak={"voice": "vi"}, phoneme_id_map=old).encode("xin chào").problems
    assert (problem.source, problem.cause, problem.fix) == ("chào", "model-mismatch", None)
    assert "tones" in problem.message


def test_the_forced_reading_can_be_copied():
    result = sample("piper").encode("a colonel")
    assert "[[ kˈɜːnəl ]]" in result.caveats[-1]
    assert sample("piper").encode("[[ kˈɜːnəl ]]").ids == sample("piper").encode("colonel").ids


@pytest.mark.parametrize("scheme", ["piper", "kokoro"])
def test_typed_phonemes_are_looked_up_as_they_are(scheme):
    assert sample(scheme, "phonemes=true").encode("kˈat").detokenized == "kˈat"
    (problem,) = sample(scheme, "phonemes=true").encode("kˈЖt").problems
    assert (problem.source, problem.cause) == ("Ж", "absent")


def test_a_script_that_the_voice_only_names_is_a_misreading():
    (found,) = sample("piper").encode("hello 你").misreadings
    assert found.source == "你"
    assert "cannot read" in found.message


def test_a_long_text_is_cut_or_too_long():
    line = "cats and dogs, " * 40
    assert len(sample("kokoro").encode(line).sentences) == 2
    result = sample("kokoro", "batches=false").encode(line)
    assert (result.outcome, [problem.cause for problem in result.problems]) == ("error", ["too-long"])


def test_another_phonemizer_is_named_and_gives_no_ids(voice):
    with pytest.raises(InputError, match="OpenJTalk"):
        voice(phoneme_type="japanese").encode("はい")


@pytest.mark.parametrize("name", ["zz", "../en", ""])
def test_a_wrong_voice_is_named(name):
    with pytest.raises(InputError, match="en-us"):
        Tokenizer("piper", settings={"voice": name}).encode("a")


def test_without_the_extra_the_remedy_is_named_and_phonemes_still_work(monkeypatch):
    monkeypatch.setattr(Piper, "libraries", ("not_installed",))
    with pytest.raises(InputError, match=r"vocabscope\[espeak\]"):
        Tokenizer("piper").encode("cat")
    assert Tokenizer("piper", settings={"phonemes": True}).encode("kat").outcome == "ok"


@pytest.mark.parametrize(
    ("scheme", "metadata", "note"),
    [
        ("piper", {"comment": "piper", "voice": "en"}, "no pad after ^"),
        ("kokoro", {"model_type": "kokoro"}, "lexicons"),
    ],
)
def test_an_export_for_sherpa_onnx_gets_a_note(scheme, metadata, note, write, tmp_path):
    write(onnx(**metadata), "model.onnx")
    write("".join(f"{text} {ids[0]}\n" for text, ids in PIPER["phoneme_id_map"].items()))
    result = Tokenizer(None, open_model(tmp_path)).encode("cat")
    assert (result.scheme, result.outcome) == (scheme, "ok")
    assert note in result.caveats[0]


@pytest.mark.parametrize("scheme", ["piper", "kokoro"])
def test_ids_decode_to_the_phonemes(scheme):
    assert sample(scheme).decode(sample(scheme).encode("Yes. No.").ids).detokenized == "jˈɛs. nˈoʊ."
