"""A user's own function as a scheme."""

import json
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.common import ROOT
from toolkit import InputError, Tokenizer, fix_corpus, measure_coverage, open_model
from toolkit.files.vocab.byte_letters import ALPHABET

VOCAB = "<unk> [SPACE] a b c <s> </s> , K AE T ▁a bc 北京 大学"
MINE = 'def tokenize(text):\n    return ["[SPACE]" if c == " " else c for c in text if c != "#"]\n'


def letters(text):
    return ["[SPACE]" if char == " " else char for char in text if char not in "#ç-"]


def spans(result):
    return [(token.text, token.span and result.text[slice(*token.span)]) for token in result.tokens]


@pytest.fixture
def own(write):
    """The flags for a file with this code."""
    vocab = write("".join(f"{token} {id}\n" for id, token in enumerate(VOCAB.split())))
    return lambda code=MINE: ("--scheme", f"{write(code, 'mine.py')}:tokenize", "--vocab", vocab)


def test_a_token_that_is_in_the_text_has_its_own_span_and_any_other_has_its_word(tokenizer):
    def phones(text):
        words = {"cat": ["K", "AE", "T"], "cat,": ["K", "AE", "T", ","], "abc": ["▁a", "bc"]}
        return ["<s>", *(token for word in text.lower().split() for token in words.get(word, [word])), "</s>"]

    result = tokenizer(phones, VOCAB).encode("Abc  cat,")
    inner = [("▁a", "A"), ("bc", "bc"), ("K", "cat,"), ("AE", "cat,"), ("T", "t"), (",", ",")]
    assert spans(result) == [("<s>", None), *inner, ("</s>", None)]
    assert result.ids == [5, 11, 12, 8, 9, 10, 7, 6]


def test_tokens_that_depend_on_their_neighbours_are_those_of_the_whole_line(tokenizer):
    result = tokenizer(lambda text: [text[at : at + 2] for at in range(0, len(text), 2)], VOCAB).encode("北京大学")
    assert (spans(result), result.outcome) == ([("北京", "北京"), ("大学", "大学")], "ok")


def test_words_that_share_a_token_are_not_lost(tokenizer):
    assert tokenizer(lambda text: text.replace("b c", "K").split(), VOCAB).encode("a b c a").outcome == "ok"


@pytest.mark.parametrize(
    ("function", "text", "lost"),
    [
        (letters, "ab # c", ["#"]),
        (letters, "#", ["#"]),
        (letters, "aça", ["ç"]),
        (letters, "a-b c", ["-"]),
        (letters, "a# c", ["#"]),
        (lambda text: [char for char in text if char in "abc"], "ab xy c", ["xy"]),
        (lambda text: text.split()[:2], "a b c", ["c"]),
    ],
)
def test_text_that_gives_no_token_is_reported(tokenizer, function, text, lost):
    result = tokenizer(function, VOCAB).encode(text)
    assert (result.outcome, [problem.source for problem in result.problems]) == ("skipped", lost)


def test_punctuation_that_is_taken_from_the_edge_of_a_word_is_a_note(tokenizer):
    result = tokenizer(letters, VOCAB).encode("ab- c")
    assert (result.outcome, [(note.kind, note.source) for note in result.notes]) == ("ok", [("removed", "-")])
    assert result.detokenized == "ab c"


@given(st.text("abcB #ç-北é\t", max_size=12))
def test_the_tokens_are_the_functions_own_and_their_spans_lie_in_the_line(text):
    for function in (letters, str.split, lambda line: [line[at : at + 3] for at in range(0, len(line), 3)][::-1]):
        result = Tokenizer(function, open_model(vocab=ROOT / "vocab/bpe.model")).encode(text)
        assert [token.text for token in result.tokens] == function(text)
        assert all(0 <= token.span[0] <= token.span[1] <= len(text) for token in result.tokens if token.span)


@pytest.mark.parametrize(("said", "ids"), [("unk", [2, 0]), ("skipped", [2]), ("dropped", None), ("error", None)])
def test_on_unknown_says_what_the_code_does(tokenizer, said, ids):
    result = tokenizer(letters, VOCAB, {"on-unknown": said}).encode("aB")
    assert (result.outcome, result.ids, result.fixed_text, result.caveats) == (said, ids, "ab", [])


def test_until_it_is_said_an_unknown_token_is_an_error_that_names_the_setting(tokenizer):
    result = tokenizer(letters, VOCAB).encode("az")
    assert (result.outcome, result.ids) == ("error", None)
    assert "on-unknown" in result.caveats[0]
    assert "not known what your code does" in result.verdict


def test_an_unknown_token_that_the_function_gives_itself_is_a_loss(tokenizer):
    result = tokenizer(lambda text: [char if char in "abc" else "<unk>" for char in text], VOCAB).encode("aBc")
    assert (result.outcome, result.ids, result.fixed_text) == ("unk", [2, 0, 4], "abc")
    assert tokenizer(lambda text: ["UNK"], "UNK a").encode("junk").outcome == "unk"


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda text: [{"a": "a"}[word] for word in text.split()], "KeyError: 'b'"),
        (lambda text: sys.exit("no tone"), "SystemExit: no tone"),
        (lambda text: (1 / 0 for _ in text), "ZeroDivisionError"),
    ],
)
def test_a_function_that_fails_gives_the_outcome_error(tokenizer, function, said):
    result = tokenizer(function, VOCAB).encode("a b")
    assert (result.outcome, result.ids) == ("error", None)
    assert said in result.verdict
    assert tokenizer(function, VOCAB).encode("").text == ""


def test_what_a_function_prints_stays_out_of_the_json(own):
    code = "import os\nprint('loading')\ndef tokenize(text):\n    print('x')\n    os.write(1, b'y')\n    return [*text]"
    command = [sys.executable, "-m", "toolkit", "encode", "--json", *own(code), "ab"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["ids"] == [2, 3]
    assert "loading" in done.stderr


@pytest.mark.parametrize(
    ("code", "said"),
    [("def tokenize(:", "SyntaxError"), ("raise SystemExit(3)", "SystemExit: 3"), ("tokenize = 1", "no function")],
)
def test_a_file_that_gives_no_function_is_refused(cli, own, code, said):
    done = cli("encode", *own(code), "a")
    assert (done.status, said in done.err) == (2, True)


def test_a_function_is_found_in_a_module_and_may_import_its_neighbours(cli, own, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    write(MINE, "own_neighbour.py")
    flags = own("from own_neighbour import tokenize")
    results = cli("encode", "--json", *flags, "--scheme=own_neighbour:tokenize", "--scheme=cjkchar", "a").json
    assert [result["ids"] for result in results] == [[2]] * 3


def test_the_corpus_commands_take_a_function(cli, own, write, tmp_path):
    corpus, flags = write("ab c\naB c\nad\n", "corpus.txt"), own()
    (report,) = cli("coverage", corpus, *flags, "--json").json
    assert (report["lines"], report["lines_affected"]) == (3, 2)
    cli("fix", corpus, tmp_path / "fixed.txt", *flags)
    assert (tmp_path / "fixed.txt").read_text().splitlines()[:2] == ["ab c", "ab c"]
    assert cli("extend", corpus, tmp_path / "new", *flags, "--json").json[0]["added"] == ["d"]


def test_no_output_replaces_the_functions_file(cli, own, write, tmp_path):
    assert cli("fix", write("aB\n", "corpus.txt"), tmp_path / "mine.py", *own()).status == 2
    assert (tmp_path / "mine.py").read_text() == MINE


def test_two_lambdas_stay_apart(tokenizer, write):
    both = [tokenizer(lambda text: [*text], VOCAB), tokenizer(lambda text: [*text.lower()], VOCAB)]
    reports = measure_coverage(write("aB\n", "corpus.txt"), both).as_json()
    assert [report["lines_affected"] for report in reports] == [1, 0]
    assert reports[0]["scheme"] != reports[1]["scheme"]


@pytest.mark.slow
def test_a_lambda_goes_to_another_process_and_one_that_cannot_is_refused(tokenizer, write, tmp_path):
    corpus, lock = write("aB\nab\n", "corpus.txt"), threading.Lock()
    tied = tokenizer(lambda text: lock and [*text], VOCAB)
    with ThreadPoolExecutor(2) as threads:
        assert measure_coverage(corpus, [tied], executor=threads).as_json()[0]["lines_affected"] == 1
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        fix_corpus(corpus, tmp_path / "out.txt", tokenizer(lambda text: [*text], VOCAB), executor=processes)
        assert (tmp_path / "out.txt").read_text() == "ab\nab\n"
        with pytest.raises(InputError, match="cannot be sent to another process"):
            measure_coverage(corpus, [tied], executor=processes)


def test_a_step_that_is_not_covered_is_told_how_to_bring_a_function(cli, write, tmp_path):
    write("token_type: phn\ng2p: pyopenjtalk\ntoken_list: [<blank>, <unk>, a]\n", "config.yaml")
    assert "--scheme FILE.py:FUNCTION" in cli("encode", "--model", tmp_path, "a").err


def test_a_toolkit_that_is_not_covered_is_told_how_to_bring_a_function(cli, own, write, tmp_path):
    flags = own()
    write('{"symbols": ["a"], "num_tones": 3}', "config.json")
    assert "--scheme FILE.py:FUNCTION" in cli("encode", "--model", tmp_path, "a").err
    assert cli("encode", "--model", tmp_path, *flags[:2], "--json", "a").json[0]["ids"] == [2]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def tokenize(text, language): return []", "missing a required argument: 'language'"),
        ("def tokenize(text): return [1, 2]", "returned [1, 2]"),
        ("def tokenize(text): return text", "list of token strings"),
        ("def tokenize(text): pass", "returned None"),
    ],
)
def test_a_function_of_the_wrong_shape_is_bad_input(cli, own, write, tmp_path, code, said):
    corpus, new = write("ab c\n", "corpus.txt"), tmp_path / "new"
    for command in (("encode", "ab"), ("coverage", corpus), ("fix", corpus, new), ("extend", corpus, new)):
        done = cli(*command, *own(code))
        assert (done.status, said in done.err, new.exists()) == (2, True, False)


def test_each_corpus_report_shows_what_a_function_raises(cli, own, write, tmp_path):
    flags = own("def tokenize(text):\n    if 'z' in text: raise ValueError('no <z>')\n    return text.split()")
    corpus, page = write("a b\na z\n", "corpus.txt"), tmp_path / "report.html"
    for command in (
        ("coverage", corpus, "--report", page),
        ("fix", corpus, tmp_path / "out.txt", "--rejects", tmp_path / "rejects.txt"),
        ("extend", corpus, tmp_path / "new"),
    ):
        said = cli(*command, *flags).out
        assert "Line 2 gets no tokens. The function raised ValueError: no <z>." in said
        assert "deleted" not in said and "needs no change" not in said
    assert "ValueError: no &lt;z&gt;" in page.read_text()
    (report,) = cli("coverage", corpus, *flags, "--json").json
    assert ([row["cause"] for row in report["deleted"]], report["refusals"][0]["line"]) == (["exception"], 2)


def test_a_mark_that_is_dropped_inside_a_word_is_mended(tokenizer):
    assert fix_corpus(["ab-c"], tokenizer=tokenizer(letters, VOCAB)).mended == ["ab c"]


def test_a_function_that_gives_the_wrong_case_is_named_as_the_cause(tokenizer):
    (problem,) = tokenizer(lambda text: [*text.lower()], "A B C").encode("Ab").problems[:1]
    assert (problem.cause, "into lower case" in problem.message) == ("case", True)


def test_the_tokens_of_a_byte_level_vocab_come_back_as_text(write):
    vocab = write(json.dumps({text: id for id, text in enumerate(sorted(ALPHABET))}), "vocab.json")
    result = Tokenizer(lambda text: [*text.encode().decode("latin-1").replace(" ", "Ġ")], open_model(vocab=vocab))
    assert result.encode("un café").detokenized == "un café"


def test_the_verdict_keeps_separate_losses_apart(tokenizer):
    assert "leaves out “##”, “ç” and" in tokenizer(letters, VOCAB).encode("a ## aça").verdict


@pytest.mark.slow
def test_the_page_claims_no_exception_for_an_unknown_token(monkeypatch):
    from toolkit.schemes import SERVED, scheme_named
    from toolkit.web import page
    from toolkit.web.store import Store

    scheme = scheme_named(lambda text: [*text])
    monkeypatch.setattr(scheme, "samples", scheme_named("cjkchar").samples)
    monkeypatch.setitem(SERVED, scheme.name, scheme)
    shown = str(page.answer(Store(), json.dumps({"state": {"text": "ж"}})))
    assert "<i>A token is not in the vocab, and it is not known" in shown
