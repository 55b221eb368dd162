"""Transformers' Wav2Vec2CTCTokenizer, which HuBERT, WavLM, MMS and w2v-BERT use too."""
