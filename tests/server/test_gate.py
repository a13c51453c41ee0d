import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

TOKEN = "a-token-of-some-length"


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def start_request(client, path, headers, body=b""):
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=20)
    connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n".encode() + body)
    return connection


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9", "Origin": "http://[::1]:9"}, 200),
        ({"Host": "foreign.example"}, 403),
        ({"Host": "localhost.foreign.example"}, 403),
        ({"Origin": "http://foreign.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    response = client.post("/v1/simplify", json={"text": "a"}, headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_beyond_loopback_every_api_route_needs_the_token(serve):
    client = serve(loopback=False, token=TOKEN)
    routes = client.get("/openapi.json", headers={"Host": "office.example"}).json()["paths"]
    for path, methods in routes.items():
        for header in ("", "Bearer wrong", f"Basic {TOKEN}"):
            status = client.request(next(iter(methods)), path, headers={"Authorization": header}).status_code
            assert status == (200 if path == "/healthz" else 401)
    assert client.get("/v1/levels", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200


@pytest.mark.parametrize(
    ("path", "headers", "body"),
    [
        ("/v1/simplify", "Content-Length: 1300000", b"{"),
        ("/v1/document", "Content-Length: 26000000", b""),
        ("/v1/batch", "Transfer-Encoding: chunked", b"200000\r\n" + b" " * 1_300_000),
    ],
    ids=["text", "upload", "chunked"],
)
def test_too_much_gets_413_before_it_has_all_been_sent(client, path, headers, body):
    with start_request(client, path, headers, body) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_the_limit_on_text_is_exact_and_holds_inside_a_document(client):
    assert client.post("/v1/simplify", json={"text": " " * 1_000_000}).status_code == 200
    assert client.post("/v1/simplify", json={"text": " " * 1_000_001}).status_code == 413
    assert client.post("/v1/document", files={"file": ("a.md", b"word " * 200_010)}).status_code == 413


def test_a_full_queue_gets_503_while_the_server_still_answers(serve, engine):
    client = serve(queue=1)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(client.post, "/v1/simplify", json={"text": "It is slow."})
        until(lambda: engine.read)
        refused = client.post("/v1/simplify", json={"text": "a"})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
        assert client.get("/healthz").json() == {"status": "ok"}
        engine.turns.release()
        assert waiting.result().status_code == 200
    until(lambda: client.post("/v1/simplify", json={"text": "a"}).status_code == 200)


def test_a_short_request_does_not_wait_for_a_long_one(client, engine):
    with ThreadPoolExecutor() as pool:
        long = pool.submit(client.post, "/v1/simplify", json={"text": "It is slow. " * 2000})
        until(lambda: engine.read)
        short = pool.submit(client.post, "/v1/simplify", json={"text": "We commence."})
        until(lambda: short.done() or engine.turns.release())
        assert (short.result().json()["text"], long.done()) == ("We start.", False)
        engine.turns.release(2000)


@pytest.mark.parametrize("streams", [False, True])
def test_work_stops_when_the_client_goes(serve, engine, streams):
    client, text = serve(queue=1), "It is slow. " * 5000
    content = {"files": {"file": ("a.txt", text.encode())}} if streams else {"json": {"text": text}}
    request = client.build_request("POST", "/v1/document/stream" if streams else "/v1/simplify", **content)
    headers = "\r\n".join(f"{name}: {request.headers[name]}" for name in ("Content-Type", "Content-Length"))
    with start_request(client, request.url.path, headers, request.read()):
        until(lambda: engine.read)
    until(lambda: engine.turns.release() or client.post("/v1/batch", json={"texts": []}).status_code == 200)
    assert len(engine.read) < 5000


def test_a_failure_is_logged_without_the_text(client, caplog):
    response = client.post("/v1/simplify", json={"text": "We crash the secret."})
    assert response.status_code == 500
    until(lambda: "RuntimeError" in caplog.text)
    assert "secret" not in caplog.text + response.text


def test_the_command_refuses_what_it_cannot_serve_safely(plainer, engine):
    assert plainer("serve", "--host", "0.0.0.0").failed_with("set a token")
    assert plainer("serve", "--token", "short").failed_with("at least 16")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert plainer("serve", "--port", taken.getsockname()[1]).failed_with("cannot listen", "in use")


def test_the_command_serves_the_default_model_on_loopback_and_logs_nothing():
    command = [sys.executable, "-m", "plainer", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            url = server.stdout.readline().split()[2]
            body = {"text": "We will commence the work prior to June."}
            assert url.startswith("http://127.0.0.1:")
            assert "start the work before" in httpx.post(f"{url}v1/simplify", json=body, trust_env=False).json()["text"]
        finally:
            server.terminate()
        assert server.stdout.read() == ""
