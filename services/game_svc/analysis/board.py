"""The analysis board's use cases, and who may have each."""

from dataclasses import dataclass

from game_svc.analysis import records, setups, variations
from game_svc.analysis.fair_play import FairPlay
from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.model.access import ACCOUNTS
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.player import Session
from game_svc.model.table import Kind, Table, local_name
from game_svc.model.table import Seat as TableSeat
from game_svc.players.door import Door
from game_svc.support import limits
from game_svc.support.threads import Threads
from game_svc.tables.store import TableStore
from letterhall import wire
from letterhall.positions import position_message
from letterhall.rules import Action, Game, Json, Moved, TileSet, preview, view
from letterhall.sentences import say
from letterhall.v1.analysis_board_pb2 import ReadRecordResponse, ShowPositionResponse, Variation
from letterhall.v1.analysis_pb2 import Analysis

MOVES_LISTED = 8
MAX_MS = 2000
# Any longer counts against a tighter limit too.
BRIEF_MS = 500
READING_BACKLOG = 8


@dataclass(frozen=True, slots=True)
class _Reached:
    start: Game
    game: Game
    # The finished game that it starts from, if any.
    table: Table | None


class AnalysisBoard:
    def __init__(
        self,
        store: TableStore,
        lexicon: Lexicon,
        ai: Ai,
        door: Door,
        fair_play: FairPlay,
        limiter: limits.Limiter,
        *,
        takes_setups: bool,
    ) -> None:
        self._store = store
        self._lexicon = lexicon
        self._ai = ai
        self._door = door
        self._fair_play = fair_play
        self._limiter = limiter
        self.takes_setups = takes_setups
        self.thread = Threads("records", 1, READING_BACKLOG)

    async def show(self, variation: Variation, network: str) -> ShowPositionResponse:
        self._limiter.take((limits.POSITIONS, network))
        reached = await self._reach(variation)
        game, table = reached.game, reached.table
        seat = game.history[-1].seat if game.to_move is None else game.to_move
        shown = view(game, seat, 0)
        for number, each in enumerate(shown["seats"]):
            each |= _who(table.seats[number] if table else TableSeat(Kind.LOCAL), number)
        reply = ShowPositionResponse(
            view=wire.view_message(shown),
            setup=setups.setup_of(shown),
            drawn=_was_drawn(variation, reached, seat) and bool(shown.get("rack")),
        )
        if table and table.game:
            entry = table.game.history[variation.turn]
            assert isinstance(entry, Moved)
            reply.turns.extend(variations.moved_turns(table.game))
            reply.played.CopyFrom(wire.action_message(entry.move))
        return reply

    async def analyse(
        self,
        variation: Variation,
        ms: int,
        played: Action | None,
        session: Session | None,
        network: str,
    ) -> Analysis:
        if variation.HasField("setup"):
            self._check_setups_taken()
            self._door.check(ACCOUNTS, session)
        if not 0 <= ms <= MAX_MS:
            raise bad_request(say("`ms` must be from 0 to {most}.", most=MAX_MS))
        player_id = session.player.id if session else None
        # A guest costs nothing to make, so guests share their address's allowance.
        asker = session.player.id if session and session.player.registered else network
        deep = [(limits.DEEP_ANALYSES, asker)] if ms > BRIEF_MS else []
        self._limiter.take((limits.ANALYSES, asker), (limits.NETWORK_ANALYSES, network), *deep)

        reached = await self._reach(variation)
        game, seat = reached.game, variations.mover_of(reached.game)
        if reached.table is None or variation.moves:
            await self._fair_play.check(game, seat, player_id)
        if played:
            preview(game, seat, variations.as_move(played))
        words_hash = reached.table.words_hash if reached.table else ""
        position = position_message(view(game, seat, 0), words_hash)
        return await self._ai.analyse_position(position, ms=ms, count=MOVES_LISTED, played=played)

    async def read(self, file: str, words: str, player_id: str) -> ReadRecordResponse:
        self._check_setups_taken()
        self._limiter.take((limits.RECORDS, player_id))
        record = await self.thread.run(records.read_record, file)
        if record.word_list and record.word_list in await self._lexicon.names():
            words = record.word_list
        words = words or "standard"
        return await self.thread.run(records.positions_of, record, words, await self._tiles(words))

    async def _reach(self, variation: Variation) -> _Reached:
        if bool(variation.game_id) == variation.HasField("setup"):
            raise bad_request(say("Give either `game_id` or `setup`."))
        table = None
        if variation.game_id:
            table = await self._store.load(variation.game_id)
            if table.game is None or not table.is_over:
                raise forbidden(say("That can be had only once the game is over."))
            start = variations.before_turn(table.game, variation.turn)
        else:
            self._check_setups_taken()
            tiles = await self._tiles(variation.setup.words or "standard")
            start = setups.game_of(variation.setup, tiles)
        moves = [wire.action_from_message(move) for move in variation.moves]
        return _Reached(start, variations.after_moves(start, moves), table)

    async def _tiles(self, words: str) -> TileSet:
        await self._lexicon.check_offered(words)
        return (await self._lexicon.unusable(words, ""))[2]

    def _check_setups_taken(self) -> None:
        if not self.takes_setups:
            raise forbidden(say("This hall analyses only its own finished games."))


def _who(seat: TableSeat, number: int) -> Json:
    if person := seat.person:
        return {
            "kind": seat.kind,
            "name": person.name,
            "player_id": person.id,
            "registered": person.registered,
        }
    return {"kind": seat.kind, "level": seat.level, "name": local_name(seat, number)}


def _was_drawn(variation: Variation, reached: _Reached, seat: int) -> bool:
    if not reached.table and not any(variation.setup.racks[seat : seat + 1]):
        return True
    tried = reached.game.history[reached.start.turn :]
    return any(isinstance(e, Moved) and e.seat == seat and e.outcome.drawn for e in tried)
