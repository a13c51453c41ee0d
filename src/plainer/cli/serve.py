"""plainer serve"""

import socket
from typing import Annotated

from typer import Option

from plainer.cli import options as shared
from plainer.cli.inputs import chosen_glossary
from plainer.cli.terminal import needing_extra, say
from plainer.errors import UsageError
from plainer.simplifier import Simplifier

_SHORTEST_TOKEN = 16


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[str | None, Option(envvar="PLAINER_TOKEN", help="What every API request must carry.")] = None,
    model: shared.ModelOption = None,
    keep: shared.KeepOption = None,
    glossary: shared.GlossaryOption = None,
    threads: Annotated[int | None, Option(min=1, help="The number of workers. Default: one for each core.")] = None,
    queue: Annotated[int, Option(min=1, max=1000, help="How many requests may be in progress.")] = 64,
) -> None:
    """Serve the review page and the HTTP API."""
    with needing_extra("server"):
        import python_multipart  # noqa: F401 - FastAPI's own complaint would not name the extra
        import uvicorn

        from plainer.server.app import create_app
        from plainer.server.gate import is_loopback

    if token is not None and (len(token) < _SHORTEST_TOKEN or not all("!" <= letter <= "~" for letter in token)):
        raise UsageError(f"the token must have at least {_SHORTEST_TOKEN} characters, in ASCII and with no spaces")
    simplifier = Simplifier(model=model, keep=keep, glossary=chosen_glossary(glossary), threads=threads)
    app = create_app(simplifier, loopback=is_loopback(host), token=token, queue=queue)
    simplifier.simplify("This sentence loads what the first request would otherwise wait for.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UsageError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    say(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/ until Ctrl+C")
    config = uvicorn.Config(app, log_level="error", access_log=False, server_header=False, timeout_graceful_shutdown=3)
    uvicorn.Server(config).run([listener])
