"""Generated tokenizer folders, read by us and by Transformers."""

import json
import random

import pytest

from tests.common import generated_lines
from toolkit.files.model.folder import Folder
from toolkit.files.model.members import Member
from toolkit.files.model.model_files import ModelFiles
from toolkit.pipeline.parts.decoder import Decoder
from toolkit.schemes.transformers.wav2vec2 import Wav2Vec2
from toolkit.schemes.transformers.wav2vec2_recogniser import Wav2Vec2Recogniser

transformers = pytest.importorskip("transformers")

FRAGMENTS = [*"ABab|_.x   \t", "CH", "<s>", "</s>", "<unk>", "[UNK]", "[PAD]", "<pad>", "[noise]", "um", "<x>"]


def generated_files(draw):
    unk, pad = draw.choice([("<unk>", "<pad>"), ("[UNK]", "[PAD]")])
    texts = [*"ABa|_.", "CH", unk, pad, *draw.choice([[], ["<s>", "</s>"]])]
    vocab = {text: id for id, text in enumerate(draw.sample(texts, len(texts)))}
    optional = {
        "do_lower_case": True,
        "word_delimiter_token": draw.choice("|_"),
        "replace_word_delimiter_char": "-",
        "bos_token": draw.choice([None, "<x>"]),
        "additional_special_tokens": ["<x>"],
        "clean_up_tokenization_spaces": True,
    }
    config = {key: value for key, value in optional.items() if draw.random() < 0.4}
    config |= {"tokenizer_class": "Wav2Vec2CTCTokenizer", "split_special_tokens": draw.random() < 0.1}
    files = {"vocab.json": vocab, "tokenizer_config.json": config}
    added = {text: id for id, text in enumerate(draw.sample(["[noise]", "um", "x"], draw.randint(0, 3)), len(vocab))}
    if draw.random() < 0.5:
        config |= {"unk_token": unk, "pad_token": pad}
        config["added_tokens_decoder"] = {
            id: {"content": text} | {flag: draw.random() < 0.4 for flag in ("lstrip", "rstrip", "single_word")}
            for text, id in (added | {unk: vocab[unk], "|": vocab["|"]}).items()
        }
    else:
        files["special_tokens_map.json"] = {"unk_token": {"content": unk, "lstrip": True}, "pad_token": pad}
        if draw.random() < 0.3:
            files["special_tokens_map.json"]["word_delimiter_token"] = "_"
        files["added_tokens.json"] = added
    if draw.random() < 0.2:
        files["vocab.json"], config["target_lang"] = {"eng": {"Z": 0}, "deu": vocab}, "deu"
    return files


@pytest.mark.parametrize("seed", range(60))
def test_ids_and_decoded_text_are_those_of_transformers(seed, tmp_path):
    for name, content in generated_files(random.Random(seed)).items():
        (tmp_path / name).write_text(json.dumps(content))
    real = transformers.Wav2Vec2CTCTokenizer.from_pretrained(tmp_path)
    claim = Wav2Vec2Recogniser().recognise(Folder(map(Member.of_file, tmp_path.iterdir())), {})
    scheme = Wav2Vec2(ModelFiles(claim.vocab), {name: found.value for name, found in claim.settings.items()})
    for line in generated_lines(60, FRAGMENTS):
        ids = real(line).input_ids
        assert scheme.ids(scheme.run(line)) == ids, line
        texts = real.convert_ids_to_tokens(ids)
        assert scheme.part(Decoder).detokenize(texts) == real.decode(ids, group_tokens=False), line
