from contextlib import ExitStack

import pytest

from letterhall.runtime.channels import open_channel
from letterhall.runtime.settings import ClientSettings
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub
from lexicon_svc.main import Settings, build_server


@pytest.fixture
def start_lexicon(tmp_path):
    """Starts a replica on the test's data folder. Other keywords are word files' contents."""
    with ExitStack() as stack:

        def start(*, alphabet=(), amend=(), **lists):
            for name, text in lists.items():
                (tmp_path / f"{name}.txt").write_text(text)
            words = tuple(f"{name}={tmp_path / name}.txt" for name in lists)
            server = build_server(
                Settings(port=0, data_dir=tmp_path, words=words, alphabet=alphabet, amend=amend)
            )
            address = f"127.0.0.1:{server.start()}"
            stack.callback(server.stop)
            channel = open_channel("lexicon", address, ClientSettings(), timeout=60)
            return LexiconServiceStub(stack.enter_context(channel))

        yield start


@pytest.fixture(scope="module")
def lexicon(lexicon_service):
    with open_channel("lexicon", lexicon_service.address, ClientSettings(), timeout=60) as channel:
        yield LexiconServiceStub(channel)
