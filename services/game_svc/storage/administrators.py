"""Making and unmaking administrators, whether on a page or at the command line."""

from sqlalchemy import Connection

from game_svc.model.errors import forbidden
from game_svc.model.moderation import Note, NoteKind
from game_svc.model.player import Player
from game_svc.storage.notes import drop_notes, leave_note
from game_svc.storage.players import set_admin
from letterhall.sentences import Sentence, say


def appoint(connection: Connection, player: Player, is_admin: bool, now: int) -> bool:
    """False if they already are what is asked."""
    if player.admin == is_admin:
        return False
    if is_admin and (not player.registered or player.banned or player.is_silenced(now)):
        raise forbidden(
            say("An administrator needs an account that is neither banned nor silenced.")
        )
    set_admin(connection, player.id, is_admin)
    drop_notes(connection, player.id, NoteKind.PROMOTED, NoteKind.DEMOTED)
    leave_note(connection, player.id, Note(NoteKind.PROMOTED if is_admin else NoteKind.DEMOTED))
    return True


def appointment(is_admin: bool) -> Sentence:
    """As the log has it."""
    return say("Made an administrator.") if is_admin else say("Unmade an administrator.")
