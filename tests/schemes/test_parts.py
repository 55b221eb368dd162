"""What a scheme that is written outside the package gets from its base class."""

import pytest

from toolkit.errors import InputError
from toolkit.files.model.model_files import ModelFiles
from toolkit.pipeline.parts.decoder import Decoder
from toolkit.pipeline.parts.extender import Extender
from toolkit.pipeline.parts.recogniser import Recogniser
from toolkit.pipeline.scheme import Scheme
from toolkit.schemes import SCHEMES


class Shouting(Decoder):
    def detokenize(self, texts):
        return "".join(texts).upper()


def test_a_subclass_replaces_one_part_and_inherits_the_others():
    class Outside(SCHEMES["f5"]):
        parts = (Shouting,)

    scheme = Outside(ModelFiles())
    assert scheme.part(Decoder).detokenize(["a", "b"]) == "AB"
    assert scheme.part(Extender).first_row == 1
    assert SCHEMES["f5"](ModelFiles()).part(Decoder).detokenize(["a", "b"]) == "ab"


def test_a_scheme_without_samples_asks_for_a_vocab():
    class Letters(Scheme):
        name, toolkit, summary, on_unknown = "letters", "Mine", "Each letter is a token.", "error"
        split = Scheme.characters

    with pytest.raises(InputError, match="letters has no sample vocab"):
        Letters(ModelFiles())


def test_no_two_recognisers_have_the_same_priority():
    recognisers = {scheme.declared(Recogniser) for scheme in SCHEMES.values()} - {None}
    assert len({each.priority for each in recognisers}) == len(recognisers) > 20
