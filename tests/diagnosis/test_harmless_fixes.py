"""Where the meaning is in doubt, there is no fix."""

import pytest

from tests.common import sample


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("GATE 7", "GATE SEVEN"),
        ("ROOM 42", "ROOM FORTY TWO"),
        ("Take gate 7.", "TAKE GATE SEVEN"),
        ("THE 3 ZORBLATS WERE HERE", "THE THREE ZORBLATS WERE HERE"),
        ("WELL-KNOWN", "WELL KNOWN"),
        ("WELL--KNOWN", "WELL KNOWN"),
        ("Well-Known", "WELL KNOWN"),
        ("‘SERPENT’ SAID THE PIGEON’S FRIEND", "SERPENT SAID THE PIGEON'S FRIEND"),
        ("‘GO,’ HE SAID", "GO HE SAID"),
        ("THE DOGS’ BOWL", "THE DOGS' BOWL"),
        ("HE LEFT (AGAIN)", "HE LEFT AGAIN"),
        ("CАT", "CAT"),
        ("TAKE 3.5 OF THE PILLS", None),
        ("TAKE THE 3.5 INCHES", "TAKE THE THREE POINT FIVE INCHES"),
        *((f"TAKE {text} OF IT", "TAKE FIVE PERCENT OF IT") for text in ["5 %", "5％"]),
        *((text, None) for text in ["ICH HABE 3 KINDER", "TENGO 3 HIJOS", "IL A 3 ANS", "HAUS 3", "KINDER 3", "7"]),
        *((f"TAKE {text} OF IT", None) for text in ["-5", "−5", "3-5", "3 - 5", "3–5", "3~5", ".5", "1/2", "½"]),
        *((f"TAKE {text} NOW", None) for text in ["$ 5", "5°", "1 000", "C++", "C#", "R＆D", "§ 5"]),
        *((f"TAKE {text} NOW", None) for text in ["µG", "Ⅳ", "X™", "Nº", "СОР", "[noise]", "(laughs)", "{NS}"]),
    ],
)
@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe"])
def test_english(scheme, text, fixed):
    assert sample(scheme).encode(text).fixed_text == fixed


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("第2个", "第二个"),
        ("有120个", "有一百二十个"),
        ("機会", "机会"),
        *((text, None) for text in ["有2个", "拨打110", "98年", "3-5个", "零下-5度", "GATE 7在哪", "你（笑）"]),
    ],
)
def test_chinese(text, fixed):
    assert sample("cjkchar").encode(text).fixed_text == fixed


@pytest.mark.parametrize(
    ("tokens", "text", "fixed"),
    [
        ("の 机", "の機", None),
        ("の 三", "の3", "の三"),
        ("م ی ر و", "می\u200cرو", None),
        ("क ् ष", "क्\u200dष", None),
        ("👩 💻", "👩\u200d💻", None),
        ("A B", "A\u200dB", "AB"),
        ("अ त :", "अतः", None),
        ("अ |", "अ।", "अ"),
        ("น า", "น้า", None),
        ("k i z", "kız", None),
        ("k i ı z l", "KIZ ılık", "kız ılık"),
        ("i ı k", "İki", "iki"),
        ("I İ K L", "ılık iki", "ILIK İKİ"),
        ("B S", "ß", "SS"),
        ("B", "ß", None),
        ("с о р", "cop", None),
        ("д о м", "дoм", "дом"),
    ],
)
def test_other_languages(tokenizer, tokens, text, fixed):
    assert tokenizer("cjkchar", tokens).encode(text).fixed_text == fixed


def test_words_are_not_run_together(tokenizer):
    assert tokenizer("wav2vec2", "<unk> A B").encode("A B").fixed_text is None


@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe", "cjkchar", "firered", "funasr", "tts-lexicon"])
@pytest.mark.parametrize("tag", ["[noise]", "[NOISE]", "<spoken_noise>", "(laughs)", "[door slams]", "(phone rings)"])
def test_a_tag_is_one_problem(scheme, tag):
    problems = sample(scheme).encode(f"{tag}{tag}").problems
    assert [(problem.source, problem.cause, problem.fix) for problem in problems] == [(tag, "tag", None)] * 2
