"""The entry point. Command NAME is the object NAME of the module `letterhall_cli.NAME`."""

import importlib
import os
import sys
from typing import NoReturn

import click

from letterhall.runtime.errors import ServiceError, StartupError
from letterhall_cli.lazy import LazyGroup

COMMANDS = {
    "serve": "Run the whole hall on this machine.",
    "run": "Run one service, as a container would.",
    "words": "Check, find and export words.",
    "solve": "Ask the AI about positions, without a server.",
    "arena": "Play matches between computer players.",
    "review": "Replay a GCG file and say what was missed.",
    "db": "Look after the database.",
    "accounts": "Look after players' accounts.",
}
INTERRUPTED = 130


def load(name: str) -> click.Command:
    command: click.Command = getattr(importlib.import_module(f"letterhall_cli.{name}"), name)
    return command


letterhall = click.version_option(package_name="letterhall")(
    LazyGroup(
        name="letterhall",
        help="Word games to play online, which anyone can host with one command.",
        summaries=COMMANDS,
        load=load,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
)


def main() -> NoReturn:
    """Run the command. Any error that is not our own bug is one line and a non-zero exit."""
    # gRPC's C core writes unstructured chatter to standard error, and reads this on import.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    try:
        sys.exit(letterhall.main(prog_name="letterhall", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        fail(error.format_message(), error.exit_code)
    except StartupError as error:
        fail(str(error), os.EX_CONFIG)
    except ServiceError as error:
        fail(error.message, 1)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)
    except click.Abort:
        sys.exit(INTERRUPTED)


def fail(message: str, exit_code: int) -> NoReturn:
    click.echo(f"Error: {' '.join(line.strip() for line in message.splitlines())}", err=True)
    sys.exit(exit_code)
