"""The six token types of sherpa-onnx's `text2token`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...files.companions.lexicon import Lexicon
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.placed import Place
from ...pipeline.parts.pronouncer import Pronouncer
from ...pipeline.parts.splitter import CharacterSplitter, Splitter
from ...pipeline.scheme import CHINESE, Parts, Run, Scheme, is_han, is_letter_or_mark
from ...pipeline.steps import pinyin
from ...pipeline.steps.pieces import BASIC_HAN, HAN, PieceScheme
from ...results import Note, Origin, Outcome, Token
from .builders import BpeBuilder, CjkCharBpeBuilder, IcefallBuilder
from .error_lines import SHERPA_ERRORS
from .keywords_file import TokensFile
from .loaders import PythonLoader

_HAN_WORD = re.compile(f"[{HAN}]+")


class Text2Token(Scheme):
    toolkit = "sherpa-onnx"
    on_unknown: Outcome = "dropped"
    error_lines = SHERPA_ERRORS
    parts: Parts = (TokensFile, PythonLoader)


class CjkCharMatcher(Matcher["CjkChar"]):
    def produces(self, token: str) -> bool:
        return is_letter_or_mark(token) and not token.isspace()


class CjkChar(Text2Token):
    name = "cjkchar"
    title = message("title-cjkchar", "Characters")
    gist = message("gist-cjkchar", "one token a character")
    task = "keywords"
    summary = message("summary-cjkchar", "Every character but whitespace is a token.")
    samples = {"vocab": "han-tokens.txt"}
    parts: Parts = (CjkCharMatcher, CharacterSplitter, IcefallBuilder)

    def split(self, text: Aligned) -> Iterable[Token]:
        return (token for token in self.characters(text) if not token.text.isspace())


class BpeSplitter(CharacterSplitter["Bpe"]):
    def place_of(self, char: str) -> Place:
        return self.scheme.place_in_words(char)


class BpeMatcher(Matcher["Bpe"]):
    def produces(self, token: str) -> bool:
        return self.scheme.is_piece(token)


class Bpe(Text2Token, PieceScheme):
    name = "bpe"
    title = message("title-bpe", "Word pieces")
    gist = message("gist-bpe", "SentencePiece splits the line")
    task = "keywords"
    summary = message("summary-bpe", "The whole line goes to SentencePiece.")
    samples = {"vocab": "bpe-tokens.txt", "bpe_model": "bpe.model"}
    needs = ("bpe_model",)
    approximates = True
    parts: Parts = (BpeMatcher, BpeSplitter, BpeBuilder)

    def split(self, text: Aligned) -> Iterable[Token]:
        return self.pieces(text)


class CjkCharBpeSplitter(CharacterSplitter["CjkCharBpe"]):
    def place_of(self, char: str) -> Place:
        return self.scheme.place_in_words(char, BASIC_HAN)


class CjkCharBpeMatcher(Matcher["CjkCharBpe"]):
    def produces(self, token: str) -> bool:
        return is_han(token) or self.scheme.is_piece(token)


class CjkCharBpe(Text2Token, PieceScheme):
    name = "cjkchar+bpe"
    title = message("title-mixed", "Han and word pieces")
    gist = message("gist-mixed", "for Chinese with English")
    task = "keywords"
    summary = message(
        "summary-cjkchar-bpe", "Han characters are tokens, and the stretches between them go to SentencePiece."
    )
    samples = {"vocab": "mixed-tokens.txt", "bpe_model": "bpe.model"}
    needs = ("bpe_model",)
    approximates = True
    parts: Parts = (CjkCharBpeMatcher, CjkCharBpeSplitter, CjkCharBpeBuilder)

    def split(self, text: Aligned) -> Iterable[Token]:
        return self.han_and_pieces(text)


class PinyinPronouncer(Pronouncer["PinyinScheme"]):
    def readings(self, text: Aligned) -> Iterable[pinyin.Reading]:
        return self.scheme.readings(text)

    def spell(self, reading: pinyin.Reading) -> list[Token]:
        return self.scheme.spell(reading)


class PinyinMatcher(Matcher["PinyinScheme"]):
    typical = (CHINESE,)

    def produces(self, token: str) -> bool:
        return pinyin.is_marked(token, pinyin.INITIAL, pinyin.FINAL)


class PinyinDecoder(Decoder["PinyinScheme"]):
    spells_sounds = True

    def detokenize(self, texts: list[str]) -> str:
        return pinyin.join_halves(texts)


class PinyinExplainer(Explainer["PinyinScheme"]):
    def notes(self, run: Run) -> Iterable[Note]:
        return pinyin.polyphone_notes(self.scheme.readings(Aligned.of(run.text)))


class PinyinSplitter(Splitter["PinyinScheme"]):
    def units(self, line: str) -> Sequence[str]:
        return pinyin.segments(line)


class PinyinAdvisor(Advisor["PinyinScheme"]):
    def explain(self, loss: LostText) -> Advice | None:
        has_letters = any(char.isalpha() and not pinyin.has_reading(char) for char in loss.source)
        if not has_letters or any(token.origin != "text" for token in loss.tokens):
            return None
        # In small letters, AI would be read as a syllable, which is not what the speaker said.
        is_english = loss.cause == "case" and loss.source.isascii()
        if not is_english and (loss.fix is not None or loss.cause not in ("absent", "script", "digit")):
            return None
        said = message(
            "pinyin-not-han",
            "{text!q} is not in Han characters, so it is not turned into pinyin, and the vocab lacks it as it is. "
            "Write Han characters that sound like it. For English, use a model that also has English phones, with "
            "the scheme phone+ppinyin.",
            text=loss.source,
        )
        return Advice("script" if loss.cause == "script" else "absent", said, keep_fix=False)

    def forced_reading(self, source: str, tokens: tuple[Token, ...]) -> str | None:
        reading = next(pinyin.readings(Aligned.of(source)))
        for syllable in pinyin.other_readings(reading):
            if all(part in self.vocab for part in self.scheme.token_texts(syllable)):
                return message(
                    "keyword-force-reading",
                    "To have it read {syllable}, write {wanted!q} in place of {written!q} in keywords.txt.",
                    syllable=syllable,
                    wanted=" ".join(self.scheme.token_texts(syllable)),
                    written=" ".join(token.text for token in tokens),
                )
        return None


class PinyinScheme(Text2Token):
    """A scheme in which the reading of a character decides its tokens."""

    libraries = ("pypinyin",)
    parts: Parts = (PinyinDecoder, PinyinExplainer, PinyinAdvisor, PinyinPronouncer, PinyinMatcher, PinyinSplitter)

    def readings(self, text: Aligned) -> Iterator[pinyin.Reading]:
        return pinyin.readings(text)

    def spell(self, reading: pinyin.Reading) -> list[Token]:
        origin: Origin = "text" if reading.syllable == reading.source else "reading"
        return [self.token(part, reading.span, origin) for part in self.token_texts(reading.syllable)]

    def token_texts(self, syllable: str) -> list[str]:
        return pinyin.halves(syllable)

    def split(self, text: Aligned) -> Iterable[Token]:
        return (token for reading in self.readings(text) for token in self.spell(reading))


class FullPinyinDecoder(PinyinDecoder):
    scheme: "FullPinyin"

    def detokenize(self, texts: list[str]) -> str:
        return " ".join(texts)


class FullPinyinMatcher(PinyinMatcher):
    scheme: "FullPinyin"

    def produces(self, token: str) -> bool:
        return pinyin.is_marked(token, pinyin.SYLLABLE)


class FullPinyin(PinyinScheme):
    name = "fpinyin"
    title = message("title-fpinyin", "Whole pinyin")
    gist = message("gist-fpinyin", "one syllable a character")
    task = "keywords"
    summary = message("summary-fpinyin", "Each Han character becomes one pinyin syllable with its tone mark.")
    samples = {"vocab": "fpinyin-tokens.txt"}
    parts: Parts = (FullPinyinDecoder, FullPinyinMatcher, IcefallBuilder)

    def token_texts(self, syllable: str) -> list[str]:
        return [syllable]


class PartialPinyin(PinyinScheme):
    name = "ppinyin"
    title = message("title-ppinyin", "Initials and finals")
    gist = message("gist-ppinyin", "pinyin in two halves")
    task = "keywords"
    summary = message("summary-ppinyin", "Each Han character becomes an initial and a final with its tone mark.")
    samples = {"vocab": "ppinyin-tokens.txt"}
    parts: Parts = (IcefallBuilder,)


class PhonePinyinMatcher(PinyinMatcher):
    scheme: "PhonePinyin"

    def produces(self, token: str) -> bool:
        return token in self.scheme.lexicon.tokens or super().produces(token)


class PhonePinyinSplitter(PinyinSplitter):
    scheme: "PhonePinyin"

    def units(self, line: str) -> Sequence[str]:
        return [unit for word in line.split() for unit in self._word_units(word)]

    def _word_units(self, word: str) -> Sequence[str]:
        segments = pinyin.segments(word) if _HAN_WORD.fullmatch(word) else []
        # Alone, a segment that the lexicon lists would be read from there.
        listed = any(part in self.scheme.lexicon.tokens_of for part in (word, *segments))
        return segments if segments and not listed else (word,)


class PhonePinyin(PinyinScheme):
    name = "phone+ppinyin"
    title = message("title-phones", "Phones and pinyin")
    gist = message("gist-phones", "English from a lexicon")
    task = "keywords"
    summary = message(
        "summary-phone-ppinyin", "Words in the lexicon become phones, and Han words become initials and finals."
    )
    samples = {"vocab": "phone-ppinyin-tokens.txt", "lexicon": "english-lexicon.txt"}
    needs = ("lexicon",)
    parts: Parts = (PhonePinyinMatcher, PhonePinyinSplitter)

    @property
    def lexicon(self) -> Lexicon:
        lexicon: Lexicon = self.files.given["lexicon"]
        return lexicon

    def split(self, text: Aligned) -> Iterable[Token]:
        for word in text.words():
            if word.text in self.lexicon.tokens_of:
                yield from (self.token(phone, word.span, "lexicon") for phone in self.lexicon.tokens_of[word.text])
            elif _HAN_WORD.fullmatch(word.text):
                yield from super().split(word)
            else:
                yield self.unknown(word.text, word.span, "unlisted")

    def readings(self, text: Aligned) -> Iterator[pinyin.Reading]:
        for word in text.words():
            if word.text not in self.lexicon.tokens_of and _HAN_WORD.fullmatch(word.text):
                yield from pinyin.readings(word)
