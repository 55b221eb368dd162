"""sherpa-onnx: its text2token types, its hotwords and its voices."""

from ...pipeline.scheme import give_later

give_later(__name__, "KeywordFile", "hotwords_file", "keywords_file")
give_later(__name__, "Advisor", "keyword_advice")
give_later(__name__, "Recogniser", "recognisers")
give_later(__name__, "Splitter", "voice_splitter")
give_later(__name__, "Builder", "builders")
