"""Which schemes suit a model's files."""

from collections.abc import Collection
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from ..errors import InputError
from ..files.model.model_files import ModelFiles
from ..messages import message
from ..pipeline.parts.keyword_file import KeywordFile
from ..pipeline.parts.matcher import Matcher
from ..pipeline.scheme import CHINESE, Scheme
from ..schemes import SCHEMES
from .loading import could_load

Purpose = Literal["encode", "decode", "coverage"]

_FITS_FROM = 0.5
_WHOLE_WORDS = "kaldi"  # the scheme that can look words up in a dictionary alone
# Typical text is Chinese or English, so a vocab for another language must be able to fit without it.
_WEIGHT_OF_TYPICAL_TEXT = 0.4


class Fit(NamedTuple):
    scheme: Scheme
    score: float
    reason: str

    @property
    def fits(self) -> bool:
        return self.score >= _FITS_FROM

    @property
    def is_sure(self) -> bool:
        return self.fits and self.scheme.part(Matcher).is_unmistakable


_rankings: WeakKeyDictionary[ModelFiles, list[Fit]] = WeakKeyDictionary()


def rank_schemes(files: ModelFiles) -> list[Fit]:
    """Every scheme, best first. Scores are rounded to a per cent, and ties follow the order of the registry."""
    if files not in _rankings:
        fits = [assess(scheme(files)) for scheme in SCHEMES.values()]
        _rankings[files] = sorted(fits, key=lambda fit: (not fit.is_sure, -round(fit.score, 2)))
    return _rankings[files]


def schemes_for(task: Purpose, files: ModelFiles, among: Collection[str] = ()) -> list[str]:
    """Best first. Toolkits that could not load the vocab are left out, unless that leaves none."""
    if files.vocab is None and files.lexicon:
        return [_WHOLE_WORDS]
    if files.vocab is None and files.given:
        problem = message(
            "companion-alone",
            "{files} cannot be used without the vocab. Add the model's vocab.",
            files=[file.name for file in files.given.values()],
        )
        raise InputError(problem, "--vocab")
    fitting = [fit.scheme.name for fit in rank_schemes(files) if fit.fits] if files.vocab else _usable_on_samples()
    names = [
        name for name in fitting if name in (among or fitting) and (task != "coverage" or _suits_corpus(name, files))
    ]
    names = [name for name in names if could_load(files, SCHEMES[name])] or names
    if task == "decode":  # Tokens can always be joined, so where nothing fits, the simplest scheme serves.
        return names or [next(iter(among or SCHEMES))]
    return names[:3] if task == "coverage" else names


def _suits_corpus(name: str, files: ModelFiles) -> bool:
    return not _reads_only_keywords(SCHEMES[name]) and not (files.vocab and lacks_companion(SCHEMES[name](files)))


def _usable_on_samples() -> list[str]:
    return [name for name, scheme in SCHEMES.items() if scheme.samples and not scheme.absent_library()]


def _reads_only_keywords(scheme: type[Scheme]) -> bool:
    file = scheme.declared(KeywordFile)
    return file is not None and file.is_only_use


def lacks_companion(scheme: Scheme) -> bool:
    """Whether the scheme runs without its seg_dict or BPE model, on a vocab that was made with one."""
    if scheme.is_approximate:
        return True
    splitters = {"seg_dict", "bpe_model"}.intersection(scheme.accepts)
    if not splitters or not splitters.isdisjoint(scheme.files.given):
        return False
    vocab = scheme.vocab
    if all(char in vocab for char in CHINESE):
        return _known_share(scheme, CHINESE) < _FITS_FROM
    return 5 * sum(text.startswith("▁") or text.endswith("@@") for text in vocab.sample) > len(vocab.sample)


def assess(scheme: Scheme) -> Fit:
    matcher = scheme.part(Matcher)
    if reason := scheme.obstacle() or matcher.objection():
        return Fit(scheme, 0.0, reason)
    sample = scheme.vocab.sample
    share = sum(map(matcher.produces, sample)) / max(len(sample), 1)
    if share < _FITS_FROM:  # not worth loading the scheme's libraries
        return Fit(
            scheme,
            share * (1 - _WEIGHT_OF_TYPICAL_TEXT),
            message("fit-low", "It can produce only {share:.0%} of the vocab.", share=share),
        )
    try:
        typical = max(_known_share(scheme, text) for text in matcher.typical)
    except InputError as error:
        return Fit(scheme, 0.0, error.message)
    reason = message(
        "fit",
        "It can produce {share:.0%} of the vocab, and encodes {typical:.0%} of typical text.",
        share=share,
        typical=typical,
    )
    return Fit(scheme, share * (1 - _WEIGHT_OF_TYPICAL_TEXT * (1 - typical)), reason)


def better_schemes(files: ModelFiles, name: str, text: str) -> list[str]:
    """The schemes that suit the files better than this one, and encode the text cleanly."""
    if name not in SCHEMES:  # Users who bring their own code know better than a guess.
        return []
    ranking = rank_schemes(files)
    own = next(fit.score for fit in ranking if fit.scheme.name == name)
    rivals = (
        fit.scheme for fit in ranking if fit.fits and fit.score > own + 0.01 and could_load(files, type(fit.scheme))
    )
    return [scheme.name for scheme in rivals if scheme.run(text).outcome == "ok"]


def _known_share(scheme: Scheme, text: str) -> float:
    lost = {at for token in scheme.run(text).lost for at in range(*token.span or (0, 0))}
    known = sum(at not in lost and not char.isspace() for at, char in enumerate(text))  # most schemes need no space
    return known / (known + len(lost))
