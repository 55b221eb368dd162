"""The part of a scheme that tells how well it suits a vocab that names no toolkit."""

from typing import ClassVar

from ...messages import message
from ..scheme import CHINESE, ENGLISH, Part, SchemeType, is_letter_or_mark


class Matcher(Part[SchemeType]):
    """Every scheme is asked, so a matcher must be quick, and must not import a slow library."""

    typical: ClassVar[tuple[str, ...]] = (CHINESE, ENGLISH, ENGLISH.upper())
    is_unmistakable: ClassVar[bool] = False  # it fits only its own kind of vocab, so it comes first when it fits

    def produces(self, token: str) -> bool:
        """Whether ordinary text can lead to this vocab entry."""
        return is_letter_or_mark(token)

    def objection(self) -> str | None:
        """Why this vocab cannot be the toolkit's, if that is plain from a token that it lacks."""
        if self.scheme.on_unknown == "unk" and self.scheme.stand_in is None:
            return message("objection-no-stand-in", "The vocab has no {token}.", token=self.scheme.stand_ins[0])
        return None
