"""A list on a running lexicon service, for `letterhall words --server`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import click
import grpc

from letterhall.rules import ENGLISH, Alphabet
from letterhall.runtime.channels import open_channel
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.settings import ClientSettings
from letterhall.runtime.status import from_rpc
from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub
from letterhall.wire import tiles_from
from lexicon_svc.bundled import STANDARD

WORDS_PER_CALL = 10_000
# Long enough for the service to read a list that nobody has used yet.
CALL_SECONDS = 20
# The reader of an export may be a pager.
EXPORT_SECONDS = 3600


class ServedList:
    def __init__(self, lexicon: LexiconServiceStub, name: str) -> None:
        self._lexicon = lexicon
        self._list = pb.WordListRef(name=name)

    def __iter__(self) -> Iterator[str]:
        request = pb.ExportWordsRequest(list=self._list, packed=True)
        try:
            for run in self._lexicon.ExportWords(request, timeout=EXPORT_SECONDS):
                # A service of the last release does not pack.
                yield from run.words or run.text.decode().split()
        except grpc.RpcError as error:
            raise from_rpc(error, "lexicon") from error

    @cached_property
    def alphabet(self) -> Alphabet:
        reply = self._lexicon.ListWordLists(pb.ListWordListsRequest(details=True))
        for each, details in zip(reply.lists, reply.details, strict=False):
            if each.name == (self._list.name or STANDARD):
                return tiles_from(details.tiles).alphabet
        return ENGLISH

    def check(self, words: Sequence[str]) -> list[bool]:
        verdicts: list[bool] = []
        for start in range(0, len(words), WORDS_PER_CALL):
            batch = words[start : start + WORDS_PER_CALL]
            request = pb.CheckWordsRequest(list=self._list, words=batch)
            verdicts += self._lexicon.CheckWords(request).valid
        return verdicts

    def find(self, kind: str, text: str) -> Iterator[str]:
        request = pb.FindWordsRequest(list=self._list, page_size=WORDS_PER_CALL)
        setattr(request, kind, text)
        while True:
            page = self._lexicon.FindWords(request)
            yield from page.words
            if not page.next_page_token:
                return
            request.page_token, request.list.hash = page.next_page_token, page.list.hash


@contextmanager
def served_list(server: str, name: str, settings: ClientSettings) -> Iterator[ServedList]:
    with open_channel("lexicon", server, settings, timeout=CALL_SECONDS) as channel:
        try:
            yield ServedList(LexiconServiceStub(channel), name)
        except ServiceError as error:
            call = error.__cause__
            if isinstance(call, grpc.RpcError) and call.code() is grpc.StatusCode.PERMISSION_DENIED:
                raise click.ClickException(
                    "The token for outside callers cannot export a list, "
                    "and can search only if the service has --lexicon-search."
                ) from error
            raise
