"""Advice about the seg_dict, in both of FunASR's pipelines."""

from ...messages import Message, message, printable
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.scheme import is_han
from ...pipeline.steps.kept_symbols import SYMBOLS, tag_advice
from ...pipeline.steps.pieces import PieceScheme

_LONGEST_WORD = 40


class FunAsrAdvisor(Advisor[PieceScheme]):
    def explain(self, loss: LostText) -> Advice | None:
        if self.values.get("punctuation-model"):
            return None
        if self.files.seg_dict is not None:
            return self._unlisted(loss, self.files.seg_dict.name)
        if self.scheme.has_model:
            return None
        if SYMBOLS.name in self.values and loss.cause == "tag":
            return tag_advice(loss, self.vocab, self.scheme.toolkit, self.values[SYMBOLS.name])
        if loss.source.isascii() and loss.source.isalpha() and self.vocab.has_continued_pieces:
            said = message(
                "funasr-advice-no-seg-dict",
                "{text!q} is lost because no seg_dict was given. With one, FunASR lower-cases each word and splits it "
                "into the vocab's pieces. Add the file seg_dict from the model's folder.",
                text=loss.source,
            )
            return Advice(loss.cause, said)
        return None

    def _add_line(self, text: str, file: str, key: str, pieces: list[str]) -> Message:
        return message(
            "funasr-advice-unlisted",
            "{text!q} gets no tokens from {file}, in which FunASR looks it up in lower case. Add the line "
            "“{line}” at the end of that file.",
            text=text,
            file=file,
            line=printable(" ".join([key, *pieces])),
        )

    def _unlisted(self, loss: LostText, file: str) -> Advice | None:
        word = loss.tokens[0].text
        if [token.origin for token in loss.tokens] != ["unlisted"] or word == "<unk>" or word.split() != [word]:
            return None
        if loss.cause != "not-in-lexicon" and word not in self.vocab:
            return None
        if pieces := self._pieces(word) or self._pieces(word.lower()) or self._pieces(word.upper()):
            said = self._add_line(loss.source, file, word.lower(), pieces)
        else:
            said = message(
                "funasr-advice-no-pieces",
                "{text!q} gets no tokens from {file}, and the vocab has no pieces that spell it. Write it in another "
                "way that sounds the same or, as a last resort, add it to both files and train the model on it.",
                text=loss.source,
                file=file,
            )
        return Advice(loss.cause, said)

    def _pieces(self, word: str) -> list[str] | None:
        """The fewest tokens that spell a word. Each but the last ends with @@, unless it is a Han character."""
        if len(word) > _LONGEST_WORD:
            return None
        from_here: dict[int, list[str]] = {len(word): []}
        for start in reversed(range(len(word))):
            ways = [
                [piece, *rest]
                for end, rest in from_here.items()
                if (piece := word[start:end] + ("@@" if rest and not is_han(word[start:end]) else "")) in self.vocab
            ]
            if ways:
                from_here[start] = min(ways, key=len)
        return from_here.get(0)


class RuntimeAdvisor(FunAsrAdvisor):
    def _add_line(self, text: str, file: str, key: str, pieces: list[str]) -> Message:
        if text == key:
            return super()._add_line(text, file, key, pieces)
        return message(
            "funasr-advice-unlisted-case",
            "{text!q} gets no tokens from {file}. Add the line “{line}” at the end of that file, and write {key!q} in "
            "the list, because FunASR's C++ runtime does not lower-case a hotword.",
            text=text,
            file=file,
            line=printable(" ".join([key, *pieces])),
            key=key,
        )
