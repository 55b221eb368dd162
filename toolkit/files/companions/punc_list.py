"""FunASR's list of punctuation labels."""

from dataclasses import dataclass

from ..documents import yaml_list
from ..source import Source
from ..vocab.reader import is_yaml, read_vocab


@dataclass(frozen=True, eq=False)
class PuncList:
    name: str
    format: str
    labels: list[str]
    sha256: str

    def __len__(self) -> int:
        return len(self.labels)


def read_punc_list(source: Source) -> PuncList:
    text = source.text()
    if is_yaml(text):
        items = yaml_list(source, text, ("punc_list",), ("model_conf", "punc_list"))
        return PuncList(source.name, "yaml", [label for label, _ in items], source.sha256)
    labels = read_vocab(source)
    return PuncList(source.name, labels.format, [label for label in labels.texts if label != " "], source.sha256)
