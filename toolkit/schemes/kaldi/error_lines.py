"""What Kaldi logs about text that it cannot encode."""

from ...messages import message
from ...pipeline.error_lines import ErrorLine

_NO_SYMBOL = message(
    "logged-no-symbol",
    "Kaldi did not find a symbol in its table, which is usually words.txt. A word gets there by a line in lexicon.txt "
    "and a new run of prepare_lang.sh.",
)

KALDI_ERRORS = (
    ErrorLine(
        "Kaldi", "sym2int.pl", r"sym2int\.pl: (?:replacing|undefined symbol) (?P<text>\S+)", _NO_SYMBOL, names_word=True
    ),
)
