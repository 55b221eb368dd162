"""A model: its files with their roles, its toolkit if the files name one, and its settings with their origins."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, get_args

from ..arguments import require, wrong_type
from ..drawable import Drawable
from ..errors import InputError, choice_error, file_error
from ..files.companions.bpe_model import BpeModel
from ..files.model.build_note import BuildNote, read_note
from ..files.model.folder import Folder, parsed, role_of
from ..files.model.members import Member
from ..files.model.model_files import ModelFiles, Role
from ..files.model.model_paths import paths_of_model
from ..files.vocab.sentencepiece_model import is_model
from ..files.vocab.vocab import Vocab
from ..languages import language_in, language_tag
from ..messages import message, sentences
from ..pipeline.parts.recogniser import Claim, Takes
from ..results import Found, Identity
from ..schemes import SCHEMES, scheme_named
from . import fit
from .loading import load_of
from .recognition import COMPANIONS, companions_of, find_claim, vocabs_in
from .uncovered import by_vocab
from .weights import Weights, weights_of


class RankedScheme(NamedTuple):
    scheme: str
    fits: bool
    reason: str


@dataclass(frozen=True, eq=False)
class Model(Drawable):
    """What `open_model` returns. Its files are read when they are first needed, and of its weights only the headers."""

    name: str | None = None  # None for files that were given one by one, and for the samples
    members: tuple[Member, ...] = ()
    _assigned: Mapping[Role, Member] = field(default_factory=dict)  # The user's choice overrules recognition.
    _format: str | None = None
    _notes: tuple[str, ...] = ()
    _scheme: str | None = None
    _settings: Mapping[str, object] = field(default_factory=dict)
    _places: tuple[Path, ...] = ()  # the folder, the archive and the files that the user named

    def identify(self) -> Identity:
        """Say which toolkit the model belongs to, with the evidence, its files and its settings.

        >>> identity = open_model("vocab/bpe.model").identify()
        >>> identity.scheme, identity.certain, identity.files["vocab"]
        ('bpe', False, 'bpe.model')
        """
        claim, candidates = self._claim, self._candidates
        scheme = candidates[0] if candidates else None
        guess = message("model-guess", "The files name no toolkit, so the schemes are guesses from the vocab.")
        evidence: list[str] = [*claim.evidence, *filter(None, [claim.obstacle])] if claim else [guess]
        return Identity(
            model=self.name,
            toolkit=claim.toolkit if claim else None,
            scheme=scheme,
            certain=claim is not None and claim.schemes == (scheme,),
            candidates=[*candidates],
            evidence=[*evidence, *filter(None, [self.weights.not_read])],
            files={**self._file_names(), **({"config": claim.configs[0].path} if claim and claim.configs else {})},
            settings=self.settings_for(scheme, {}) if scheme else {},
            output_size=self.output_size,
            warnings=[*self._notes, *self.warnings, *self.weights.faults.values()],
        )

    def choosing(self, scheme: str | None = None, settings: Mapping[str, object] | None = None) -> "Model":
        """The same files, with a scheme and settings of your choice.

        Args:
            scheme: The name of the scheme that you run. None keeps the model's own.
            settings: Settings by name. They overrule those of the model's files.

        >>> open_model("vocab/mixed-tokens.txt").choosing("wenet").schemes()
        ['wenet']
        """
        require(str | None, scheme=scheme)
        require(Mapping | None, settings=settings)
        if not all(isinstance(name, str) for name in settings or ()):
            raise wrong_type("settings", "Mapping[str, object]", settings)
        if scheme is None and not settings:
            return self
        chosen = replace(self, _scheme=scheme or self._scheme, _settings={**self._settings, **(settings or {})})
        if not settings or self._claim is None:  # What has been read is shared, unless a setting could change it.
            vars(chosen).update({key: getattr(self, key) for key in ("_folder", "_claim", "files")})
        return chosen

    def schemes(self, task: fit.Purpose = "encode") -> list[str]:
        """The model's own schemes, or else those that fit it, best first.

        Args:
            task: What the schemes must be able to do: `encode`, `decode` or `coverage`.

        >>> open_model("vocab/ppinyin-tokens.txt").schemes()[0]
        'ppinyin'
        """
        require(str, task=task)
        if task not in get_args(fit.Purpose):
            raise choice_error(message("a-task", "task"), task, get_args(fit.Purpose))
        if self._scheme:
            return [self._scheme]
        if (claim := self._claim) and claim.obstacle and not (task == "decode" and self.files.vocab):
            raise file_error(self.name or claim.toolkit, claim.obstacle)
        if claim and len(claim.schemes) == 1:
            return [*claim.schemes]
        return fit.schemes_for(task, self.files, claim.schemes if claim else ())

    @cached_property
    def files(self) -> ModelFiles:
        """The vocab and its companions."""
        found = {
            role: parsed(member, role, self._format if role == "vocab" else None)
            for role, member in self.roles.items()
            if not (role == "vocab" and self._built_vocab)
        }
        files = _completed(found | ({"vocab": self._built_vocab} if self._built_vocab else {}))
        if self.members and files.vocab is None and not self._dictionary:
            raise self._no_vocab()
        return (
            replace(files, rule_fsts=tuple(each.source() for each in self._claim.rule_fsts)) if self._claim else files
        )

    # For the rest of this package.

    @property
    def is_known(self) -> bool:
        return self._claim is not None

    @property
    def is_chosen(self) -> bool:
        """Whether the user has named the scheme."""
        return self._scheme is not None

    @property
    def is_settled(self) -> bool:
        """Whether the files or the user have named the scheme, so that it is not a guess."""
        return self.is_known or self._scheme is not None

    @property
    def takes(self) -> Takes | None:
        """The list of words that sherpa-onnx takes with this model. None if the files do not say."""
        takes = self._claim.takes if self._claim else None
        return "keywords" if takes == "hotwords" and "-kws-" in (self.name or "") else takes

    @cached_property
    def weights(self) -> Weights:
        return weights_of(self._folder, self._claim)

    @property
    def output_size(self) -> Found | None:
        layers = self.weights.layers
        return Found(layers[0].size, layers[0].member.path) if layers else self.stated_size

    @property
    def stated_size(self) -> Found | None:
        """What a config or the metadata says, which the weights may contradict."""
        return self._claim.output_size if self._claim else None

    @property
    def left_unread(self) -> list[str]:
        """What to say if the vocab is only a part of its file."""
        return self._claim.left_unread if self._claim and self._built_vocab else []

    def with_contents(self, changed: Mapping[str, bytes]) -> "Model":
        """The same model, with new bytes in the files that have these paths."""
        new = {path: Member.of_bytes(path, data) for path, data in changed.items()}
        assigned = {role: new.get(member.path, member) for role, member in self._assigned.items()}
        return replace(self, members=tuple(new.get(each.path, each) for each in self.members), _assigned=assigned)

    @property
    def paths(self) -> list[Path]:
        """The files and folders that no output may replace."""
        return paths_of_model(self._places, self.members)

    def takes_as_config(self, path: str) -> bool:
        """Whether the file would be this model's config, if it were given too. A config can have any name."""
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
            return False
        member = Member.of_file(path)
        return member in replace(self, members=(*self.members, member)).configs

    @property
    def configs(self) -> list[Member]:
        return self._claim.configs if self._claim else []

    @property
    def belongings(self) -> list[Member]:
        """The files that belong to the model, although they decide no id."""
        return [*(self._claim.belongings if self._claim else ()), *(layer.member for layer in self.weights.layers)]

    @property
    def build_note(self) -> BuildNote | None:
        """Where the vocab came from, if it was built here and has not changed since."""
        note = read_note(self._folder)
        return note if note and note.describes(self.files) else None

    def ranking(self) -> list[RankedScheme]:
        """Every scheme, best first. If one suits the tokens but could not load their file, the reason says so."""
        guesses, ranked = fit.schemes_for("encode", self.files), []
        if self.files.vocab is None and self.files.lexicon:
            return [
                RankedScheme(guesses[0], True, message("fit-dictionary", "It looks whole words up in the dictionary."))
            ]
        for each in fit.rank_schemes(self.files):
            name = each.scheme.name
            load = load_of(self.files, type(each.scheme)) if each.fits and name not in guesses else None
            ranked.append(RankedScheme(name, name in guesses, sentences(load and load.warning, each.reason)))
        return sorted(ranked, key=lambda each: not each.fits)

    def owns(self, scheme: str) -> bool:
        return self._claim is not None and (scheme in self._claim.schemes or scheme == self.takes == "hotwords")

    def settings_for(self, scheme: str, settings: Mapping[str, object]) -> dict[str, Found]:
        """Every setting of the scheme, from the user, else the files, else the default."""
        given = self.given_settings(scheme, settings)
        values = scheme_named(scheme)(self.files, {name: found.value for name, found in given.items()}).values
        return {
            name: Found(value, given[name].origin if name in given else "default") for name, value in values.items()
        }

    def given_settings(self, scheme: str, settings: Mapping[str, object]) -> dict[str, Found]:
        kind = scheme_named(scheme)
        declared = {setting.name for setting in kind.settings}
        # Another package's subclass of the model's scheme takes its settings from the same config.
        names = [scheme] if scheme in SCHEMES else [vars(base).get("name", "") for base in kind.__mro__]
        found = self._claim.settings if self._claim and any(map(self.owns, names)) else {}
        earlier = {**found, **{name: Found(value, "user") for name, value in self._settings.items()}}
        kept = {name: each for name, each in earlier.items() if name in declared and each.value is not None}
        return kept | {name: Found(value, "user") for name, value in settings.items()}

    def language(self, settings: Mapping[str, Found]) -> str:
        """The language that the model's files or these settings name, if they name one."""
        if self._claim and self._claim.language is not None:
            return language_tag(self._claim.language)
        # For a voice with a lexicon, "english" means any language but Chinese.
        return language_in({name: found for name, found in settings.items() if found.value != "english"})

    def refusal(self, scheme: str) -> InputError | None:
        """Why the model's own scheme can give no ids."""
        obstacle = self._claim.obstacle if self._claim and scheme in self._claim.schemes else None
        return file_error(self.name or scheme, obstacle) if obstacle else None

    def caveats(self, scheme: str) -> list[str]:
        if (claim := self._claim) and not self.owns(scheme):
            template = {"toolkit": claim.toolkit, "scheme": scheme}
            return [
                message(
                    "model-other", "This model is for {toolkit}, which may not give the ids of {scheme}.", **template
                )
            ]
        partial = [note for note in self._notes if getattr(note, "code", "") == "hub-snapshot"]  # it may lack a config
        return [*(claim.steps_not_run if claim else ()), *partial, *self.warnings]

    @cached_property
    def _folder(self) -> Folder:
        return Folder(self.members)

    @cached_property
    def _claim(self) -> Claim | None:
        given = self._assigned.get("vocab")
        if not self.members:
            return by_vocab(Folder([given])) if given else None
        claim = find_claim(self._folder, self._settings)
        if given and claim and claim.obstacle and "vocab" not in claim.files:  # It may be the file that is missing.
            return find_claim(Folder([*self.members, given]), self._settings)
        return claim

    @property
    def _built_vocab(self) -> Vocab | None:
        if self._claim is None or self._format:
            return None
        return self._claim.vocab if self._assigned.get("vocab") in (None, self._claim.files.get("vocab")) else None

    @cached_property
    def _candidates(self) -> list[str]:
        if self._scheme is None and self._claim and (len(self._claim.schemes) < 2 or self._claim.obstacle):
            return [*self._claim.schemes]
        return self.schemes()

    @cached_property
    def _dictionary(self) -> Member | None:
        """A lexicon that came with no other file is a model by itself."""
        if self._claim or self._format or self._assigned.keys() - {"lexicon"} or len(self._folder.candidates()) != 1:
            return None
        found = next(self._folder.in_role("lexicon"), None)
        return found if self._assigned.get("lexicon", found) == found else None

    @cached_property
    def roles(self) -> dict[Role, Member]:
        claim, folder = self._claim, self._folder
        roles = {**(claim.files if claim else {}), **self._assigned}
        if self._dictionary:
            return {"lexicon": self._dictionary}
        if claim is None and len(self.members) == 1 and self.members[0] not in roles.values():
            # A single file is taken as the vocab even if it is none, so that the reader can say what is wrong.
            return {"vocab": self.members[0], **roles}
        if (
            "vocab" not in roles
            and not self._built_vocab
            and (found := vocabs_in(folder) or [*folder.in_role("bpe_model")])
        ):
            roles["vocab"] = found[0]
        if "vocab" not in roles and not self._built_vocab:
            return roles
        vocab = self._built_vocab or parsed(roles["vocab"], "vocab", self._format)
        needed = {role for name in claim.schemes for role in scheme_named(name).needs} if claim else COMPANIONS
        return companions_of(vocab, folder, (role for role in needed if role not in roles)) | roles

    @cached_property
    def warnings(self) -> list[str]:
        warnings = [fault.message for fault in self._folder.faults.values()]
        warnings += self._claim.warnings if self._claim else []
        unused = [] if self._claim else [m.path for m in vocabs_in(self._folder) if m not in self.roles.values()]
        if unused and "vocab" not in self._assigned:
            used = self.roles["vocab"].path
            warnings.append(
                message(
                    "model-many-vocabs",
                    "The vocab is {used}. These are not used: {unused}.",
                    used=used,
                    unused=unused[:5],
                )
            )
        return warnings

    def _file_names(self) -> dict[str, str]:
        try:
            given = self.files.given
        except InputError:
            self._folder.require_arrived()
            if self._claim is None:
                raise
            return {}
        return {role: self.roles[role].path if role in self.roles else file.name for role, file in given.items()}

    def _no_vocab(self) -> InputError:
        """If a file has the name of a vocab, its own error is the most useful one."""
        if self._claim and self._claim.obstacle:
            return file_error(self.name or "", self._claim.obstacle)
        for member in self._folder.matching("*tokens*", "*vocab*", "units*", "words.txt", "dict*", "*.model"):
            try:
                parsed(member, role_of(member))
            except InputError as error:
                return error
        problem = message(
            "model-no-vocab",
            "there is no vocab among these files. Add the model's tokens.txt, vocab.json or bpe.model.",
        )
        return next(iter(self._folder.faults.values()), file_error(self.name or "", problem))


def _completed(given: dict[Role, Any]) -> ModelFiles:
    """A SentencePiece model alone is a whole model, in whichever role it was given."""
    vocab, bpe_model = given.get("vocab"), given.get("bpe_model")
    if vocab is None and bpe_model is not None:
        return ModelFiles.of(given | {"vocab": bpe_model.pieces})
    if bpe_model is None and vocab is not None and is_model(vocab.source.data):
        return ModelFiles.of(given | {"bpe_model": BpeModel(vocab)})
    return ModelFiles.of(given)
