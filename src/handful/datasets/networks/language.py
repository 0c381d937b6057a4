"""Sentence embeddings: BERT encoders in NumPy, and others through `transformers`."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from tokenizers import Tokenizer

from handful.core.threads import in_parallel
from handful.core.types import Array
from handful.datasets.networks import torch_models
from handful.datasets.networks.hub import ENGLISH, MULTILINGUAL, ModelFiles
from handful.datasets.networks.layers import Layers

_BATCH_TOKENS = 384
_USUAL_LENGTH = 256
_CHARACTERS_PER_TOKEN = 20  # More than any text has, so that only the unread end is cut off.
_WORD = re.compile(r"[^\W\d_]+")
_KNOWN_SHARE = 0.7
_STOP_SHARE = 0.2


def suited_text_model(texts: Sequence[str]) -> str:
    """Name the English model, if it knows most of the words, or if English grammar joins them."""
    vocabulary = Tokenizer.from_file(str(ModelFiles(ENGLISH).get("tokenizer.json"))).get_vocab()
    some = texts[:: 1 + len(texts) // 2000]
    words = [word[0].lower() for text in some for word in islice(_WORD.finditer(text), 50)]
    is_known = sum(word in vocabulary for word in words) >= _KNOWN_SHARE * len(words)
    is_jargon = sum(word in ENGLISH_STOP_WORDS for word in words) >= _STOP_SHARE * len(words)
    return ENGLISH if is_known or is_jargon else MULTILINGUAL


class TextModel:
    """Pools as the model's sentence-transformers settings say, and else by the mean."""

    def __init__(self, name: str) -> None:
        self._files = ModelFiles(name)
        self._config = self._files.settings("config.json")
        self._tokenizer = Tokenizer.from_file(str(self._files.get("tokenizer.json")))
        room = self._config.get("max_position_embeddings", np.inf) - 2
        declared = self._files.settings("sentence_bert_config.json").get("max_seq_length")
        self._length: int = declared or min(_USUAL_LENGTH, room)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._length)
        pooling = self._files.settings("1_Pooling/config.json")
        places = {"pooling_mode_cls_token": 0, "pooling_mode_lasttoken": -1}
        self._place = next((at for mode, at in places.items() if pooling.get(mode)), None)
        self.identity = self._files.identity(self._length, self._place)

    def embed(self, texts: Sequence[str]) -> Array:
        """Texts of one length go together, so nothing is padded and none affects another."""
        starts = (text[: _CHARACTERS_PER_TOKEN * self._length] for text in texts)
        tokens = [self._tokenizer.encode(start).ids or [0] for start in starts]
        by_length = defaultdict[int, list[int]](list)
        for index, ids in enumerate(tokens):
            by_length[len(ids)].append(index)
        batches = [
            batch
            for length, own in by_length.items()
            for batch in np.array_split(own, min(len(own), 1 + len(own) * length // _BATCH_TOKENS))
        ]
        vectors = self._run([np.array([tokens[index] for index in batch]) for batch in batches])
        return np.concatenate(vectors)[np.argsort(np.concatenate(batches))]

    @cached_property
    def _run(self) -> Callable[[list[Array]], list[Array]]:
        config = self._config
        is_plain_bert = (
            config.get("architectures") == ["BertModel"]
            and config.get("hidden_act") == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
        )
        if not is_plain_bert or torch_models.has_gpu():
            states = torch_models.token_embedder(self._files)
            return lambda batches: [self._pooled(states(ids)) for ids in batches]
        layers = Layers(
            self._files.weights(), config["num_attention_heads"], config["layer_norm_eps"]
        )
        return partial(in_parallel, lambda ids: self._pooled(_bert(layers, config, ids)))

    def _pooled(self, states: Array) -> Array:
        return states.mean(axis=1) if self._place is None else states[:, self._place]


def _bert(layers: Layers, config: dict[str, Any], ids: Array) -> Array:
    word, position, token_type = (
        layers.weights[f"embeddings.{kind}_embeddings.weight"]
        for kind in ("word", "position", "token_type")
    )
    tokens = word[ids] + position[: ids.shape[1]] + token_type[0]
    tokens = layers.norm("embeddings.LayerNorm", tokens)
    for depth in range(config["num_hidden_layers"]):
        name = f"encoder.layer.{depth}"
        change = layers.attention(f"{name}.attention.self", tokens, tokens)
        change = layers.linear(f"{name}.attention.output.dense", change)
        tokens = layers.norm(f"{name}.attention.output.LayerNorm", tokens + change)
        change = layers.perceptron(f"{name}.intermediate.dense", f"{name}.output.dense", tokens)
        tokens = layers.norm(f"{name}.output.LayerNorm", tokens + change)
    return tokens
