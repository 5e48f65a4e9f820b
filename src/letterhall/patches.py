"""Internal. What differs between two JSON values, as a live socket sends it.

A patch that is an object merges into an object by key, or into a list by index. Any other patch
replaces the value.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from letterhall.rules import Json
from letterhall.runtime.languages import translate
from letterhall.sentences import Sentence

_SENTENCE = "$sentence"
_ABSENT = object()


def between(before: Mapping[str, Any], after: Mapping[str, Any]) -> Json:
    """`after` must have every key of `before`, at every depth."""
    return {
        key: _patch(old, new)
        for key, new in after.items()
        if (old := before.get(key, _ABSENT)) != new
    }


def between_lists(before: Sequence[Any], after: Sequence[Any], first_index: int = 0) -> Json:
    """`after` must be no shorter. Both may be the ends of their lists, from `first_index` on."""
    return {
        str(first_index + index): _patch(before[index], new) if index < len(before) else new
        for index, new in enumerate(after)
        if index >= len(before) or before[index] != new
    }


def encode(patch: Json) -> str:
    """Sentences keep their templates, for `decode` to put into the reader's language."""
    return orjson.dumps(patch, _encode_subclass, orjson.OPT_PASSTHROUGH_SUBCLASS).decode()


def decode(text: str) -> Json:
    patch: Json = _decoder.decode(text) if _SENTENCE in text else orjson.loads(text)
    return patch


def _patch(before: Any, after: Any) -> Any:
    if isinstance(before, dict) and isinstance(after, dict):
        return between(before, after)
    if isinstance(before, list) and isinstance(after, list) and 0 < len(before) <= len(after):
        by_index = between_lists(before, after)
        if len(by_index) < len(after) or isinstance(after[0], dict):
            return by_index
    return after


def _encode_subclass(value: object) -> object:
    return {_SENTENCE: value.to_json()} if isinstance(value, Sentence) else str(value)


def _decode_object(data: Json) -> object:
    return translate(Sentence.from_json(data[_SENTENCE])) if _SENTENCE in data else data


_decoder = json.JSONDecoder(object_hook=_decode_object)
