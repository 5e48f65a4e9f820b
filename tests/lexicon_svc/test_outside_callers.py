"""What another team does, following docs/words.md."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import grpc
import pytest

from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub
from tests.support.processes import letterhall
from tests.support.tools import ROOT, require_program


def example(language, containing, address):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/words.md").read_text(), re.S)
    block = next(block for block in blocks if containing in block)
    return block.replace("localhost:50051", address)


def test_the_python_example(lexicon_service):
    program = example("python", "CheckWords", lexicon_service.address)
    assert len(program.splitlines()) <= 5
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "[True, False]\n"


def test_the_grpcurl_example(lexicon_service):
    command = example("sh", "grpcurl", lexicon_service.address).replace("\\\n", "")
    output = subprocess.check_output([require_program("grpcurl"), *shlex.split(command)[1:]])
    assert json.loads(output)["valid"] == [True, False]


def test_an_outside_token_checks_words_but_cannot_export_them(start_service, tmp_path):
    (tmp_path / "club.txt").write_text("qi\nx-ray\n")
    words = f"club={tmp_path / 'club.txt'}"
    service = start_service("lexicon", service_token="inner", lexicon_token="outer", words=words)
    assert "skipped 1 line" in service.output()

    ask = ("words", "check", "qi", "cat", "--server", service.address, "--list", "club")
    assert letterhall(*ask, service_token="outer").stdout == "QI valid\nCAT invalid\n"
    assert "token" in letterhall(*ask).stderr
    with grpc.insecure_channel(service.address) as channel:
        export = LexiconServiceStub(channel).ExportWords(
            pb.ExportWordsRequest(), metadata=[("authorization", "Bearer outer")]
        )
        with pytest.raises(grpc.RpcError) as raised:
            next(export)
    assert raised.value.code() == grpc.StatusCode.PERMISSION_DENIED


@pytest.mark.parametrize("is_opened", [False, True])
def test_an_outside_token_searches_only_if_the_operator_says_so(start_service, is_opened):
    tokens = {"service_token": "inner", "lexicon_token": "outer"}
    service = start_service("lexicon", lexicon_search=str(is_opened), **tokens)
    ask = ("words", "find", "--anagram", "tac", "--server", service.address)
    done = letterhall(*ask, service_token="outer")
    assert done.stdout == "ACT\nCAT\n" * is_opened
    assert ("--lexicon-search" in done.stderr) != is_opened


def test_the_python_client_that_needs_only_the_proto(lexicon_service, tmp_path):
    shutil.copy(ROOT / "protos/letterhall/v1/lexicon.proto", tmp_path)
    program = example("python", "FindWords", lexicon_service.address)
    assert "letterhall" not in program
    output = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=tmp_path)
    assert output.split() == ["ACT", "CAT"]


def test_the_grpcurl_client_that_needs_only_the_proto(lexicon_service, tmp_path):
    shutil.copy(ROOT / "protos/letterhall/v1/lexicon.proto", tmp_path)
    command = example("sh", "FindWords", lexicon_service.address).replace("\\\n", "")
    arguments = [require_program("grpcurl"), *shlex.split(command)[1:]]
    assert json.loads(subprocess.check_output(arguments, cwd=tmp_path))["words"] == ["ACT", "CAT"]
