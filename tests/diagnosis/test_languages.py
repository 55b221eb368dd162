"""Fixes that depend on the text's language."""

import json
from string import ascii_uppercase

import pytest

from toolkit import InputError, Tokenizer, open_model
from toolkit.cli import main
from toolkit.languages import language_code

CYRILLIC = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЫЬЭЮЯ"


@pytest.fixture
def vocab(write):
    def vocab(more=""):
        tokens = ["<pad>", "<unk>", "|", "'", *ascii_uppercase, *more]
        return write(json.dumps({token: id for id, token in enumerate(tokens)}), "vocab.json")

    return vocab


@pytest.fixture
def encode(vocab):
    return lambda text, language, more="": Tokenizer("wav2vec2", open_model(vocab=vocab(more)), None, language).encode(
        text
    )


@pytest.mark.parametrize("name", ["de", "de-DE", "de_AT", "DEU", "ger", "German"])
def test_a_language_has_many_names(name):
    assert language_code(name) == "de"


@pytest.mark.parametrize("name", ["xx", "de DE", "und", "../de", 7])
def test_what_names_no_language_is_refused(name):
    with pytest.raises(InputError, match=r"not the code of a language|must be str"):
        Tokenizer("wav2vec2", language=name)


@pytest.mark.parametrize(
    ("language", "more", "text", "fixed"),
    [
        (None, "", "It rose 50% on the 3rd day", "IT ROSE FIFTY PERCENT ON THE THIRD DAY"),
        (None, "", "We sold 1,200 of them", "WE SOLD ONE THOUSAND TWO HUNDRED OF THEM"),
        (None, "", "you & the R&D", "YOU AND THE R AND D"),
        (None, "", "A well-known café.", "A WELL KNOWN CAFE"),
        (None, "", "The old town is near Praça da Sé", "THE OLD TOWN IS NEAR PRACA DA SE"),
        (None, "", "ich mag the Doors für 3 Tage", None),
        (None, "", "cafe\u0301", "CAFE"),
        *((None, "", text, None) for text in ["schön", "so schön", "xin chào", "bé", "le café", "Tôi là an", "50%"]),
        (
            "en",
            "",
            "$1 or even $5 or even £2.5 million",
            "ONE DOLLAR OR EVEN FIVE DOLLARS OR EVEN TWO POINT FIVE MILLION POUNDS",
        ),
        ("en", "", "Zoë's 21st had 2000 guests", "ZOE'S TWENTY FIRST HAD TWO THOUSAND GUESTS"),
        *(("en", "", text, None) for text in ["2th", "1,20", "007", "a &amp; b", "$5m", "Việt"]),
        ("de", "", "3 Kinder & Hunde", "DREI KINDER UND HUNDE"),
        ("de", "Ü", "1.200 oder 2,5 % von 3 €", "EINTAUSENDZWEIHUNDERT ODER ZWEI KOMMA FÜNF PROZENT VON DREI EURO"),
        ("de", "", "the café", None),
        ("de", "ẞ", "Maße", "MAẞE"),
        ("de", "", "Maße", "MASSE"),
        ("tr", "İÜ", "iyi %10", "İYİ YÜZDE ON"),
        ("tr", "", "iyi", None),
        ("zh", "百分之五十", "50%", "百分之五十"),
        ("ja", "三五", "3.5", None),
        ("ja", "七パーセント", "7%", "七パーセント"),
        ("haw", "", "gate 7", None),
    ],
)
def test_one_usual_reading_is_a_fix(encode, language, more, text, fixed):
    assert encode(text, language, more).fixed_text == fixed


@pytest.mark.parametrize(
    ("language", "more", "text", "first_choices"),
    [
        ("en", "", "IN 1999", ("NINETEEN NINETY NINE", "ONE THOUSAND NINE HUNDRED NINETY NINE")),
        ("en", "", "4821", ("FOUR EIGHT TWO ONE", "FORTY EIGHT TWENTY ONE")),
        ("en", "", "A $5 TICKET", ("FIVE DOLLAR", "FIVE DOLLARS")),
        ("de", "", "1 HUND", ("EINS", "EIN", "EINE")),
        ("de", "", "AM 3. MAI", ("DRITTEN", "DRITTE")),
        ("ru", CYRILLIC, "5", ("ПЯТЬ", "ПЯТИ", "ПЯТЬЮ")),
        ("cs", "Ě", "5", ("PĚT",)),
        (None, "二两个", "2个", ("二", "两")),
    ],
)
def test_several_readings_are_choices(encode, language, more, text, first_choices):
    result = encode(text, language, more)
    problem = result.problems[0]
    assert (problem.cause, problem.fix, result.fixed_text) == ("digit", None, None)
    assert problem.choices[: len(first_choices)] == first_choices
    assert all(choice in problem.message for choice in first_choices)
    assert result.as_json()["problems"][0]["choices"] == [*problem.choices]


def test_the_cause_of_a_folded_letter_is_its_accent(encode):
    assert [(p.source, p.cause, p.fix) for p in encode("CAFé", "en").problems] == [("é", "accent", "E")]


def test_the_user_overrules_the_language_of_the_model(write):
    letters = {token: id for id, token in enumerate(["<pad>", "<unk>", "|", *ascii_uppercase.lower()])}
    write(json.dumps({"tokenizer_class": "Wav2Vec2CTCTokenizer", "target_lang": "deu"}), "tokenizer_config.json")
    model = open_model(write(json.dumps({"deu": letters, "nld": letters}), "vocab.json").parent)
    assert Tokenizer(None, model).encode("gate 7").fixed_text == "gate sieben"
    assert Tokenizer(None, model, {"target-lang": "nld"}).encode("gate 7").fixed_text == "gate zeven"
    assert Tokenizer(None, model, language="en").encode("gate 7").fixed_text == "gate seven"


@pytest.mark.parametrize(
    ("flags", "fixes"),
    [([], {"é": None, "3": None}), (["--language", "en"], {"é": "E", "3": "THREE"})],
)
def test_a_corpus_is_explained_in_its_language(vocab, write, capsys, flags, fixes):
    corpus = write("THE CAFé\nLE CAFé\nHABE 3 KINDER\n", "corpus.txt")
    main(["coverage", str(corpus), "--scheme", "wav2vec2", "--vocab", str(vocab()), "--json", *flags])
    report = json.loads(capsys.readouterr().out)
    assert {unknown["source"]: unknown["fix"] for unknown in report["oov"]} == fixes
