"""Doing what a message says removes the problem that it names."""

import random
import re

import pytest

from tests.common import SAMPLES, sample
from tests.schemes.variants import VARIANTS
from toolkit import Tokenizer, open_model
from toolkit.messages import Message

WORDS = [
    *["Kubernetes", "iPhone", "really.", "AI", "don’t", "hello", "WORLD", "Straße", "größer", "café", "nước"],
    *["Привет", "こんにちは", "안녕", "नमस्ते"],
    *["打开AI助手", "你好", "開關", "鱻", "犇腾", "wor\u200bld", "ﬁne", "２", "42", "می\u200cخواهم"],
]
_draw = random.Random(0)
LINES = [*WORDS, *(" ".join(_draw.sample(WORDS, 3)) for _ in range(10))]


def parts_of(said):
    """The sentences of a message, by their codes."""
    if not isinstance(said, Message):
        return {}
    if said.code == "sentences":
        return parts_of(said.parameters["first"]) | parts_of(said.parameters["rest"])
    return {said.code: said.parameters}


def is_lost(subject, before, text, after):
    start, end = len(before), len(before + text)
    lost = subject.scheme.run(before + text + after).lost
    return any(token.span[0] < end and start < token.span[1] for token in lost)


def with_line(variant, line, folder, at_top=False):
    """The scheme's samples, with one more line in the lexicon or the seg_dict."""
    paths = {role: SAMPLES / name for role, name in sample(*variant).scheme.samples.items()}
    role = "lexicon" if "lexicon" in paths else "seg_dict"
    old = paths[role].read_text("utf-8")
    (folder / role).write_text(f"{line}\n{old}" if at_top else f"{old}{line}\n", "utf-8")
    settings = dict(setting.split("=") for setting in variant[1:])
    return Tokenizer(variant[0], open_model(**paths | {role: folder / role}), settings)


@pytest.mark.parametrize("variant", VARIANTS, ids=" ".join)
def test_what_a_message_says_to_write_is_not_lost(variant):
    subject = sample(*variant)
    for line in LINES:
        problems = subject.encode(line).problems
        fixed = line
        for problem in reversed(problems):
            start, end = problem.span
            assert line[start:end] == problem.source
            fixed = fixed[:start] + (problem.source if problem.fix is None else problem.fix) + fixed[end:]
        if all(problem.fix is not None for problem in problems):
            assert not subject.scheme.run(fixed).lost, line
        for said in (parts_of(problem.message) for problem in problems):
            if written := said.get("advice-write", {}).get("fix"):
                assert re.search(rf"(?<![A-Za-z]){re.escape(written)}(?![A-Za-z])", fixed), line
            offered = said.get("advice-near-spelling", {}).get("words", [])
            for word in filter(None, [*offered, said.get("cause-nearest", {}).get("near")]):
                assert not is_lost(subject, "", word, ""), line


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", [v for v in VARIANTS if v[0] in ("funasr", "tts-lexicon", "tts-phrase", "melo")], ids=" ".join
)
def test_the_line_that_a_message_gives_mends_its_word(variant, tmp_path):
    tried = set()
    for text in [*WORDS, "zorp", "Q"]:
        for problem in sample(*variant).encode(text).problems:
            said = parts_of(problem.message)
            for line in {each["line"] for each in said.values() if "line" in each} - tried:
                tried.add(line)
                gap, (start, end) = " " * ("advice-set-apart" in said), problem.span
                source = said.get("lexicon-small-letters", {}).get("small", problem.source)
                subject = with_line(variant, line, tmp_path)
                assert not is_lost(subject, text[:start] + gap, source, gap + text[end:]), line
    assert tried or len(variant) > 1


@pytest.mark.parametrize(
    ("scheme", "tokens", "text", "says", "settings"),
    [
        ("wav2vec2", "<pad> <unk> | G O", "go", "do_lower_case", {"do-lower-case": True}),
        (
            "espnet",
            "<unk> <space> A [NOISE]",
            "A [NOISE]",
            "non_linguistic_symbols",
            {"non-linguistic-symbols": ["[NOISE]"]},
        ),
        ("wenet", "<unk> ▁ A [NOISE]", "A [NOISE]", "non_lang_syms_path", {"non-lang-syms": ["[NOISE]"]}),
        ("nemo", "g o", "Go", "normalize_transcripts", {"normalize-transcripts": True, "parser": "base"}),
    ],
)
def test_the_key_that_a_message_names_mends_the_line(tokenizer, scheme, tokens, text, says, settings):
    assert says in tokenizer(scheme, tokens).encode(text).problems[0].message
    assert tokenizer(scheme, tokens, settings).encode(text).outcome == "ok"


