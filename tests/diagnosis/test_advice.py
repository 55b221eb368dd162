import pytest

from tests.common import SAMPLES, sample
from toolkit import check, measure_coverage, open_model
from toolkit.messages import message
from toolkit.pipeline.parts.advisor import Advice, Advisor
from toolkit.schemes.sherpa.text2token import CjkChar, FullPinyin

CTC = "<pad> <unk> | "


def advise(monkeypatch, scheme, **methods):
    """Gives the scheme an Advisor with these methods."""
    part, own = scheme.part, type("Own", (Advisor,), methods)
    monkeypatch.setattr(scheme, "part", lambda self, kind: own(self) if kind is Advisor else part(self, kind))


def causes(result):
    return [(problem.source, problem.cause, problem.fix) for problem in result.problems]


@pytest.mark.parametrize(
    ("cause", "keep_fix", "fix", "said"),
    [
        ("han-variant", True, "开关", "“開關” needs a flag. Write “开关”."),
        ("han-variant", False, None, "“開關” needs a flag."),
        ("model-mismatch", True, None, "“開關” needs a flag."),
    ],
)
def test_a_schemes_advice_overrules_in_a_line_and_in_a_corpus(
    monkeypatch, tokenizer, write, cause, keep_fix, fix, said
):
    def explain(self, loss):
        return Advice(cause, message("test", "{text!q} needs a flag.", text=loss.source), keep_fix)

    advise(monkeypatch, CjkChar, explain=explain)
    subject = tokenizer("cjkchar", f"打 开 关 {cause}{keep_fix}")  # coverage remembers its answers for the same files
    result = subject.encode("打開關")
    assert [(problem.cause, problem.fix, problem.message) for problem in result.problems] == [(cause, fix, said)]
    unknowns = measure_coverage(write("打開關\n", "corpus"), [subject]).as_json()[0]["oov"]
    assert {(row["cause"], row["fix"] is None) for row in unknowns} == {(cause, fix is None)}


def test_a_note_on_a_reading_says_how_to_force_another(monkeypatch):
    advise(monkeypatch, FullPinyin, forced_reading=lambda self, source, tokens: f"Change {source} {tokens[0].text}.")
    (note,) = sample("fpinyin").encode("行").notes
    assert note.message.endswith(". Change 行 xíng.")


def test_a_line_that_is_too_long_keeps_its_other_problems(monkeypatch, tokenizer):
    assemble = CjkChar.assemble

    def limited(self, text, tokens):
        run = assemble(self, text, tokens)
        return run.too_long("The limit is 2.", start=2) if len(tokens) > 2 else run

    monkeypatch.setattr(CjkChar, "assemble", limited)
    result = tokenizer("cjkchar", "打 开").encode("打开打開")
    assert causes(result) == [("開", "han-variant", "开"), ("打開", "too-long", None)]
    assert (result.outcome, result.fixed_text) == ("error", None)


@pytest.mark.parametrize("phrase", ["좋은 아침", "नमस्ते दुनिया", "كَتَبَ وَلَد", "東京 の タワー"])
def test_a_phrase_in_a_foreign_script_is_one_problem(tokenizer, phrase):
    result = tokenizer("wav2vec2", CTC + "a b").encode(f"ab {phrase} ba")
    assert causes(result) == [(phrase, "script", None)]
    assert "romanized" in result.problems[0].message


@pytest.mark.parametrize("tokens", ["▁ƊĢĥ ▁ƊĢŔ ▁A", "Ġthe Ġa b"])
def test_a_vocab_of_bytes_that_are_written_as_letters_lacks_no_script(tokenizer, tokens):
    assert causes(tokenizer("cjkchar", tokens).encode("東")) == [("東", "byte-fallback", None)]


def test_a_byte_that_a_byte_level_vocab_lacks_is_named(tokenizer):
    subject = tokenizer("bbpe", "<unk> ▁ ▁ƊĢĥ ģ ť", bpe_model=SAMPLES / "bpe.model")
    (problem,) = subject.encode("タ").problems
    assert problem.cause == "absent"
    assert "has a byte that was not in the text" in problem.message


def test_a_vocab_that_is_mostly_in_another_script_wants_no_romanized_text(tokenizer):
    (problem,) = tokenizer("cjkchar", "你 好 吗 A").encode("да").problems
    assert problem.cause == "script"
    assert "romanized" not in problem.message


@pytest.mark.parametrize(
    ("tokens", "text", "cause", "fixed", "says"),
    [
        ("ș ţ i", "şiț", "lookalike", "șiţ", "CEDILLA"),
        ("ک ی", "كي", "lookalike", "کی", "Write “کی”"),
        ("d ʒ a", "ʤa", "unicode-form", "dʒa", "Write “dʒa”"),
        ("ك ت", "كَت", "accent", None, "remove them"),
        ("g y o", "győ", "absent", None, "nearest spelling is “o”"),
        ("д а", "даж", "absent", None, "as a last resort"),
        ("a", "a😀", "absent", None, "as it is spoken"),
        ("a", "a\ufffd", "absent", None, "wrong encoding"),
    ],
)
def test_letters_of_other_languages(tokenizer, tokens, text, cause, fixed, says):
    result = tokenizer("wav2vec2", CTC + tokens).encode(text)
    assert (result.problems[0].cause, result.fixed_text) == (cause, fixed)
    assert says in result.problems[0].message


@pytest.mark.parametrize("text", ["a b", "a , b", "a + b"])
def test_spaces_between_words_are_never_deleted(tokenizer, text):
    result = tokenizer("wav2vec2", "<pad> <unk> a b , +").encode(text)
    assert {(problem.cause, problem.fix) for problem in result.problems} == {("space", None)}
    assert "|" in result.problems[0].message


def test_the_toolkits_own_change_of_case_is_named(tokenizer):
    (problem,) = tokenizer("firered", "<unk> g o").encode("g").problems
    assert (problem.cause, problem.fix) == ("case", None)
    assert "upper" in problem.message


def test_sentencepieces_normalization_is_named(tokenizer):
    (problem,) = tokenizer("bpe", "▁ ▁A ，", bpe_model=SAMPLES / "bpe.model").encode("A，").problems
    assert "NFKC normalization first changes it into “,”" in problem.message


@pytest.mark.parametrize(
    ("vocab", "size", "code", "says"),
    [
        ("a 0\nb 1\na 2\n", None, "duplicate-token", "rename the first to <unused0>"),
        ("a 0\nb 1\nc 2\nd 3\ne 4\nb 1\n", None, "duplicate-token", "Remove this line"),
        ("a 0\nb 1\nc 2\nd 3\n", 2, "size-mismatch", "needs 2 more rows"),
    ],
)
def test_findings_give_the_remedy(write, vocab, size, code, says):
    findings = check(open_model(vocab=write(vocab)), model_size=size).findings
    assert says in next(finding.message for finding in findings if finding.code == code)
