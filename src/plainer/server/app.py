"""The application: the routes, the page, and one pool of workers for all requests."""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from anyio import to_thread
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from plainer.errors import InputError, UsageError
from plainer.server import limits, schemas
from plainer.server.gate import Gate
from plainer.server.responses import refusal
from plainer.server.routes import router
from plainer.simplifier import Simplifier

PAGE = Path(__file__).with_name("page")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(
    simplifier: Simplifier | None = None, *, loopback: bool = True, token: str | None = None, queue: int = limits.QUEUE
) -> FastAPI:
    """`loopback` says that it is served only to this computer. Otherwise it needs a token."""
    if not loopback and not token:
        raise UsageError("to serve other computers, set a token with PLAINER_TOKEN or --token")
    simplifier = simplifier or Simplifier()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = queue + 1  # a thread for each request that waits
        with ThreadPoolExecutor(simplifier.threads, "plainer") as pool:
            app.state.simplifier = simplifier.using(pool=pool)
            yield

    app = FastAPI(
        title="plainer",
        version=version("plainer"),
        lifespan=lifespan,
        docs_url=None,  # these two pages load scripts from other hosts
        redoc_url=None,
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError, InputError, UsageError), _refuse),
    )
    app.state.simplifier = simplifier
    app.add_middleware(Gate, loopback=loopback, token=token, queue=queue)
    # The gate checks the token. This only puts it in the OpenAPI description.
    app.include_router(router, dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [])

    @app.get("/healthz")
    async def healthz() -> schemas.Health:
        """Answers while the model is loaded, however busy the server is."""
        return schemas.Health(status="ok")

    for path in PAGE.iterdir():
        _add_file(app, "/" if path.name == "index.html" else f"/{path.name}", path)
    return app


def _add_file(app: FastAPI, route: str, path: Path) -> None:
    content = path.read_bytes()

    @app.api_route(route, methods=["GET", "HEAD"], include_in_schema=False)
    async def file() -> Response:
        return Response(content, media_type=_MEDIA_TYPES.get(path.suffix))


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):  # a body that cannot be parsed is as malformed as any other
        return refusal(422 if error.status_code == 400 else error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        causes = (
            f"{'.'.join(map(str, problem['loc'][1:])) or 'the body'}: {problem['msg']}"
            if problem["type"] != "json_invalid"
            else f"not valid JSON: {problem['ctx']['error']}"
            for problem in error.errors()[:3]
        )
        return refusal(422, "; ".join(causes))
    return refusal(422, str(error))
