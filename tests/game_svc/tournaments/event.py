"""A tournament on a club's real service, as its director and players work it."""

from game_svc.storage import schema
from game_svc.storage.tournaments import load_tournament
from tests.support.waiting import wait_until

START_SECONDS = 60


class Event:
    def __init__(self, club, players=4, format="swiss", *, start=True, director=None, **plan):
        self.club, self.director = club, director or club.account()
        plan = {"name": "Club night", "rules": "letterio", "start_seconds": START_SECONDS} | plan
        self.id = self.director.CreateTournament(format=format, **plan)["id"]
        self.clients = {}
        entering = [None] * players if isinstance(players, int) else players
        self.players = [self.enter(player) for player in entering]
        if start:
            self.direct("StartTournament")

    def enter(self, player=None):
        player = player or self.club.guest()
        player.JoinTournament(tournament_id=self.id)
        self.clients[player.id] = player
        return player

    def withdraw(self, player):
        return player.WithdrawFromTournament(tournament_id=self.id)

    def direct(self, call, **fields):
        return getattr(self.director, call)(tournament_id=self.id, **fields)

    def view(self):
        return self.club.anyone.GetTournament(tournament_id=self.id)

    def stored(self):
        with self.club.engine.begin() as connection:
            return load_tournament(connection, self.id)

    def wait_for(self, condition):
        """It reads the database until then, so only the service's own jobs move the event on."""

        def has_come():
            self.club.replica.wake()
            return condition(self.stored())

        wait_until(has_come, "the tournament")
        return self.view()

    def wait_for_round(self, number):
        return self.wait_for(
            lambda t: len(t.rounds) >= number and not any(p.needs_table for p in t.latest_round)
        )

    def wait_for_end(self):
        return self.wait_for(lambda t: t.ending and not any(t.undecided))

    def games(self):
        """The pairings of the latest round that have a game still to end."""
        return [p for p in self.view()["pairings"][-1] if p["state"] != "over"]

    def people(self, pairing):
        return [self.clients[each] for each in pairing["players"]]

    def begin(self, pairing):
        for player in self.people(pairing):
            player.StartGame(game_id=pairing["game"])

    def play(self, pairing, loser=1):
        self.begin(pairing)
        self.people(pairing)[loser].act(pairing["game"], "resign", turn=0)

    def play_round(self):
        for pairing in self.games():
            self.play(pairing)

    def row(self, player):
        return next(row for row in self.view()["standings"] if row["player"]["id"] == player.id)

    def record(self, player):
        row = self.row(player)
        return row["wins"], row["losses"], row["spread"]

    def tables(self):
        return self.club.rows(schema.games, tournament_id=self.id)

    def notes(self):
        return [note["text"] for note in self.view()["corrections"]]
