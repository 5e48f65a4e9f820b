"""Hints and definitions. Both reveal words, so both are gated."""

from collections.abc import Sequence
from urllib.parse import quote

from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.model.errors import forbidden, not_found
from game_svc.model.player import Player
from game_svc.model.table import Table
from game_svc.support import limits
from game_svc.tables.referee import game_of
from game_svc.tables.views import can_hint
from letterhall.rules import GameOver, NotYourTurn
from letterhall.sentences import say
from letterhall.v1 import lexicon_pb2
from letterhall.v1.game_pb2 import WordSense
from letterhall.v1.review_pb2 import RatedMove


class Advice:
    def __init__(self, lexicon: Lexicon, ai: Ai, limiter: limits.Limiter) -> None:
        self._lexicon = lexicon
        self._ai = ai
        self._limiter = limiter

    async def hint(self, table: Table, player: Player) -> Sequence[RatedMove]:
        game, seat = game_of(table), table.seat_of(player.id)
        if seat is None or sum(game.people) > 1 or game.options.rated:
            raise forbidden(say("Hints are only for your own unrated games against the computer."))
        if game.result:
            raise GameOver(say("This game is over."))
        if not can_hint(table, (seat,)):
            raise NotYourTurn(say("You can ask for a hint on your turn."))
        self._limiter.take((limits.ADVICE, player.id))
        return await self._ai.suggest(table, game, seat)

    async def define(self, table: Table, word: str) -> list[WordSense]:
        """The refusal is the same for every word that does not stand, real or not."""
        if table.game is None or word not in table.game.settled_words:
            raise not_found(say("Only words that stand in this game, past challenge, are defined."))
        return [
            WordSense(
                headword=sense.headword,
                part_of_speech=sense.part_of_speech,
                text=sense.text,
                model_written=sense.source == lexicon_pb2.SENSE_SOURCE_MODEL_WRITTEN,
            )
            for sense in await self._lexicon.define(table.options.words, table.words_hash, word)
        ]

    async def wiktionary_url(self, table: Table, word: str) -> str:
        """A search, since tiles have no accents or capitals. The English one has every language."""
        language = await self._lexicon.language_of(table.options.words, table.words_hash) or "en"
        return f"https://{language}.wiktionary.org/w/index.php?search={quote(word.lower())}"
