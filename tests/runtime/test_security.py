import grpc
import pytest

from letterhall.runtime.errors import ServiceError, StartupError
from letterhall.runtime.security import Gate, LimitedToken
from letterhall.runtime.settings import GrpcSettings
from tests.support.certificates import self_signed

OUTSIDER = LimitedToken("outsider", {"Say"})


@pytest.mark.parametrize("token", [None, "wrong", "secre", "secrets"])
def test_a_caller_without_the_token_is_turned_away(start, connect, token):
    server = start(service_token="secret")
    stub = connect(server, service_token=token)
    with pytest.raises(ServiceError, match="refused the service token") as caught:
        stub.Say(b"hello")
    assert caught.value.code == "unavailable"
    with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED"):
        next(stub.Repeat(b"hello"))
    assert server.echo.requests == []


def test_the_token_opens_calls_and_probes_need_none(start, connect):
    server = start(service_token="secret\n")
    assert connect(server, service_token="secret").Say(b"hello") == b"hello"
    assert server.health("") == "SERVING"


def test_a_limited_token_opens_only_its_methods(start, connect):
    stub = connect(start(service_token="secret", limited_token=OUTSIDER), service_token="outsider")
    assert stub.Say(b"hello") == b"hello"
    with pytest.raises(grpc.RpcError, match="PERMISSION_DENIED"):
        next(stub.Repeat(b"hello"))


@pytest.mark.parametrize(
    ("settings", "limited", "complaint"),
    [
        (GrpcSettings(host="0.0.0.0"), None, "needs LETTERHALL_SERVICE_TOKEN"),
        (GrpcSettings(host="::", service_token=""), None, "needs LETTERHALL_SERVICE_TOKEN"),
        (GrpcSettings(), OUTSIDER, "needs LETTERHALL_SERVICE_TOKEN too"),
        (GrpcSettings(service_token="outsider"), OUTSIDER, "must differ"),
        (GrpcSettings(service_token="sécret"), None, "printable ASCII"),
        (GrpcSettings(service_token=" "), None, "printable ASCII"),
    ],
)
def test_tokens_that_would_protect_nothing_stop_the_start(settings, limited, complaint):
    with pytest.raises(StartupError, match=complaint):
        Gate(settings, limited)


def test_tls_serves_only_those_who_trust_its_certificate(start, connect, tmp_path):
    cert, key = self_signed(tmp_path / "ours")
    other, _ = self_signed(tmp_path / "other")
    server = start(tls_cert=cert, tls_key=key)
    assert connect(server, tls_ca=cert).Say(b"hello") == b"hello"
    for authority in (None, other):
        with pytest.raises(ServiceError, match="cannot be reached"):
            connect(server, tls_ca=authority).Say(b"hello")


@pytest.mark.parametrize("start", ["threads"], indirect=True)
def test_bad_tls_files_are_clear_errors(start, connect, tmp_path):
    cert, key = self_signed(tmp_path / "ours")
    _, other_key = self_signed(tmp_path / "other")
    with pytest.raises(StartupError, match="needs both"):
        start(tls_cert=cert)
    with pytest.raises(StartupError, match=r"Cannot read .*absent: No such file"):
        start(tls_cert=tmp_path / "absent", tls_key=key)
    with pytest.raises(StartupError, match="not a PEM certificate and its key"):
        start(tls_cert=cert, tls_key=other_key)
    with pytest.raises(StartupError, match="holds no PEM certificate"):
        connect(start(), tls_ca=key)
