"""The protos' comments, which generated stubs do not keep."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

PROTOS = Path(__file__).parents[2] / "protos"


def read_comments() -> dict[str, str]:
    """The comment above each message, field and RPC, by `Name` or `Name.member`."""
    with tempfile.NamedTemporaryFile() as compiled:
        command = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTOS}"]
        command += ["--include_source_info", "--include_imports", f"-o{compiled.name}"]
        subprocess.run([*command, "letterhall/v1/mail.proto"], check=True)
        files = FileDescriptorSet.FromString(compiled.read()).file
    comments = {}
    for file in files:
        for place in file.source_code_info.location:
            match list(place.path):  # Field numbers of descriptor.proto, and indexes.
                case [4, message]:
                    name = file.message_type[message].name
                case [4, message, 2, field]:
                    owner = file.message_type[message]
                    name = f"{owner.name}.{owner.field[field].name}"
                case [6, service, 2, method]:
                    name = file.service[service].method[method].name
                case _:
                    continue
            # A sentence about how JSON differs from the proto means nothing here.
            text = re.sub(
                r" ?JSON (leaves|carries)[^.]*\.", "", " ".join(place.leading_comments.split())
            )
            if text:
                comments[name] = text
    return comments
