"""A module or folder for each toolkit, and the registry from which the page and the commands are built."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from ..errors import InputError, choice_error
from ..messages import message, sentences
from ..pipeline.scheme import Scheme
from .coqui.error_lines import COQUI_ERRORS
from .f5.error_lines import F5_ERRORS
from .funasr.error_lines import FUNASR_ERRORS
from .installed import load_installed
from .installed import warn_of as warn_of
from .kaldi.error_lines import KALDI_ERRORS
from .piper.error_lines import PIPER_ERRORS
from .sherpa.error_lines import SHERPA_ERRORS
from .wenet.error_lines import WENET_ERRORS

# Every line that is encoded is compared with these, so they are known without importing all the schemes.
ERROR_LINES = (*SHERPA_ERRORS, *PIPER_ERRORS, *COQUI_ERRORS, *KALDI_ERRORS, *FUNASR_ERRORS, *F5_ERRORS, *WENET_ERRORS)

# Simplest first: of schemes that fit a vocab equally well, the earlier one leads.
_REGISTRY = {
    "cjkchar": "sherpa.text2token:CjkChar",
    "bpe": "sherpa.text2token:Bpe",
    "cjkchar+bpe": "sherpa.text2token:CjkCharBpe",
    "fpinyin": "sherpa.text2token:FullPinyin",
    "ppinyin": "sherpa.text2token:PartialPinyin",
    "phone+ppinyin": "sherpa.text2token:PhonePinyin",
    "hotwords": "sherpa.hotwords:Hotwords",
    "firered": "firered.scheme:FireRed",
    "paraformer": "funasr.paraformer:Paraformer",
    "funasr": "funasr.pipeline:FunAsr",
    "wenet": "wenet.scheme:WeNet",
    "tts-char": "sherpa.tts_char:TtsChar",
    "wav2vec2": "transformers.wav2vec2:Wav2Vec2",
    "tts-lexicon": "sherpa.tts_lexicon:TtsLexicon",
    "g2p-en": "uniaudio.phones:G2pEn",
    "f5": "f5.scheme:F5",
    "hf": "hf.scheme:HuggingFace",
    "kaldi": "kaldi.scheme:Kaldi",
    "bbpe": "icefall.scheme:ByteBpe",
    "espnet": "espnet.scheme:Espnet",
    "nemo": "nemo.scheme:Nemo",
    "sensevoice": "funasr.sensevoice:SenseVoice",
    "whisper": "transformers.whisper:Whisper",
    "mms-tts": "transformers.mms:MmsTts",
    "coqui": "coqui.scheme:Coqui",
    "tts-phrase": "sherpa.tts_phrase:TtsPhrase",
    "melo": "sherpa.melo:Melo",
    "piper": "piper.scheme:Piper",
    "kokoro": "kokoro.scheme:Kokoro",
}


class _Schemes(Mapping[str, type[Scheme]]):
    """A scheme's module is imported when it is first asked for, so that a command starts quickly."""

    def __getitem__(self, name: str) -> type[Scheme]:
        return _resolved(_REGISTRY[name])

    def __iter__(self) -> Iterator[str]:
        return iter(_REGISTRY)

    def __len__(self) -> int:
        return len(_REGISTRY)


SCHEMES = _Schemes()  # The built-in ones. Only these are ever guessed, so installing a package changes no guess.
SERVED: dict[str, type[Scheme]] = {}  # the functions that were given to `serve`


@cache
def _resolved(entry: str) -> type[Scheme]:
    scheme: type[Scheme] = resolve_name(f"{__name__}.{entry}")
    return scheme


@cache
def installed_schemes() -> Mapping[str, type[Scheme]]:
    return load_installed(_REGISTRY)


def scheme_names() -> tuple[str, ...]:
    """All that a user, or a visitor to the page, can choose from."""
    return *SCHEMES, *installed_schemes(), *SERVED


def all_schemes() -> dict[str, type[Scheme]]:
    return {name: scheme_named(name) for name in scheme_names()}


def scheme_named(name: str | Callable[[str], object]) -> type[Scheme]:
    """The scheme of this name, or one for this function. A name is only looked up, so it may come from anyone.

    Args:
        name: A name from `SCHEME_NAMES`, or a function from one line of text to its tokens.

    >>> class MyF5(scheme_named("f5")):
    ...     name = "my-f5"
    >>> MyF5.toolkit
    'F5-TTS'
    """
    if isinstance(name, str) and name in SCHEMES:
        return SCHEMES[name]
    from .own import making

    if isinstance(name, type) and issubclass(name, Scheme):
        raise InputError(
            message(
                "own-class",
                "Give a scheme's name, not its class. A package adds a class through the entry-point group "
                "vocabscope.schemes.",
            )
        )
    if callable(name):
        return making.scheme_of_function(name)
    if isinstance(name, str) and (scheme := making.BY_NAME.get(name) or installed_schemes().get(name)):
        return scheme
    raise no_such_scheme(str(name))


def no_such_scheme(name: str) -> InputError:
    hint = message(
        "own-not-loaded",
        "A function is loaded by its name only on the command line, as in `vocabscope serve --scheme "
        "FILE.py:FUNCTION`. In Python, give the function itself.",
    )
    choose = choice_error(message("a-scheme", "scheme"), name, scheme_names())
    return InputError(sentences(choose.message, hint)) if ":" in name or name.endswith(".py") else choose


def load_named_function(name: str) -> None:
    """If the name is like `mine.py:tokenize`, this runs that code. So it is only for a name from the command line."""
    if ":" in name or name.endswith(".py"):
        from .own import making

        making.BY_NAME[name] = making.scheme_of_reference(name, Path.cwd())