@pytest.mark.parametrize("scheme", ["tts-phrase", "melo"])
def test_a_forced_reading_changes_the_ids(scheme, tmp_path):
    text = "行"
    (note,) = sample(scheme).encode(text).notes
    line = parts_of(note.message)["lexicon-force"]["line"]
    forced = with_line((scheme,), line, tmp_path, at_top=True).encode(text)
    assert forced.outcome == "ok"
    assert forced.ids != sample(scheme).encode(text).ids


@pytest.mark.parametrize(
    ("word", "line"), [("AI", "ai a@@ i"), ("好", "好 好"), ("Again", "again a@@ gain"), ("鱻", None), ("zorp", None)]
)
def test_a_line_for_the_seg_dict_is_offered_only_if_the_vocab_has_its_pieces(tokenizer, word, line):
    tokens = "<unk> 你 好 a@@ g@@ i@@ i n gain"
    (problem,) = tokenizer("funasr", tokens, seg_dict="你 你\n").encode(word).problems
    if line:
        assert f"“{line}”" in problem.message
        assert tokenizer("funasr", tokens, seg_dict=f"你 你\n{line}\n").encode(word).outcome == "ok"
    else:
        assert "both files" in problem.message


@pytest.mark.parametrize(
    ("scheme", "text", "source", "fix", "says"),
    [
        ("bpe", "Kubernetes", "ubernetes", "UBERNETES", "Write “KUBERNETES”."),
        ("cjkchar", "iPhone", "iPhone", "IPHONE", "Write “IPHONE”."),
        ("wav2vec2", "Hello", "ello", "ELLO", "“Hello” has small letters"),
        ("kaldi", "wor\u200bld", "wor\u200bld", "world", "SPACE) in “wor<U+200B>ld” is invisible"),
        ("tts-char", "ﬁne", "ﬁ", "fi", "another Unicode form. Write “fine”."),
        ("paraformer", "straße", "ß", "ss", "no “ß” for “straße”. Write “strasse”."),
        ("ppinyin", "你好siri", "siri", None, "Write Han characters that sound like it"),
        ("ppinyin", "打开AI", "AI", None, "Write Han characters that sound like it"),
        ("fpinyin", "Привет", "Привет", None, "Write Han characters that sound like it"),
        ("melo", "hör", "ö", None, "Add a line for the whole word"),
        ("tts-lexicon", "ư", "ư", None, "a line for the whole word does not help"),
    ],
)
def test_a_message_is_to_the_point(scheme, text, source, fix, says):
    (problem,) = sample(scheme).encode(text).problems
    assert (problem.source, problem.fix) == (source, fix)
    assert says in problem.message


@pytest.mark.parametrize(
    ("scheme", "tokens", "text", "says"),
    [
        ("kaldi", "<eps> <unk> straße", "Strasse", "knows “straße”"),
        ("kaldi", "<eps> <unk> Müller", "mueller", "knows “Müller”"),
        ("kaldi", "<eps> <unk> groesse", "größe", "knows “groesse”"),
        ("kaldi", "<eps> <unk> straße", "gasse", "build the graph again"),
        ("cjkchar", "n u ư ũ", "nữ", "nearest spelling is “ư”"),
        ("cjkchar", "n u", "nữ", "nearest spelling is “u”"),
        ("cjkchar", "a ạ â", "ậ", "nearest spelling is “â”"),
        ("cjkchar", "u ươ", "ư", "only inside longer tokens, such as “ươ”"),
    ],
)
def test_what_the_vocab_has_nearby_is_named_but_is_no_fix(tokenizer, scheme, tokens, text, says):
    (problem,) = tokenizer(scheme, tokens).encode(text).problems
    assert problem.fix is None
    assert says in problem.message


@pytest.mark.parametrize(("text", "fixed"), [("大山", "大 山"), ("大山水", "大 山 水")])
def test_characters_that_only_start_words_get_spaces(write, text, fixed):
    from sentencepiece import sentencepiece_model_pb2 as proto

    model = proto.ModelProto()
    model.pieces.add(piece="<unk>", type=proto.ModelProto.SentencePiece.UNKNOWN)
    for piece in ("▁", "▁大", "▁山", "▁水"):
        model.pieces.add(piece=piece, score=-1)
    result = Tokenizer("bpe", open_model(write(model.SerializeToString(), "bpe.model"))).encode(text)
    assert result.fixed_text == fixed
    assert "needs a space before it" in result.problems[0].message


@pytest.mark.parametrize("tokens", ["<unk> ▁ ▁山", "<unk> ▁ <0xE5> <0xB1> <0xB1>"])
def test_a_bpe_scheme_is_not_advised_to_its_own_user(tokenizer, tokens):
    subject = tokenizer("bpe", [*dict.fromkeys(tokens.split())], bpe_model=SAMPLES / "bpe.model")
    assert "bpe.model cannot make" in subject.encode("山").problems[0].message
