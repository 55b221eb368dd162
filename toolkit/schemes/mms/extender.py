"""The MMS voices take more tokens as wav2vec2 does."""

from ..wav2vec2.extender import TransformersExtender
from .scheme import MmsTts

MmsTts.has(TransformersExtender)
