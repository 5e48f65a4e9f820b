"""A push service on loopback, and the browsers behind it. It shares no code with the sender."""

import base64
import hmac
import json
import secrets
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.waiting import wait_until

HANG = "hang"


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


def decrypt(body, private_key, auth):
    """RFC 8291, for a message of one record."""
    salt, senders, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
    assert len(record) <= int.from_bytes(body[16:20])
    own = private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    shared = private_key.exchange(ec.ECDH(), _point(senders))
    secret = _hkdf(auth, shared, b"WebPush: info\0" + own + senders, 32)
    key = _hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
    nonce = _hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def verify_vapid(authorization, public_key):
    """RFC 8292. Returns the claims, if that key signed them."""
    scheme, _, rest = authorization.partition(" ")
    fields = dict(part.strip().split("=", 1) for part in rest.split(","))
    assert (scheme, fields["k"]) == ("vapid", public_key)
    head, claims, signature = fields["t"].split(".")
    assert json.loads(decode(head))["alg"] == "ES256"
    r, s = decode(signature)[:32], decode(signature)[32:]
    der = utils.encode_dss_signature(int.from_bytes(r), int.from_bytes(s))
    _point(decode(public_key)).verify(der, f"{head}.{claims}".encode(), ec.ECDSA(hashes.SHA256()))
    claims = json.loads(decode(claims))
    assert time.time() < claims["exp"] <= time.time() + 24 * 3600
    return claims


@dataclass
class Push:
    headers: dict
    size: int
    text: str

    def __getitem__(self, key):
        return json.loads(self.text)[key]


class Subscriber:
    """One browser. Each request gets the next of `answers`, and the last one repeats."""

    def __init__(self, origin, answers):
        self.path = f"/push/{secrets.token_urlsafe(12)}"
        self.answers, self.received, self._seen = list(answers), [], 0
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encode(point), "auth": encode(self._auth)}
        self.subscription = {"endpoint": origin + self.path, "keys": keys}

    def receive(self, headers, body):
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        self.received.append(
            Push(headers, len(body), decrypt(body, self._key, self._auth).decode())
        )
        return answer

    @property
    def unread(self):
        return self.received[self._seen :]

    def next(self):
        push = wait_until(lambda: self.unread, "a push")[0]
        self._seen += 1
        return push


class PushService(ThreadingHTTPServer):
    """An answer is a status, a status and headers, or `HANG`."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.origin = f"http://{self.host}"
        self.subscribers, self.connections, self.closing = {}, 0, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def subscriber(self, *answers):
        subscriber = Subscriber(self.origin, answers or [201])
        self.subscribers[subscriber.path] = subscriber
        return subscriber


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.subscribers[self.path].receive(dict(self.headers), body)
        if answer == HANG:
            self.server.closing.wait()
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass
