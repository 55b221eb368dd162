import hashlib
import itertools
import json
import re
import zlib

import pytest

from tests.corpus.texts import sentences
from toolkit import InputError, Tokenizer, build_vocab, measure_coverage, open_model
from toolkit.api.building import buildable, suggested_scheme
from toolkit.corpus.building import gathering


def is_held(line):
    return zlib.crc32(line.encode()) % 10 == 0


NOTE = "vocabscope-build.json"
HELD_WITH_Z = next(line for line in ("z" * n for n in range(1, 99)) if is_held(line))


def measured(corpus, *folders):
    return measure_coverage(corpus, [Tokenizer(None, open_model(folder)) for folder in folders]).as_json()


@pytest.fixture
def corpus(write):
    return lambda lines: write("\n".join(lines) + "\n", "corpus.txt")


@pytest.mark.parametrize(("scheme", "has_size"), buildable().items())
def test_a_built_vocab_leads_with_its_scheme_and_covers_its_corpus(corpus, tmp_path, scheme, has_size):
    path = corpus(["我们去北京", "银行行走", *([] if "pinyin" in scheme else ["Ça va. Très bien, 你好!"])])
    built = build_vocab(path, tmp_path / "new", scheme, size=32 if has_size else None)
    model = open_model(tmp_path / "new")
    assert model.schemes() == [scheme]
    (row,) = measure_coverage(path, [Tokenizer(None, model)]).as_json()
    assert (row["lines_affected"], row["comparison"]["size"]) == (0, built.size)
    assert row["comparison"]["note"].code == "compare-seen"
    assert build_vocab(path, tmp_path / "again", scheme, size=32 if has_size else None).files == built.files


def test_the_range_of_sizes_is_exact(corpus, tmp_path):
    path = corpus(sentences(20))
    ranges = set()
    for size in (-1, 5, 40_000):
        with pytest.raises(InputError) as error:
            build_vocab(path, tmp_path / "new", "bpe", size=size)
        ranges.add(re.search(r"from (\d+) to (\d+)", str(error.value)).groups())
    assert not (tmp_path / "new").exists()
    ((least, most),) = ranges
    assert least == "12"
    for size in (least, most):
        assert build_vocab(path, tmp_path / size, "bpe", size=int(size)).size == int(size)


def test_refusals(corpus, tmp_path):
    path = corpus(["你好"])
    for scheme, size, words in (("whisper", None, "wav2vec2"), ("f5", 9, "no size"), ("cjkchar+bpe", 9, "no text")):
        with pytest.raises(InputError, match=words):
            build_vocab(path, tmp_path, scheme, size=size)
    (tmp_path / "tokens.txt").write_text("mine")
    with pytest.raises(InputError, match="exists"):
        build_vocab(path, tmp_path, "cjkchar")
    assert (tmp_path / "tokens.txt").read_text() == "mine"
    build_vocab(path, tmp_path, "cjkchar", overwrite=True)
    assert (tmp_path / "tokens.txt").read_text("utf-8") == "<blk> 0\n<sos/eos> 1\n<unk> 2\n你 3\n好 4\n"


@pytest.mark.parametrize(("scheme", "size"), [("wav2vec2", None), ("cjkchar", None), ("f5", None), ("bpe", 40)])
def test_the_files_have_every_character_and_the_table_measures_the_twin(corpus, tmp_path, scheme, size):
    lines = [*sentences(300), HELD_WITH_Z]
    path = corpus(lines)
    built = build_vocab(path, tmp_path / "new", scheme, size=size)
    alone = build_vocab(path, tmp_path / "alone", scheme, size=size, hold_out=False)
    assert [name for name in built.files if built.files[name] != alone.files[name]] == [NOTE]
    assert (built.left_out, built.held_out_lines, alone.held_out_lines) == ([], sum(map(is_held, lines)), 0)
    twinned, seen = measured(path, tmp_path / "new", tmp_path / "alone")
    assert (twinned["lines_affected"], twinned["comparison"]["lines_affected"]) == (0, 1)
    assert (twinned["comparison"]["is_twin"], twinned["comparison"]["note"].code) == (True, "compare-twin")
    assert (seen["comparison"]["is_twin"], seen["comparison"]["note"].code) == (False, "compare-seen")

    build_vocab(corpus([line for line in lines if not is_held(line)]), tmp_path / "twin", scheme, size=size)
    by_hand, _ = measured(corpus([*filter(is_held, lines)]), tmp_path / "twin", tmp_path / "alone")
    for key in ("lines", "oov_rate", "scripts", "median_length", "p95_length"):
        assert twinned["comparison"][key] == by_hand["comparison"][key]


def test_a_twin_is_not_measured_on_another_corpus(corpus, tmp_path):
    build_vocab(corpus([*sentences(300), HELD_WITH_Z]), tmp_path / "other", "cjkchar")
    path = corpus([*sentences(200), HELD_WITH_Z])
    build_vocab(path, tmp_path / "this", "cjkchar")
    rows = [part["comparison"] for part in measured(path, tmp_path / "other", tmp_path / "this")]
    assert [(row["measured_on"], row["is_twin"], row["lines_affected"]) for row in rows] == [
        ("held-out", False, 0),
        ("held-out", True, 1),
    ]


def test_a_size_that_needs_every_line_is_built_with_no_twin(corpus, tmp_path):
    path = corpus([*sentences(120), HELD_WITH_Z])
    with pytest.raises(InputError) as error:
        build_vocab(path, tmp_path / "new", "bpe", size=40_000)
    most = int(re.search(r"to ([\d,]+)", str(error.value))[1].replace(",", ""))
    built = build_vocab(path, tmp_path / "new", "bpe", size=most)
    assert (built.size, built.held_out_lines, built.notes[0].code) == (most, 0, "build-no-twin")


def test_a_folder_whose_vocab_was_built_without_the_held_out_lines_says_so(corpus, tmp_path):
    lines = [*sentences(1_000), HELD_WITH_Z]
    vocab = "".join(f"{token} {id}\n" for id, token in enumerate(["<blk>", "<sos/eos>", "<unk>", *"abcdefgh"])).encode()
    released_note = {
        "scheme": "cjkchar",
        "vocab_sha256": hashlib.sha256(vocab).hexdigest(),
        "corpus": "corpus.txt",
        "lines": len(lines),
        "checksum": sum(zlib.crc32(line.encode()) for line in lines),
        "held_out_lines": sum(map(is_held, lines)),
        "held_out_rule": "crc32(transcript as UTF-8) % 10 == 0",
    }
    (folder := tmp_path / "old").mkdir()
    (folder / "tokens.txt").write_bytes(vocab)
    (folder / NOTE).write_text(json.dumps(released_note))
    (part,) = measured(corpus(lines), folder)
    row = part["comparison"]
    assert (part["scheme"], part["lines_affected"], row["note"].code) == ("cjkchar", 1, "compare-unseen")
    assert (row["measured_on"], row["is_twin"], row["lines"]) == ("held-out", False, released_note["held_out_lines"])


@pytest.mark.parametrize("damaged", [{}, {"vocab": "?"}, [], 7])
def test_a_damaged_twin_is_not_measured(corpus, tmp_path, damaged):
    path = corpus(sentences(200))
    built = build_vocab(path, tmp_path / "new", "cjkchar")
    (tmp_path / "new" / NOTE).write_text(json.dumps(json.loads(built.files[NOTE]) | {"twin": damaged}))
    row = measured(path, tmp_path / "new")[0]["comparison"]
    assert (row["measured_on"], row["note"].code) == ("all", "compare-seen")


def test_a_sampled_corpus_keeps_every_character(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(gathering, "_SAMPLE_CHARS", 500)
    built = build_vocab(corpus(["abc", "q", *sentences(90)]), tmp_path / "new", "bpe", size=30)
    assert b"\nq " in built.files["tokens.txt"]
    assert built.notes[-1].code == "build-sampled"


def test_held_out_lines_are_used_only_for_the_same_corpus_and_vocab(corpus, tmp_path):
    lines = [*sentences(1_000), HELD_WITH_Z]
    build_vocab(corpus(lines), tmp_path / "new", "cjkchar")

    def rows(lines):
        tokenizers = [Tokenizer(None, open_model(tmp_path / "new")), Tokenizer("wav2vec2")]
        return measure_coverage(corpus(lines), tokenizers).comparison.to_dict("records")

    held = sum(map(is_held, lines))
    assert [(row["measured_on"], row["lines"]) for row in rows(lines)] == [("held-out", held)] * 2
    assert rows(lines)[0]["lines_affected"] == 1
    assert rows(lines[1:])[0]["measured_on"] == "all"
    with (tmp_path / "new" / "tokens.txt").open("a") as file:
        file.write("y 12\n")
    assert rows(lines)[0]["measured_on"] == "all"


def test_figures_by_script(corpus):
    path = corpus(["AB CD", "ABC", "你好", "你 A", "12"])
    row = measure_coverage(path, [Tokenizer("wav2vec2"), Tokenizer("cjkchar")]).as_json()[0]["comparison"]
    assert row["scripts"] == {
        "Latin": {"lines": 2, "tokens_per_character": 8 / 7, "tokens_per_word": 8 / 3},
        "Han": {"lines": 1, "tokens_per_character": 1, "tokens_per_word": 2},
        "Han+Latin": {"lines": 1, "tokens_per_character": 1.5, "tokens_per_word": 1.5},
    }
    assert (row["median_length"], row["p95_length"]) == (3, 5)


def test_the_text_has_one_row_for_a_cause(corpus, cli):
    printed = cli("coverage", corpus(["abcdefghij"]), "--scheme", "wav2vec2").out
    assert len([line for line in printed.splitlines() if "×" in line]) == 1
    assert "and 5 more" in printed


WORDS = ["".join(letters) for letters in itertools.product("abcdefghi", repeat=3)]


@pytest.mark.parametrize(
    ("lines", "scheme"),
    [
        ([f"the {word}" for word in WORDS], "bpe"),
        ([f"打开 {word}" for word in WORDS], "cjkchar+bpe"),
        (["我们 去 北京"] * 50 + ["看 TV"], "cjkchar"),
        (["こんにちは世界", "สวัสดี"], "cjkchar"),
        ([f"{chr(0xAC00 + at)} 말" for at in range(900)], "wav2vec2"),
        (["too few words"], "wav2vec2"),
    ],
)
def test_the_suggested_scheme_suits_the_corpus_and_builds(tmp_path, lines, scheme):
    assert suggested_scheme(lines) == scheme
    assert "build-spaces" not in [note.code for note in build_vocab(lines, tmp_path / "new", scheme).notes]


def test_dropped_spaces_between_words_are_a_loss(corpus, tmp_path):
    path = corpus(["one, two  three", "我们 去 ok 吧", "два слова", "alone"])
    built = [build_vocab(path, tmp_path / scheme, scheme) for scheme in ("cjkchar", "wav2vec2")]
    assert ["between words: 3." in " ".join(each.notes) for each in built] == [True, False]
    rows = [row["comparison"] for row in measured(path, tmp_path / "cjkchar", tmp_path / "wav2vec2")]
    assert [(row["spaces_dropped"], row["lines_losing_text"]) for row in rows] == [(3, 2), (0, 0)]


@pytest.mark.parametrize("scheme", ["melo", "bpe", "tts-lexicon"])
def test_a_scheme_that_reads_whole_words_loses_no_space(scheme):
    rows = measure_coverage(["a b"], [Tokenizer(scheme), Tokenizer("cjkchar")]).as_json()
    assert [row["comparison"]["spaces_dropped"] for row in rows] == [0, 1]
