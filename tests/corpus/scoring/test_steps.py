"""What each step ignores, and what it must still count."""

import random
import unicodedata
from concurrent.futures import ProcessPoolExecutor

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.common import speech
from toolkit import score

WORDS = st.sampled_from(
    ["a", "A", "b", "the", "The", "cat", "cat,", "it's", "3", "3.5", "well-known", "-", "Bär", "नमस्ते"]
)
LINES = st.lists(WORDS, max_size=8).map(" ".join)


def errors(reference, hypothesis, language=None):
    return [step.errors for step in score([reference], [hypothesis], language=language, layout="plain").steps]


@given(st.lists(st.tuples(LINES, LINES), max_size=6))
def test_raw_has_the_counts_of_jiwer(pairs):
    references, hypotheses = map(list, zip(("one word", "one"), *pairs, strict=True))
    raw, theirs = score(references, hypotheses, layout="plain").steps[0], jiwer.process_words(references, hypotheses)
    assert (raw.substitutions, raw.deletions, raw.insertions) == (
        theirs.substitutions,
        theirs.deletions,
        theirs.insertions,
    )
    assert raw.words == theirs.hits + theirs.substitutions + theirs.deletions
    assert raw.rate == pytest.approx(theirs.wer)


@given(speech | LINES, speech | LINES, st.sampled_from([None, "en", "de", "zh", "tr"]))
def test_no_step_adds_an_error_and_the_hypothesis_never_changes_the_words(reference, hypothesis, language):
    found, perfect = (
        score(["x", reference], ["x", each], language=language, layout="plain") for each in (hypothesis, reference)
    )
    counts = [step.errors for step in found.steps]
    assert counts == sorted(counts, reverse=True)
    assert [step.words for step in found.steps] == [step.words for step in perfect.steps]
    assert [step.errors for step in perfect.steps] == [0] * 4
    assert sum(column.is_error for line in found.worst for column in line.columns) == counts[-1]


@pytest.mark.parametrize(
    ("reference", "hypothesis", "language", "expected"),
    [
        ("Straße", "STRASSE", "de", [1, 0, 0, 0]),
        ("ΟΔΟΣ", "οδος", None, [1, 0, 0, 0]),
        ("İzmir ılık", "İZMİR ILIK", "tr", [2, 0, 0, 0]),
        ("İzmir ılık", "izmir ILIK", None, [2, 0, 0, 0]),
        ("Ich sah Yılmaz", "ich sah yılmaz", None, [2, 0, 0, 0]),
        ("sık", "SİK", "tr", [1, 1, 1, 1]),
        ("Bär", unicodedata.normalize("NFD", "Bär"), None, [1, 0, 0, 0]),
        ("Bär", "Bar", None, [1, 1, 1, 1]),
        ("किताब है।", "कताब है", None, [2, 2, 1, 1]),
        ("ไม่ ดี", "ไม ดี", None, [1, 1, 1, 1]),
        ("ข้าว", "ขาว", "th", [1, 1, 1, 1]),
        ("打开台灯。", "打 开 台 等", None, [2, 2, 1, 1]),
        ("がっこう", "かっこう", None, [1, 1, 1, 1]),
        ("がっこう", unicodedata.normalize("NFD", "がっこう"), None, [1, 0, 0, 0]),
        ("don’t “go”", "don't go", None, [2, 2, 0, 0]),
        ("don't", "dont", None, [1, 1, 0, 0]),
        ("a well-known man", "a well known man", None, [2, 2, 0, 0]),
        ("a well known man", "a well-known man", None, [2, 2, 0, 0]),
        ("e-mail my mother-in-law", "email my mother in law", None, [4, 4, 0, 0]),
        ("well-known", "ill-suited", None, [1, 1, 1, 1]),
        ("yes — no", "yes no", None, [1, 1, 0, 0]),
        ("and/or", "and or", None, [2, 2, 0, 0]),
        ("3.5", "35", "en", [1, 1, 1, 1]),
        ("3.5", "3 5", "en", [2, 2, 2, 2]),
        ("3:30", "330", "en", [1, 1, 1, 1]),
        ("$3.50", "350", "en", [1, 1, 1, 1]),
        ("-5", "5", "en", [1, 1, 1, 1]),
        (".5", "5", "en", [1, 1, 1, 1]),
        ("5%", "5", "en", [1, 1, 1, 1]),
        ("21", "20", "en", [1, 1, 1, 1]),
        ("in 1999", "in nineteen ninety eight", "en", [3, 3, 3, 1]),
        ("३ लोग", "3 लोग", None, [1, 1, 1, 0]),
    ],
)
def test_each_step_ignores_only_its_own_kind(reference, hypothesis, language, expected):
    assert errors(reference, hypothesis, language) == expected


