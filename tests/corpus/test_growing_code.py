"""The code that `extend` gives, and the weights that it writes, tried in PyTorch where that is installed."""

import pytest

from tests.folders import WAV2VEC2, write_folder
from toolkit import Tokenizer, check, extend_vocab, open_model

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.slow

SMALL = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8, "pad_token_id": 0}


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.manual_seed(0)


def extended(folder, line="ЖЯ"):
    return extend_vocab([line], "extended-model", Tokenizer(None, open_model(folder)))


@pytest.mark.parametrize("way", ["whole", "shards", "code"])
@pytest.mark.parametrize("kind", ["wav2vec2", "hubert", "wavlm", "data2vec-audio", "sew", "wav2vec2-conformer"])
def test_transformers_loads_the_extended_model_and_hears_the_same(tmp_path, kind, way):
    config = transformers.AutoConfig.for_model(kind, vocab_size=5, conv_dim=[8] * (13 if kind == "sew" else 7), **SMALL)
    old, folder = (
        transformers.AutoModelForCTC.from_config(config).eval(),
        write_folder(tmp_path / "original-model", WAV2VEC2),
    )
    if way == "code":
        old.config.save_pretrained(folder)
        torch.save(old.state_dict(), folder / "pytorch_model.bin")
    else:
        old.save_pretrained(folder, max_shard_size=100 if way == "shards" else "1GB")
    code = extended(folder).code
    assert (code is not None) == (way == "code")
    exec(code or "", {})
    new, sound = transformers.AutoModelForCTC.from_pretrained("extended-model"), torch.randn(1, 8_000)
    before, after = old(sound).logits, new(sound).logits
    assert (after.shape[-1], after.argmax(-1).tolist()) == (7, before.argmax(-1).tolist())
    assert torch.allclose(after[..., :5], before, atol=1e-6)
    assert check(open_model("extended-model")).findings == []


def test_the_code_works_after_the_vocab_and_the_config_were_raised_by_hand(tmp_path):
    old = transformers.Wav2Vec2ForCTC(transformers.Wav2Vec2Config(vocab_size=4, conv_dim=[8] * 7, **SMALL))
    old.save_pretrained(folder := write_folder(tmp_path / "original-model", WAV2VEC2))
    old.config.vocab_size = 5
    old.config.save_pretrained(folder)
    exec(extended(folder).code, {})
    new = transformers.AutoModelForCTC.from_pretrained("extended-model")
    assert (len(new.lm_head.weight), torch.equal(new.lm_head.weight[:4], old.lm_head.weight)) == (7, True)


def test_the_flag_that_we_warn_of_loses_the_trained_layer(tmp_path):
    old = transformers.Wav2Vec2ForCTC(transformers.Wav2Vec2Config(vocab_size=5, conv_dim=[8] * 7, **SMALL))
    old.save_pretrained("m")
    new = transformers.AutoModelForCTC.from_pretrained("m", vocab_size=7, ignore_mismatched_sizes=True)
    assert not torch.equal(new.lm_head.weight[:5], old.lm_head.weight)


def test_the_code_grows_only_the_embedding_of_f5(tmp_path):
    from safetensors.torch import load_file, save_file

    old = {"transformer.text_embed.text_embed.weight": torch.randn(4, 2), "other.weight": torch.randn(4, 2)}
    save_file(old, "original.safetensors")
    config = "model: {backbone: DiT, tokenizer: custom}\n"
    exec(extended(write_folder(tmp_path / "m", {"vocab.txt": " \na\nb\n", "f5.yaml": config})).code, {})
    new = load_file("extended.safetensors")
    assert [len(new[name]) for name in old] == [6, 4]
    assert all(torch.equal(new[name][:4], each) for name, each in old.items())


def test_the_code_grows_the_layers_of_any_checkpoint(tmp_path):
    def network(tokens):
        return torch.nn.Sequential(torch.nn.Embedding(tokens, 8), torch.nn.Linear(8, 8), torch.nn.Linear(8, tokens))

    old, new, ids = network(4), network(5), torch.arange(4)
    torch.save({"model": old.state_dict(), "epoch": 3, "folder": tmp_path}, "original.pt")
    folder = write_folder(tmp_path / "m", {"tokens.txt": "<blk> 0\n<unk> 1\n你 2\n好 3\n"})
    exec(extend_vocab(["你们"], "new", Tokenizer("cjkchar", open_model(folder))).code, {})
    new.load_state_dict(torch.load("extended.pt", weights_only=False)["model"])
    assert new(ids).argmax(-1).tolist() == old(ids).argmax(-1).tolist()
