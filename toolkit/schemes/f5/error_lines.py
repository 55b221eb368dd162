"""What PyTorch says when an F5-TTS checkpoint does not fit its vocab."""

from ...messages import message
from ...pipeline.error_lines import ErrorLine

_OTHER_VOCAB = message(
    "logged-f5-rows",
    "The checkpoint was trained with a vocab of another size. Its text embedding has one row more than its vocab has "
    "lines, because row 0 is the filler. Use the vocab.txt of that checkpoint, or give the embedding the new rows.",
)

F5_ERRORS = (ErrorLine("F5-TTS", "size mismatch", r"text_embed\.text_embed\.weight", _OTHER_VOCAB),)
