import pytest

from tests.common import SAMPLES
from toolkit import check, open_model
from toolkit.diagnosis.vocab.makeup import makeup, search
from toolkit.schemes import SCHEMES

MODEL = SAMPLES / "bpe.model"


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("\ufeff<unk> 0\n", "bom", 1),
        ("<unk> 0\na 1\r\n", "crlf", 2),
        ("<unk> 0\n\na 1\n", "blank-line", 2),
        ("<unk> 0\na 1 \n", "stray-space", 2),
        ("<unk> 0\na 1\na 2\n", "duplicate-token", 3),
        ("<unk> 0\na 1\nb 1\n", "shared-id", 3),
        ("<unk> 0\na 1\nb 3\n", "id-gap", 3),
        ("a 0\n", "no-unk", None),
        ("<unk> 0\na\u200b 1\n", "invisible-token", 2),
        ("<unk> 0\n<0x00> 1\n", "incomplete-bytes", None),
        ("<unk>\na", "no-final-newline", 2),
    ],
)
def test_each_fault_is_the_only_finding(write, text, code, line):
    assert [(finding.code, finding.line) for finding in check(open_model(vocab=write(text))).findings] == [(code, line)]


def test_a_file_that_is_not_utf8(write):
    report = check(open_model(vocab=write("<unk> 0\n你 1\n".encode("gb18030")), encoding="gb18030"))
    assert (report.findings[0].code, report.loads["sherpa-python"][:2]) == ("not-utf8", ("fails", 2))


@pytest.mark.parametrize(("kept", "severities"), [(1_000, []), (998, ["warning"]), (800, ["error"])])
def test_the_share_of_missing_pieces_decides_the_severity(write, kept, severities):
    lines = (SAMPLES / "bpe-tokens.txt").read_bytes().splitlines(keepends=True)
    findings = check(open_model(vocab=write(b"".join(lines[:kept])), bpe_model=MODEL)).findings
    assert [finding.severity for finding in findings if finding.code == "model-mismatch"] == severities


def test_a_lexicon_that_uses_other_tokens(write):
    (finding,) = check(open_model(vocab=write("<unk> 0\na 1\n"), lexicon=write("A a\nB b\n", "lexicon"))).findings
    assert finding.code == "lexicon-mismatch"
    assert "“B”, on line 2" in finding.message


@pytest.mark.parametrize(("size", "codes"), [(2, []), (3, []), (4, ["size-mismatch"])])
def test_disambiguation_symbols_need_not_be_outputs(write, size, codes):
    assert [finding.code for finding in check(open_model(vocab=write("<unk> 0\na 1\n#0 2\n")), size).findings] == codes


# Only a config tells these from a scheme that spells the same entries.
SIMPLER = {"funasr": "paraformer", "nemo": "bpe", "sensevoice": "bpe", "tts-phrase": "tts-lexicon"}


@pytest.mark.parametrize("name", SCHEMES)
def test_a_scheme_leads_on_its_own_samples(name):
    files = open_model(**{role: SAMPLES / file for role, file in SCHEMES[name].samples.items()})
    ranking = check(files).schemes
    assert name in ranking
    assert ranking[0] == SIMPLER.get(name, next(n for n in SCHEMES if SCHEMES[n].samples == SCHEMES[name].samples))


def test_one_more_token_does_not_outrank_the_simpler_scheme():
    ranking = check(open_model(vocab=SAMPLES / "mixed-tokens.txt")).schemes
    assert next(name for name in ranking if "bpe" not in name) == "cjkchar"


def test_makeup_and_search(write):
    vocab = open_model(vocab=write("<unk> 0\n你 1\n你好 2\n▁AB 3\n1 4\n好 5\n")).files.vocab
    assert makeup(vocab)[0] == ("Han characters", 2)
    assert [[*search(vocab, query)] for query in ("好", "U+4F60", "1", "ab", "z")] == [[5, 2], [1, 2], [1, 4], [3], []]


def test_the_many_gaps_of_a_json_vocab_are_one_remark(write):
    report = check(open_model(vocab=write('{"a": 0, "b": 2, "c": 4, "d": 6, "e": 9}', "vocab.json")))
    gaps = [finding for finding in report.findings if finding.code == "id-gap"]
    assert [(gap.severity, gap.message.parameters["count"]) for gap in gaps] == [("info", 4)]


def test_a_duplicate_gets_one_remedy_and_no_verdict_from_a_voice_that_reads_only_its_config(write):
    report = check(open_model(vocab=write("a 0\nb 1\na 2\n")))
    assert "<unused0>" in report.loads["sherpa-python"].reason
    assert "<unused0>" in next(each.message for each in report.findings if each.code == "duplicate-token")
    assert {"piper", "kokoro-onnx"}.isdisjoint(report.loads)
