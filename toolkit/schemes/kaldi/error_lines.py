"""What Kaldi logs about text that it cannot encode."""

from ...messages import message
from ...pipeline.error_lines import ErrorLine

_NO_SYMBOL = message(
    "logged-no-symbol",
    "Kaldi did not find a symbol in its table, which is usually words.txt. A word gets there by a line in lexicon.txt "
    "and a new run of prepare_lang.sh.",
)
_NOT_IN_GRAPH = message(
    "logged-not-in-graph",
    "Vosk did not find a word of the grammar in the model's table of words, and left it out of its phrase. A grammar "
    "can only choose among the model's words, in the model's own case and spelling.",
)

KALDI_ERRORS = (
    ErrorLine(
        "Vosk",
        "missing in vocabulary",
        r"Ignoring word missing in vocabulary: '(?P<text>.{1,100}?)'(?!\S)",
        _NOT_IN_GRAPH,
        names_word=True,
    ),
    ErrorLine(
        "Kaldi", "sym2int.pl", r"sym2int\.pl: (?:replacing|undefined symbol) (?P<text>\S+)", _NO_SYMBOL, names_word=True
    ),
)
