"""How a toolkit knows its own models: from a config, ONNX metadata, tensors, or a shape that only it writes."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from ...files.model.folder import Folder
from ...files.model.layers import LayerName
from ...files.model.members import Member
from ...files.model.model_files import Role
from ...files.vocab.vocab import Vocab
from ...messages import Message
from ...results import Found

Takes = Literal["keywords", "hotwords", "nothing"]


@dataclass
class Claim:
    """What a model's files say about it."""

    toolkit: str
    schemes: tuple[str, ...]  # several if the files leave that open, and none if the toolkit is not covered
    evidence: list[str]
    configs: list[Member]  # the files that the claim rests on
    files: dict[Role, Member] = field(default_factory=dict)
    vocab: Vocab | None = None  # where the toolkit builds it from a config, or from several files
    belongings: list[Member] = field(default_factory=list)  # more files of the model, which decide no id
    rule_fsts: list[Member] = field(default_factory=list)
    settings: dict[str, Found] = field(default_factory=dict)
    output_size: Found | None = None  # as a config or the metadata states it
    layers: tuple[LayerName, ...] = ()  # It is set to those of the recogniser.
    other_weights: list[Member] = field(default_factory=list)  # those that belong to another of the model's vocabs
    left_unread: list[str] = field(default_factory=list)  # sentences about those other vocabs
    warnings: list[str] = field(default_factory=list)
    steps_not_run: list[str] = field(default_factory=list)  # sentences, shown beside every result
    obstacle: str | None = None  # why no ids can be given
    language: str | None = None  # as the files name it, where no setting does
    takes: Takes | None = None  # the list of words that sherpa-onnx takes with it, if sherpa-onnx runs it


class Recogniser:
    """A part of a scheme. If several make a claim on the same files, the one with the highest priority wins."""

    priority: ClassVar[int] = 1000  # above those of the built-in recognisers
    layers: ClassVar[tuple[LayerName, ...]] = ()  # the toolkit's tensors that have a place for every token
    own_tensors: ClassVar[str | None] = None  # a regular expression for names that only this toolkit's models have

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        """`chosen` has the user's settings, for those that decide which vocab is used."""
        raise NotImplementedError

    def recognise_weights(self, folder: Folder, chosen: dict[str, Any], evidence: str) -> Claim | None:
        """The claim where no config names a toolkit, but the weights have one of `own_tensors` and of `layers`."""
        return None

    def objection_to_adding(self, vocab: Vocab) -> Message | None:
        """Why this vocab takes no new token, whichever scheme is chosen. It follows the file's name and a colon."""
        return None
