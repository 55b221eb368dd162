"""A number is mended only where its context leaves one reading."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.common import sample
from toolkit import Tokenizer
from toolkit.diagnosis.fixes.line_facts import LineFacts, is_spoken_in
from toolkit.diagnosis.fixes.number_readings import KINDS, Readings, styles
from toolkit.diagnosis.fixes.numbers import words as number_words
from toolkit.diagnosis.fixes.numbers.judging import numerals_in
from toolkit.diagnosis.line.problems import Examiner, apply_fixes, mend_line
from toolkit.languages import language_tag


@pytest.mark.parametrize(
    ("tag", "line", "usual"),
    [
        ("en", "I have 3 cats", "three"),
        ("en", "He sold 125 boats", "one hundred twenty five"),
        ("en-GB", "He sold 125 boats", "one hundred and twenty five"),
        ("en-IN", "1,00,000 people", "one lakh"),
        ("en", "It costs $5.", "five dollars"),
        ("de-CH", "1'200 Leute", "eintausendzweihundert"),
        ("fr", "100 000 euros", "cent mille"),
        ("hi", "३ बिल्लियाँ", "तीन"),
    ],
)
def test_a_plain_count_is_sure(tag, line, usual):
    assert [Readings(numeral).usual for numeral in numerals_in(line, tag)] == [usual]


@pytest.mark.parametrize(
    ("tag", "line", "text", "kind", "likeliest"),
    [
        ("en", "on Jan. 5 we left", "Jan. 5", "date", "January fifth"),
        ("en", "on 4 July", "4 July", "day-first", "the fourth of July"),
        ("en", "on 3/4/2025", "3/4/2025", "numeric-date", "March fourth twenty twenty five"),
        ("en", "Call 911 now", "911", "code", "nine one one"),
        ("en", "room No. 7", "No. 7", "numbered", "number seven"),
        ("en", "a $5 bill", "$5", "price-before-noun", "five dollar"),
        ("en", "for $12.50", "$12.50", "price-with-cents", "twelve dollars and fifty cents"),
        ("en", "it weighs 5 kg.", "5 kg", "measure", "five kilograms"),
        ("en", "5' tall", "5'", "feet", "five feet"),
        ("en", "at 5pm", "5pm", "time", "five p m"),
        ("en", "at 3:05", "3:05", "time", "three oh five"),
        ("en", "4-6 hours", "4-6", "range", "four to six"),
        ("en", "2½ cups", "2½", "fraction", "two and a half"),
        ("en", "the 1990s", "1990s", "decade", "nineteen nineties"),
        ("en", "COVID-19 cases", "COVID-19", "name", "COVID nineteen"),
        ("de", "am 3. Mai", "3.", "ordinal-after-am", "dritten"),
        ("de", "das 3. Kind", "3.", "ordinal-after-das", "dritte"),
        ("de", "90 g Mehl", "90 g", "measure", "neunzig Gramm"),
        ("de", "2 Mrd. GBP", "2 Mrd.", "number", "zwei Milliarden"),
        ("de", "€16 Milliönchen", "€16", "price", "sechzehn Euro"),
        ("hi", "1947 में", "1947", "year", "उन्नीस सौ सैंतालीस"),
        ("lt", "100000 žmonių", "100000", "inflected", "šimtas tūkstančių"),
    ],
)
def test_a_doubt_has_a_kind_and_forms(tag, line, text, kind, likeliest):
    [found] = map(Readings, numerals_in(line, tag))
    assert (found.numeral.text, found.kind, found.usual, [*found.forms.values()][:1]) == (text, kind, None, [likeliest])


def test_the_region_decides_the_separators():
    assert [language_tag(name) for name in ("es_mx", "de-DE", "en-gb-x-rp")] == ["es-MX", "de", "en-GB"]
    assert [(n.kind, n.is_sure) for n in numerals_in("mide 3.125 metros", "es-MX")] == [("decimal", False)]


@pytest.mark.parametrize("tag", ["en", "de", "fr", "lt", "pl", "ru", "hi", "tr"])
def test_different_numbers_have_different_words(tag):
    numbers = {head * 10**power + tail for head in (1, 2, 11) for power in range(10) for tail in (0, 1, 100)}
    assert len({number_words.cardinal(number, tag) for number in numbers}) == len(numbers)


@pytest.mark.parametrize(
    "line",
    [
        "Saya punya 3 buku The Lord of the Rings",
        "THE LORD OF THE RINGS TIENE 3 PARTES",
        "The Lord of the Rings hat 3 Teile",
        "I have 3 cats and one is 小白",
        "Erdoğan hat 3 Kinder",
        "Paul hat 3 Kinder in Berlin",
    ],
)
def test_a_title_or_a_name_does_not_give_the_language_of_numbers(line):
    guessed = LineFacts.of(line).language
    assert not (guessed and is_spoken_in(line, guessed))


def test_a_count_is_mended_with_no_language():
    assert sample("wav2vec2").encode("I have 3 cats").fixed_text == "I HAVE THREE CATS"


WORDS = st.sampled_from(
    "3 5 21 125 911 1999 1,200 3.5 3rd 50% $5 5' 4-6 3:30 1/2 0 May the a of am cats kg million No p.m. % $ &".split()  # noqa: SIM905
)
GAPS = st.sampled_from([" ", " ", " ", " ", ", ", ". ", "-", " (", "! ", " – "])
LINES = st.lists(st.tuples(WORDS, GAPS).map("".join), min_size=1, max_size=5).map("".join).map(str.strip)


@pytest.mark.parametrize("language", ["en", "de", None])
@given(line=LINES)
def test_mending_again_never_turns_a_doubt_into_a_fix(language, line):
    scheme = Tokenizer("wav2vec2", language=language).scheme

    def mended(text):
        return apply_fixes(text, mend_line(Examiner(scheme), scheme.run(text))[0])[0]

    once = mended(line)
    assert [*filter(str.isdigit, mended(once))] == [*filter(str.isdigit, once)]


@pytest.mark.parametrize("tag", ["en", "de", "fr", "tr", "hi", "ru", "zh"])
@given(line=LINES | st.text("0159 .,:/-'$%#½²٣skthMay", max_size=12))
def test_every_numeral_has_a_known_kind_and_known_styles(tag, line):
    for found in map(Readings, numerals_in(line, tag)):
        assert found.kind in KINDS
        assert styles(tag).issuperset(found.forms)
