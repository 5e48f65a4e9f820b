"""Takes subscriptions, checks whose they are, and routes each piece of news to the feeds."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterable

from game_svc.live.games import GameFeed
from game_svc.live.lobby import LobbyFeed
from game_svc.live.own_games import OwnGamesFeed
from game_svc.live.presence import Presence
from game_svc.live.stream import Act, Feed, Stream, Subscription
from game_svc.live.tournaments import TournamentFeed
from game_svc.model.access import KNOWN_VISITORS, VISITORS
from game_svc.model.player import hash_token
from game_svc.model.table import Table
from game_svc.players.door import Door
from game_svc.players.sessions import Sessions
from game_svc.storage.database import Database
from game_svc.support import metrics
from game_svc.support.loops import Backlog, survive
from game_svc.tables.store import TableStore
from game_svc.tables.uptime import Uptime
from game_svc.tables.views import Views
from letterhall.runtime.errors import unavailable
from letterhall.sentences import say
from letterhall.v1.game_pb2 import WatchRequest, WatchResponse

MAX_SUBSCRIPTIONS = 20_000


class Hub:
    def __init__(
        self,
        store: TableStore,
        database: Database,
        sessions: Sessions,
        door: Door,
        views: Views,
        uptime: Uptime,
        presence: Presence,
    ) -> None:
        self._store = store
        self._sessions = sessions
        self._door = door
        self._uptime = uptime
        self._presence = presence
        self._games = GameFeed(store, database, views)
        self._lobby = LobbyFeed(database)
        self._own_games = OwnGamesFeed(store, database)
        self.tournaments = TournamentFeed()
        self._by_player: dict[str, set[Subscription]] = {}
        self._new = Backlog(self._admit, batch=50)
        self._changed_players = Backlog(self._check_again, batch=500)
        self._heard_while_admitting: set[str] | None = None

    async def run(self) -> None:
        feeds = (
            self._games.stale,
            self._games.unverified,
            self._lobby.stale,
            self._own_games.stale,
            self._own_games.changed_elsewhere,
            self._own_games.unsent,
            self.tournaments.stale,
            self._presence.unwritten,
        )
        await asyncio.gather(*(b.run() for b in (self._new, self._changed_players, *feeds)))

    async def watch(
        self, requests: AsyncIterable[WatchRequest], act: Act
    ) -> AsyncGenerator[WatchResponse]:
        """Runs until the caller hangs up. Its subscriptions outlive the end of its requests."""
        stream = Stream(self._end, act)
        reading = asyncio.create_task(self._read(requests, stream))
        try:
            async for response in stream.responses():
                yield response
        finally:
            reading.cancel()
            stream.close()
            for subscription in list(stream.subscriptions.values()):
                self._end(subscription)

    def table_saved(self, table: Table) -> None:
        self._games.publish(table)
        self._own_games.publish(table)
        self.tournaments.hear_of(table.id)
        self._lobby.invalidate()

    def game_changed(self, game_id: str, version: int) -> None:
        def tell_feeds(_commit: object = None) -> None:
            self._games.hear_of(game_id, version)
            self._own_games.hear_of(game_id, version)
            self.tournaments.hear_of(game_id)
            self._lobby.invalidate()

        if commit := self._store.commit_under_way(game_id):
            # Most likely the news of our own commit, which has outrun its reply.
            commit.add_done_callback(tell_feeds)
        else:
            tell_feeds()

    def game_may_have_changed(self, game_id: str) -> None:
        self._games.invalidate(game_id)
        self._own_games.hear_of(game_id)
        self.tournaments.hear_of(game_id)
        self._lobby.invalidate()

    def outage_ended(self) -> None:
        self._games.resend_clocks()

    def player_seated(self, player_id: str) -> None:
        self._own_games.invalidate([player_id])
        self._lobby.invalidate()

    def player_changed(self, player_id: str) -> None:
        self._sessions.forget(player_id)
        self._changed_players.add(player_id)
        self.tournaments.hear_of(player_id)
        if self._heard_while_admitting is not None:
            self._heard_while_admitting.add(player_id)

    def anything_may_have_changed(self) -> None:
        self._games.invalidate_all()
        self._own_games.invalidate_all()
        self.tournaments.invalidate_all()
        self._lobby.invalidate()
        self._changed_players.add_all(self._by_player)

    async def _read(self, requests: AsyncIterable[WatchRequest], stream: Stream) -> None:
        try:
            async for request in requests:
                for each in (request, *request.more):
                    self._take(each, stream)
                if stream.backlog > 2 * MAX_SUBSCRIPTIONS:
                    return stream.close()  # It asks for more and reads nothing.
        except Exception:
            return stream.close()

    def _take(self, request: WatchRequest, stream: Stream) -> None:
        subject = request.WhichOneof("subject")
        if subject == "heartbeat":
            self._uptime.hear_front_end()
            echo = WatchResponse(heartbeat=True, takes_actions=True)
            return stream.send("heartbeat", lambda: [echo], kept=1)
        if subject == "action":
            return stream.act(request)
        if earlier := stream.subscriptions.get(request.subscription):
            self._end(earlier)
        if subject == "cancel":
            return None
        feeds: dict[str | None, Feed] = {
            "lobby": self._lobby,
            "my_games": self._own_games,
            "tournament_id": self.tournaments,
        }
        feed = feeds.get(subject, self._games)
        token_hash = hash_token(request.player_token) if request.player_token else None
        game_id = request.game_id or request.tournament_id or request.watched_game_id
        subscription = Subscription(request.subscription, stream, feed, game_id, token_hash)
        subscription.is_away, subscription.takes_changes = request.away, request.changes
        stream.subscriptions[subscription.id] = subscription
        metrics.SUBSCRIPTIONS.inc()
        if len(stream.subscriptions) > MAX_SUBSCRIPTIONS:
            return stream.refuse(
                subscription, unavailable(say("The server is full. Try again soon."))
            )
        return self._new.add(subscription)

    async def _admit(self, batch: list[Subscription]) -> None:
        self._heard_while_admitting = set()
        if not await survive(self._subscribe(batch)):
            for subscription in batch:
                message = say("Live updates cannot be had just now. Try again in a moment.")
                subscription.stream.refuse(subscription, unavailable(message))
        self._changed_players.add_all(self._heard_while_admitting)
        self._heard_while_admitting = None

    async def _check_again(self, player_ids: list[str]) -> None:
        """End the subscriptions of sessions that ended, and show chat afresh after a mute."""
        held = [s for player_id in player_ids for s in self._by_player.get(player_id, ())]
        muted_before = {s: s.session and s.session.muted for s in held}
        alive = await self._identify(held)
        await self._feed([s for s in alive if (s.session and s.session.muted) != muted_before[s]])

    async def _subscribe(self, batch: list[Subscription]) -> None:
        await self._feed(await self._identify(batch))

    async def _identify(self, subscriptions: list[Subscription]) -> list[Subscription]:
        """Give each its session, or refuse it. Returns those that are left."""
        sessions = await self._sessions.find({s.token_hash for s in subscriptions if s.token_hash})
        ended = {s.token_hash for s in subscriptions if s.session} - sessions.keys()
        endings = {each: await self._door.why_ended(each) for each in ended if each}
        for subscription in subscriptions:
            session = sessions.get(subscription.token_hash or "")
            need = KNOWN_VISITORS if subscription.feed is self._own_games else VISITORS
            if subscription.token_hash and not session:
                ending = endings.get(subscription.token_hash) or self._door.session_ended()
                subscription.stream.refuse(subscription, ending)
            elif refusal := self._door.refusal(need, session):
                subscription.stream.refuse(subscription, refusal)
            elif session and not subscription.ended:
                earlier, subscription.session = subscription.session, session
                if earlier is None:
                    self._by_player.setdefault(session.player.id, set()).add(subscription)
                    self._presence.add(subscription)
                elif earlier.muted != session.muted:
                    subscription.baseline = None
        return [subscription for subscription in subscriptions if not subscription.ended]

    async def _feed(self, subscriptions: list[Subscription]) -> None:
        by_feed = defaultdict(list)
        for subscription in subscriptions:
            by_feed[subscription.feed].append(subscription)
        for feed, group in by_feed.items():
            await feed.add([subscription for subscription in group if not subscription.ended])

    def _end(self, subscription: Subscription) -> None:
        subscription.ended = True
        del subscription.stream.subscriptions[subscription.id]
        metrics.SUBSCRIPTIONS.dec()
        subscription.feed.remove(subscription)
        self._presence.remove(subscription)
        if player_id := subscription.player_id:
            self._by_player[player_id].discard(subscription)
            if not self._by_player[player_id]:
                del self._by_player[player_id]