@pytest.mark.parametrize(
    ("written", "said", "language"),
    [
        ("in 1999.", "in nineteen ninety-nine", "en"),
        ("in 1999", "in one thousand nine hundred and ninety nine", "en"),
        ("in 1905", "in nineteen hundred and five", "en"),
        ("in 1905", "in nineteen oh five", "en"),
        ("2024 and 2024", "twenty twenty four and two thousand twenty four", "en"),
        ("the 1960s", "the nineteen sixties", "en"),
        ("the 21st time", "the twenty-first time", "en"),
        ("on May 5, 1999,", "on May the fifth nineteen ninety nine", "en"),
        ("on May 5", "on May 5th", "en"),
        ("$3.50", "three dollars and fifty cents", "en"),
        ("$3.50", "3 dollars and 50 cents", "en"),
        ("$5 million", "5 million dollars", "en"),
        ("5%", "five per cent", "en"),
        ("5%", "5 percent", "en"),
        ("1,000", "1000", "en"),
        ("open 24/7", "open twenty four seven", "en"),
        ("12/25/2023", "12-25-2023", "en"),
        ("1,999 2,000", "1999 2000", "en"),
        ("20 $5 times", "20 5 dollars times", "en"),
        ("100 men", "a hundred men", "en"),
        ("3.5 km", "three point five kilometers", "en"),
        ("at 7:30 p.m.", "at seven thirty pm", "en"),
        ("a 21-year-old man", "a twenty-one year old man", "en"),
        ("COVID-19", "covid nineteen", "en"),
        ("call 911", "call nine one one", "en"),
        ("21 and twenty two", "twenty one and 22", "en"),
        ("am 3. Mai 1999", "am dritten Mai neunzehnhundertneunundneunzig", "de"),
        ("1 Katze und 100 Hunde", "eine Katze und hundert Hunde", "de"),
        ("3,5 Prozent", "drei Komma fünf Prozent", "de"),
        ("21 ans", "vingt-et-un ans", "fr"),
        ("2020年有2个人，50%", "二零二零年有两个人百分之五十", "zh"),
        ("3人です", "三人です", "ja"),
        ("มี3คน", "มีสามคน", "th"),
    ],
)
def test_any_usual_reading_is_right_on_either_side(written, said, language):
    assert errors(written, said.upper(), language)[-1] == errors(said, written, language)[-1] == 0


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("take 20 5 mg pills", "take 25 mg pills"),
        ("add 100, 20 times", "add 120 times"),
        ("1500", "15:00"),
        ("1030", "10:30"),
        ("take 1-2 pills", "take 1/2 pills"),
    ],
)
def test_different_numbers_that_sound_alike_stay_errors(one, other):
    assert min(errors(one, other, "en")[-1], errors(other, one, "en")[-1]) > 0


def test_the_words_are_those_of_the_reference_as_it_is_written():
    result = score(
        ["In 1999 — a well-known year, 你好。"], ["in nineteen ninety nine a well known year 你好"], language="en"
    )
    assert [(step.words, step.errors) for step in result.steps[2:]] == [(7, 3), (7, 0)]
    assert result.steps[0].words == 9


@pytest.mark.parametrize(
    ("language", "notice"), [(None, "the language is not known"), ("zu", "no rules for the language zu")]
)
def test_numbers_that_cannot_be_read_are_named(language, notice):
    result = score(["izinja 3", "amakati 4"], ["izinja ezintathu", "amakati 4"], language=language)
    assert result.steps[-1].errors == 1
    assert [notice in each and "1 line" in each for each in result.caveats] == [True]


def test_a_language_that_the_text_shows_is_used_and_named():
    result = score(["We sold three of the boats."], ["WE SOLD 3 OF THE BOATS"])
    assert (result.language, result.steps[-1].errors) == ("en", 0)
    assert "seems" in result.caveats[0]


def test_confusions_keep_their_spelling_and_the_commonest_is_first():
    result = score(["“Don’t, Straße!", "Straße", "a b"], ["won't strafe", "STRAFE", "a"])
    assert result.as_json()["confusions"] == [
        {"reference": "straße", "hypothesis": "strafe", "count": 2},
        {"reference": "don't", "hypothesis": "won't", "count": 1},
    ]
    assert [line.reference.line for line in result.worst] == [1, 2, 3]
    assert result.worst[2].columns == [("a", "a", False), ("b", "", True)]


def test_a_whole_recording_in_one_line_is_scored_like_its_sentences():
    draw = random.Random(0)
    forms = [("21", "twenty one"), ("1999,", "nineteen ninety nine"), ("well-known", "well known"), ("cold", "gold")]
    pairs = [
        [f"Sentence {'abcdefg'[n % 7]} was about {form} things." for form in draw.choice(forms)] for n in range(150)
    ]
    references, hypotheses = zip(*pairs, strict=True)
    whole = errors(" ".join(references), " ".join(hypotheses).upper(), "en")
    assert whole[-1] == sum("cold" in line for line in references) > 0


def test_a_long_line_is_cut_even_if_its_lower_case_is_longer():
    assert errors("İ" * 2_000 + " a-b", "İ" * 2_000 + " a b", "tr") == [2, 2, 0, 0]


def test_workers_give_the_same_result():
    lines = [f"Line {number % 30} is well-known." for number in range(5_000)]
    heard = [
        line.replace("7", "seven").replace("-", " ") if number % 9 else "line" for number, line in enumerate(lines)
    ]
    with ProcessPoolExecutor(1) as pool:
        assert score(lines, heard, language="en", executor=pool) == score(lines, heard, language="en")


@pytest.mark.parametrize(
    ("reference", "hypothesis", "language", "expected"),
    [
        ("Tom & Jerry at AT&T", "Tom and Jerry at AT and T", "en", [4, 4, 4, 0]),
        ("Tom & Jerry", "Tom or Jerry", "en", [1, 1, 1, 1]),
        ("go on", "<|en|><|NEUTRAL|>go on <|1.20|>", "en", [2, 2, 0, 0]),
        ("جمـــيل", "جميل", "ar", [1, 1, 0, 0]),
        ("105", "một trăm linh năm", "vi", [4, 4, 4, 0]),
        ("5", "पांच", "hi", [1, 1, 1, 0]),
    ],
)
def test_signs_markers_and_other_spellings(reference, hypothesis, language, expected):
    assert errors(reference, hypothesis, language) == expected


def test_a_script_without_spaces_gets_a_caveat():
    assert "between two spaces" in score(["อากาศดี"], ["อากาศ ดี"]).caveats[0]
