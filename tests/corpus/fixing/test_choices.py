"""Doubts are reported by kind and settled once, and a user's rule can be limited to whole words."""

import pytest

from tests.common import sample
from toolkit import InputError, Tokenizer, fix_corpus
from toolkit.corpus.fixing.rules import Rule

ENGLISH = ["Mr. Brown left in 1999.", "It was 1984, or 1985.", "Ask Dr. Li in 1901."]


@pytest.fixture
def fixed(write, tmp_path):
    def fixed(lines, language="en", tokenizer=None, **options):
        corpus, output = write("\n".join(lines), "in"), tmp_path / "out"
        tokenizer = tokenizer or Tokenizer("wav2vec2", language=language)
        report = fix_corpus(corpus, output, tokenizer, layout="plain", **options)
        return output.read_text().split("\n"), [
            (each["kind"], each["lines"]) for each in report.as_json()["open_choices"]
        ]

    return fixed


def test_open_choices_are_listed_by_kind_with_the_commonest_first(fixed):
    output, kinds = fixed(ENGLISH)
    assert output == ["MR BROWN LEFT IN 1999", "IT WAS 1984 OR 1985", "ASK Dr. LI IN 1901"]
    assert kinds == [("year", 3), ("Mr.", 1), ("Dr.", 1)]


def test_a_kind_is_settled_for_the_whole_corpus(fixed):
    output, kinds = fixed(ENGLISH, choose={"year": "year", "mr.": "mister", "Dr.": "written"})
    assert output[0] == "MISTER BROWN LEFT IN NINETEEN NINETY NINE"
    assert (output[2], kinds) == ("ASK DR LI IN NINETEEN OH ONE", [])


def test_an_abbreviation_is_one_kind_however_it_is_spaced(fixed):
    lines = ["Obst, z. B. Birnen", "Z.B. hier"]
    assert fixed(lines, "de") == (["OBST z. B. BIRNEN", "Z.B. HIER"], [("z. B.", 2)])
    assert fixed(lines, "de", choose={"z. B.": "zum Beispiel"})[0] == ["OBST ZUM BEISPIEL BIRNEN", "ZUM BEISPIEL HIER"]


def test_apostrophes_that_the_vocab_lacks_are_a_choice(fixed, tokenizer):
    letters = tokenizer("wav2vec2", "<unk> | l e a u")
    assert fixed(["l’eau"], tokenizer=letters) == (["l’eau"], [("apostrophe", 1)])
    assert fixed(["l’eau"], tokenizer=letters, choose={"apostrophe": "apart"})[0] == ["l eau"]


@pytest.mark.parametrize(
    ("choose", "said"),
    [
        ({"yaer": "year"}, "year"),
        ({"year": "yaer"}, "cardinal"),
        ({"z.B": "x"}, "last dot"),
        ({"Dr.": "..."}, "spoken words"),
    ],
)
def test_a_mistyped_choice_is_refused(fixed, choose, said):
    with pytest.raises(InputError, match=said):
        fixed(ENGLISH, choose=choose)


def test_a_rule_can_be_limited_to_whole_words(fixed):
    lines = ["UM THE DRUM UM", "IT'S S", "说UM吧"]
    assert fixed(lines, replace_words={"UM": "", "S": "ES"})[0] == ["THE DRUM", "IT'S ES", "说吧"]
    assert fixed(lines[:1], replace={"UM": ""})[0] == ["THE DR"]


def test_a_part_of_a_number_is_no_whole_word():
    assert Rule("5", "V", True).applied("5, 5.000, 3,5, 5:30, 1/5 and 5.") == "V, 5.000, 3,5, 5:30, 1/5 and V."


def test_the_command_prints_a_flag_that_settles_each_kind(cli, write, tmp_path):
    command = ["fix", write(ENGLISH[0], "in"), tmp_path / "out", "--scheme", "wav2vec2", "--jobs", "1"]
    assert "--choose year=year    1999 → NINETEEN NINETY NINE" in cli(*command).out
    assert cli(*command, "--choose", "year=year", "--replace-word", "Brown=Green", "--strict").status == 0
    assert (tmp_path / "out").read_text() == "MR GREEN LEFT IN NINETEEN NINETY NINE"


@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe"])
def test_a_line_that_is_mended_in_part_has_no_half_changed_word(fixed, scheme):
    assert fixed(["The Café – shut"], tokenizer=sample(scheme), only=["case", "punctuation"])[0][0] in (
        "THE CAFÉ SHUT",
        "THE Café SHUT",
    )


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("In week 1 200 cases were found", "number"),
        ("They paid $2 or $3 billion", "price"),
        ("We are at 221B Baker Street", "name"),
    ],
)
def test_numbers_that_belong_with_their_neighbours_stay_open(fixed, line, kind):
    assert fixed([line])[1] == [(kind, 1)]


def test_a_decade_takes_its_apostrophe_with_it(fixed):
    assert fixed(["In the '90s"], choose={"decade": "decade"})[0] == ["IN THE NINETIES"]


def test_the_language_is_asked_for(cli, write, tmp_path):
    command = ["fix", write("Ich habe 3 Kinder.", "in"), tmp_path / "out", "--scheme", "wav2vec2", "--jobs", "1"]
    assert "--language CODE" in cli(*command).out
    assert cli(*command, "--language", "de", "--strict").status == 0
