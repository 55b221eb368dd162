"""Text that has ids, but that a voice says wrongly."""

import pytest

from tests.common import sample
from toolkit import Tokenizer, fix_corpus
from toolkit.reports.grid import level_of
from toolkit.reports.grid_html import draw_grid


def only(tokenizer, text):
    (found,) = tokenizer.encode(text).misreadings
    return found


@pytest.mark.parametrize("name", ["piper", "kokoro"])
@pytest.mark.parametrize(
    ("text", "source", "reads_as", "fix", "choice"),
    [
        ("That will be $7.", "$7", "dollar seven", "seven dollars", None),
        ("Wait 2-3 days.", "2-3", "two dash three", None, "two to three"),
        ("It is due 25/12/2019.", "25/12/2019", None, "the twenty fifth of December twenty nineteen", None),
        ("They met Louis XIV there.", "XIV", "roman fourteen", None, "the fourteenth"),
        ("This is *very* good.", "*very*", "asterisk very asterisk", "very", None),
        ("Ask for Prof. Lane today.", "Prof.", None, "Professor", None),
        ("Your code is 4071.", "4071", "four thousand seventy one", None, "four zero seven one"),
        ("It is $9/week now.", "$9/week", "dollar nine slash week", None, "nine dollars per week"),
        ("For ages 8–12 only.", "8–12", "eight twelve", None, "eight to twelve"),
        ("Say спасибо now.", "спасибо", None, None, None),
        ("Say 雨 now.", "雨", "Chinese letter", None, None),
    ],
)
def test_what_is_said_and_what_to_write(name, text, source, reads_as, fix, choice):
    found = only(sample(name), text)
    assert (found.source, text[slice(*found.span)], found.fix) == (source, source, fix)
    assert found.reads_as == reads_as or reads_as is None
    assert choice in found.choices if choice else not found.choices
    for form in filter(None, [found.fix, *found.choices]):
        assert sample(name).encode(text.replace(source, form)).misreadings == []


@pytest.mark.parametrize("name", ["piper", "kokoro", "g2p-en"])
@pytest.mark.parametrize(
    "text", ["We sold 12 boats on the 3rd day.", "The FBI and I agree.", "Ask a rep.", "I like it. We ate a fig."]
)
def test_what_is_read_well_gets_no_remark(name, text):
    result = sample(name).encode(text)
    assert (result.misreadings, level_of(result)) == ([], "good")


def test_each_front_end_is_judged_by_its_own_sounds():
    assert only(sample("g2p-en"), "I saw Dr. Lane").reads_as == "Drive"
    assert only(sample("g2p-en"), "Take 20% off").fix == "twenty percent"
    assert sample("piper").encode("Take 20% off").misreadings == []
    coqui = Tokenizer("coqui", settings={"text-cleaner": "english_cleaners", "language": "en"})
    assert only(coqui, "it weighs 3 kg").reads_as == "three kg"


def test_after_a_name_an_abbreviation_is_a_road():
    assert only(sample("piper"), "Turn onto Elm St. and stop.").fix == "Street"
    assert only(sample("piper"), "We live on Elm St.").fix == "Street."


@pytest.mark.parametrize(
    ("text", "source", "said"),
    [
        ("Wir essen z. B. Brot.", "z. B.", "end of a sentence"),
        ("Wir sind am Hbf und warten.", "Hbf", "letter by letter"),
        ("Er sagt Привет und geht.", "Привет", "another language"),
        ("Er sagt 雨 und geht.", "雨", "only names its script"),
    ],
)
def test_in_another_language_no_words_are_claimed(text, source, said):
    found = only(Tokenizer("piper", settings={"voice": "de"}), text)
    assert (found.source, found.reads_as, found.fix, said in found.message) == (source, None, None, True)


def test_a_scheme_that_reads_nothing_aloud_makes_no_claim():
    assert "misreadings" not in sample("bpe").encode("$5").as_json()
    assert Tokenizer("piper", settings={"phonemes": True}).encode("ə").misreadings is None


def test_a_misread_row_is_not_green_and_shows_its_words(cli):
    result = sample("piper").encode("Pay $7.")
    assert (result.outcome, level_of(result)) == ("ok", "warn")
    assert ">dollar seven</q>" in draw_grid([result], ["Piper"])
    assert cli("encode", "--scheme", "piper", "--strict", "Pay $7.").status == 1


PROMPTS = "Pay **$7**.\nGood day, you!\nWait 2-3 days.\nBring pens, ink, and a 1970s hat.\nWait 4-5 days.\n"


def test_coverage_groups_misreadings_by_kind(cli, write):
    done = cli("coverage", write(PROMPTS, "p.txt"), "--scheme", "piper", "--layout", "plain", "--strict", "--json")
    (report,) = done.json
    assert (done.status, report["lines_affected"], report["lines_misread"]) == (1, 0, 4)
    first = report["misreadings"][0]
    assert (first["kind"], first["count"], [each["line"] for each in first["examples"]]) == ("range", 2, [3, 5])


def test_fix_writes_sure_and_chosen_forms_and_nothing_else(cli, write, tmp_path):
    flags = ["--scheme", "piper", "--layout", "plain", "--strict", "--json"]
    sure = PROMPTS.replace("**$7**", "seven dollars").replace("1970s", "nineteen seventies")
    done = cli("fix", write(PROMPTS, "p.txt"), once := tmp_path / "once.txt", *flags)
    assert (done.status, once.read_text()) == (1, sure)
    assert [(each["kind"], each["lines"]) for each in done.json[0]["open_choices"]] == [("range", 2)]
    done = cli("fix", once, twice := tmp_path / "twice.txt", "--choose", "range=to", *flags)
    assert (done.status, twice.read_text()) == (0, sure.replace("2-3", "two to three").replace("4-5", "four to five"))


def test_a_recognizers_corpus_has_the_same_choices():
    (problem,) = Tokenizer("wav2vec2", language="en").encode("ASK Dr. LANE").problems
    assert "DOCTOR" in problem.choices


@pytest.mark.parametrize(
    "text",
    [
        "It is ~~not~~ safe.",
        "# of items",
        "Dial *67* first.",
        "Pay A$40.",
        "I ate a fig. 3 were left.",
        "She read Gen. 1 aloud.",
        "I said no. 5 people left.",
        "We have 5m users.",
        "Now 10 - 4 is 6.",
        "We are open 24/7 near the 9/11 museum.",
    ],
)
def test_what_may_mean_something_else_is_not_rewritten(text):
    choose = {"numbered": "cardinal", "measure": "cardinal", "range": "to", "fraction": "fraction"}
    assert fix_corpus([text], tokenizer=sample("piper"), choose=choose).mended == [text]


def test_a_unit_takes_its_dot_along_and_leaves_a_fraction_whole():
    assert only(sample("piper"), "It is 15 kg. and grey.").source == "15 kg."
    assert "one and a half" in sample("piper").encode("Add 1 1/2 tsp now.").misreadings[0].choices


def test_a_weak_and_is_the_same_reading():
    assert Tokenizer("piper", settings={"voice": "en"}).encode("It began in 2021.").misreadings == []
