"""Which toolkit a set of files belongs to, and which file plays which role."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from ..files.companions.bpe_model import BpeModel
from ..files.companions.lexicon import Lexicon
from ..files.model.build_note import NOTE_FILE, read_note
from ..files.model.folder import Folder, parsed
from ..files.model.layers import headers_of, layers_in
from ..files.model.members import DownloadError, Member
from ..files.model.model_files import Role
from ..files.vocab.vocab import Vocab, is_special
from ..messages import message
from ..pipeline.parts.builder import Builder
from ..pipeline.parts.evidence import has_value
from ..pipeline.parts.recogniser import Claim, Recogniser
from ..schemes import SCHEMES, all_schemes, warn_of
from . import uncovered

COMPANIONS: tuple[Role, ...] = ("bpe_model", "lexicon", "seg_dict", "punc_list")
BELONGS_FROM = 0.9  # a companion belongs to a vocab that has at least this share of its tokens

USUAL_VOCABS = ("tokens.txt", "tokens.json", "units.txt", "vocab.json", "vocab.txt", "dict.txt", "tokenizer.json")


class Sign(NamedTuple):
    recogniser: type[Recogniser]
    member: Member
    evidence: str


def recognisers() -> list[type[Recogniser]]:
    """The highest priority comes first."""
    declared = dict.fromkeys(filter(None, (scheme.declared(Recogniser) for scheme in all_schemes().values())))
    return sorted([*declared, uncovered.UncoveredRecogniser], key=attrgetter("priority"), reverse=True)


def require_free_ids(vocab: Vocab) -> None:
    """Refuse a vocab whose toolkit uses the ids after its last one."""
    for recogniser in recognisers():
        if objection := recogniser().objection_to_adding(vocab):
            raise vocab.source.error(objection)


def find_claim(folder: Folder, chosen: Mapping[str, Any]) -> Claim | None:
    claims = (_claim_by(recogniser, folder, chosen) for recogniser in recognisers())
    claim = next(filter(None, claims), None)
    if claim and claim.takes is None and any(member.name.endswith((".onnx", ".ort")) for member in claim.configs):
        claim.takes = "nothing"  # It is known by sherpa-onnx's metadata, and is no transducer.
    if claim is None or claim.schemes == ("hf",):
        claim = _built_claim(folder) or uncovered.by_vocab(folder) or claim or uncovered.recognise(folder)
    if claim is None and (sign := sign_in_weights(folder)):
        claim = sign.recogniser().recognise_weights(folder, dict(chosen), sign.evidence)
        claim = claim and replace(claim, belongings=[*claim.belongings, sign.member], layers=sign.recogniser.layers)
    folder.require_arrived()
    return claim


def sign_in_weights(folder: Folder) -> Sign | None:
    """The toolkit whose own tensors the weights have, together with its layer over the vocab."""
    headers = headers_of(folder.members).read
    for recogniser in recognisers() if headers else ():
        if (pattern := recogniser.own_tensors) and (layer := next(layers_in(headers, recogniser.layers), None)):
            names = (name for header in headers.values() for name in header.shapes)
            if own := next(filter(re.compile(pattern).match, names), None):
                evidence = message(
                    "evidence-tensors",
                    "The names of these tensors show the kind of model: {names}.",
                    names=[*dict.fromkeys((layer.tensor, own))],
                )
                return Sign(recogniser, layer.member, evidence)
    return None


def _claim_by(recogniser: type[Recogniser], folder: Folder, chosen: Mapping[str, Any]) -> Claim | None:
    """A fault in an installed package must not keep other toolkits' models from opening."""
    try:
        claim = recogniser().recognise(folder, dict(chosen))
        return replace(claim, layers=recogniser.layers) if claim and claim.schemes else claim
    except Exception as error:
        built_in = (uncovered.UncoveredRecogniser, *(scheme.declared(Recogniser) for scheme in SCHEMES.values()))
        if recogniser in built_in or isinstance(error, DownloadError):
            raise
        warn_of(f"{recogniser.__module__}:{recogniser.__name__}", error)
        return None


def _built_claim(folder: Folder) -> Claim | None:
    """A vocab that was built here has a note that names its scheme."""
    note, member = read_note(folder), folder.named(NOTE_FILE)
    scheme = all_schemes().get(note.scheme) if note else None
    if not (scheme and member and (builder := scheme.declared(Builder))):
        return None
    if (vocab := folder.named(builder.file)) is None:
        return None
    evidence: list[str] = [has_value(member, "scheme", scheme.name)]
    return Claim(scheme.toolkit, (scheme.name,), evidence, [member], {"vocab": vocab})


def vocabs_in(folder: Folder) -> list[Member]:
    """Those with a usual name come first."""
    rank = {name: index for index, name in enumerate(USUAL_VOCABS)}
    return sorted(folder.in_role("vocab"), key=lambda member: rank.get(member.name, len(rank)))


def companions_of(vocab: Vocab, folder: Folder, roles: Iterable[Role]) -> dict[Role, Member]:
    """For each role, the file that agrees best with the vocab. A bpe.model is preferred to its bpe.vocab."""

    def merit(member: Member, role: Role) -> tuple[float, bool]:
        file = parsed(member, role)
        return round(agreement(vocab, file), 2), file.format == "spm-model"

    options = {role: [*folder.in_role(role)] for role in roles}
    return {role: max(found, key=lambda member: merit(member, role)) for role, found in options.items() if found}


def companions_in(folder: Folder, member: Member) -> list[Member]:
    """The files that belong to this vocab, in a folder that it shares with others."""
    vocab = parsed(member, "vocab")
    best = companions_of(vocab, folder, ("bpe_model", "lexicon"))
    return [each for role, each in best.items() if agreement(vocab, parsed(each, role)) >= BELONGS_FROM]


def agreement(vocab: Vocab, companion: object) -> float:
    """The share of a companion's tokens that the vocab has."""
    if isinstance(companion, BpeModel):
        tokens = [piece for piece in companion.pieces.texts if not is_special(piece)]
    elif isinstance(companion, Lexicon):
        tokens = [token for listing in companion.listings[:: 1 + len(companion) // 2_000] for token in listing.tokens]
    else:
        return 1.0
    return sum(token in vocab for token in tokens) / max(len(tokens), 1)
