"""`letterhall accounts`. These write to the database, and running replicas follow at once."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

import click
from sqlalchemy import Connection

from game_svc.model import text
from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import system_clock
from game_svc.model.invite import MAX_DAYS, MAX_USES, USUAL_DAYS, new_invite
from game_svc.model.moderation import BAN_LIFTED, BANNED_FOR_GOOD, Sanction
from game_svc.model.player import Player
from game_svc.players import passwords
from game_svc.settings import DatabaseSettings
from game_svc.storage import bans
from game_svc.storage.admin_log import log_act
from game_svc.storage.administrators import appoint, appointment
from game_svc.storage.database import Conflict
from game_svc.storage.invites import add_invite
from game_svc.storage.lists import list_unfinished_ids
from game_svc.storage.loading import load_tables
from game_svc.storage.players import find_account, set_password
from game_svc.storage.saving import Change, save_tables
from game_svc.storage.transfer import transaction
from game_svc.tables import seating
from letterhall.runtime.settings import DEFAULT_PORTS, setting
from letterhall.sentences import say
from letterhall_cli.options import options_of


@dataclass(frozen=True, kw_only=True)
class InviteSettings(DatabaseSettings):
    public_url: str = setting(
        f"http://localhost:{DEFAULT_PORTS['web']}", "Where players open the hall.", metavar="URL"
    )


@click.group()
def accounts() -> None:
    """Look after players' accounts."""


@accounts.command(params=options_of(DatabaseSettings))
@click.argument("name")
@click.option("--password-stdin", is_flag=True, help="Read the new password from standard input.")
def reset_password(name: str, password_stdin: bool, **settings: Any) -> None:
    """Give the account NAME a new password, print it, and sign the account out everywhere."""
    password = sys.stdin.readline().rstrip("\r\n") if password_stdin else secrets.token_hex(10)
    password_hash = passwords.hash_new(password)
    with _account(name, settings) as (connection, player):
        set_password(connection, player.id, password_hash)
        what = say("Reset a password.")
        log_act(connection, AdminAct(None, system_clock(), what, player_id=player.id))
    click.echo(f"{player.name} has the new password." if password_stdin else password)


@accounts.command(params=options_of(DatabaseSettings))
@click.argument("name")
def ban(name: str, **settings: Any) -> None:
    """Sign the account NAME out, keep it from signing in, and take it off the leaderboards.

    It also leaves its tables. Its running games end, and count for no rating.
    """
    with _account(name, settings) as (connection, player):
        now = system_clock()
        bans.ban(connection, player.id, Sanction(), now)
        log_act(connection, AdminAct(None, now, BANNED_FOR_GOOD, player_id=player.id))
        _leave_waiting_tables(connection, player)
    click.echo(f"{player.name} is banned.")


@accounts.command(params=options_of(DatabaseSettings))
@click.argument("name")
def unban(name: str, **settings: Any) -> None:
    """Lift the ban on the account NAME."""
    with _account(name, settings) as (connection, player):
        if player.banned:
            now = system_clock()
            bans.lift_ban(connection, player.id, now)
            log_act(connection, AdminAct(None, now, BAN_LIFTED, player_id=player.id))
    click.echo(f"{player.name} may sign in again.")


@accounts.command(params=options_of(InviteSettings))
@click.option(
    "--uses",
    type=click.IntRange(1, MAX_USES),
    default=1,
    show_default=True,
    help="How many accounts it is good for.",
)
@click.option(
    "--days",
    type=click.IntRange(1, MAX_DAYS),
    default=USUAL_DAYS,
    show_default=True,
    help="How long it lasts.",
)
@click.option("--label", default="", help="Whom it is for. Only administrators see it.")
def invite(uses: int, days: int, label: str, **values: Any) -> None:
    """Print a link with which to join the hall. Its last segment is the code."""
    settings = InviteSettings(**values)
    if not settings.public_url.startswith(("http://", "https://")):
        raise click.BadParameter("It must begin http:// or https://.", param_hint="--public-url")
    made = new_invite(label, uses, days, system_clock())
    with transaction(settings.url) as connection:
        add_invite(connection, made, None)
    click.echo(f"{settings.public_url.rstrip('/')}/join/{made.code}")


@accounts.command(params=options_of(DatabaseSettings))
@click.argument("name")
def promote(name: str, **settings: Any) -> None:
    """Make the account NAME an administrator, who runs the hall at /admin."""
    click.echo(f"{_set_admin(name, settings, is_admin=True).name} is an administrator.")


@accounts.command(params=options_of(DatabaseSettings))
@click.argument("name")
def demote(name: str, **settings: Any) -> None:
    """Make the account NAME an ordinary member again."""
    click.echo(f"{_set_admin(name, settings, is_admin=False).name} is not an administrator.")


def _set_admin(name: str, settings: dict[str, Any], *, is_admin: bool) -> Player:
    with _account(name, settings) as (connection, player):
        if appoint(connection, player, is_admin, now := system_clock()):
            log_act(connection, AdminAct(None, now, appointment(is_admin), player_id=player.id))
    return player


def _leave_waiting_tables(connection: Connection, player: Player) -> None:
    unfinished = dict.fromkeys(list_unfinished_ids(connection, player.id))
    for table in load_tables(connection, unfinished):
        if table.game is None:
            left = seating.leave(table, player.id)
            after = replace(left, version=table.version + 1, updated_at_ms=system_clock())
            with suppress(Conflict):  # Play began at this very moment.
                save_tables(connection, Change(table, after))


@contextmanager
def _account(name: str, settings: dict[str, Any]) -> Iterator[tuple[Connection, Player]]:
    with transaction(DatabaseSettings(**settings).url) as connection:
        account = find_account(connection, text.name(name))
        if account is None:
            raise click.ClickException(f"No account is named {name}.")
        yield connection, account.player
