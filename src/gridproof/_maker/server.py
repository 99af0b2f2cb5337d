"""The maker on loopback: its page, and the JSON API that the page uses."""

import asyncio
import json
import mimetypes
import socket
import traceback
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import cast

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from gridproof._base import limits
from gridproof._base.errors import InputError
from gridproof._base.pools import Pool
from gridproof._base.reading import TOO_LARGE

from .page import page_files
from .service import ROUTES, TAKE_UPLOADS, answer

MOST_AT_ONCE = 4
LOOPBACK = "127.0.0.1"
# Base64 makes a file a third larger, and the rest of an upload's request is small.
MOST_UPLOAD_BYTES = limits.FILE_BYTES * 4 // 3 + 10_000
_TYPES = {"js": "text/javascript", "css": "text/css", "json": "application/json"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def _require_local(request: Request) -> None:
    """Refuse another site's page, which can reach loopback but cannot forge Host or Origin."""
    port = request.scope["server"][1]
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
    if request.headers.get("host", "").lower() not in hosts:
        raise HTTPException(403, f"This Host is not served. Open http://{LOOPBACK}:{port}/.")
    if request.headers.get("origin") not in {None, *(f"http://{host}" for host in hosts)}:
        raise HTTPException(403, "Requests from another site's Origin are refused.")


async def _body(request: Request, most: int) -> bytes:
    """Read a request's body, and refuse it as soon as it passes `most` bytes."""
    too_large = HTTPException(413, f"The request is {TOO_LARGE}. Send less.")
    if float(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


async def _answered(request: Request, route: str) -> tuple[int, str]:
    """Run a route in a process of its own, which is killed if the client leaves or time is up."""
    body = await _body(request, MOST_UPLOAD_BYTES if route in TAKE_UPLOADS else limits.FILE_BYTES)
    pool: Pool = request.state.pool
    job = asyncio.wrap_future(pool.submit(answer, route, body))
    gone = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        job.cancel()
        gone.cancel()
    if job.cancelled():
        raise ClientDisconnect
    try:
        return cast(tuple[int, str], job.result())
    except pool.lost:
        return 503, json.dumps({"error": "The job's process was killed. Try a smaller puzzle."})
    except MemoryError:
        return 413, json.dumps({"error": "That needs too much memory. Ask for less."})
    except Exception:
        traceback.print_exc()
        return 500, json.dumps({"error": "Gridproof has a fault. Please report it."})


def application(seconds: float) -> Starlette:
    """Return the web application. It stops any job that takes more than `seconds`."""
    files = page_files(runtime=None)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Pool]]:
        pool = Pool(MOST_AT_ONCE)
        pool.submit(answer, "words", "{}")  # This starts the workers before the page needs them.
        yield {"pool": pool}
        pool.close()

    async def page(request: Request) -> Response:
        _require_local(request)
        name = request.path_params["name"] or "index.html"
        if name not in files:
            raise HTTPException(404, "There is no such page. The API takes POST requests.")
        kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
        return Response(files[name], media_type=kind, headers=_HEADERS)

    async def api(request: Request) -> Response:
        _require_local(request)
        route = request.path_params["route"]
        if route not in ROUTES:
            raise HTTPException(404, f"There is no such route. Choose from {', '.join(ROUTES)}.")
        try:
            async with asyncio.timeout(seconds):
                status, reply = await _answered(request, route)
        except TimeoutError:
            advice = "Ask for less, or use the command line."
            raise HTTPException(422, f"That took more than {seconds:g} seconds. {advice}") from None
        except ClientDisconnect:
            raise HTTPException(400, "The request was abandoned.") from None
        headers = _HEADERS
        if request.query_params.get("status") == "inline":
            status, headers = 200, headers | {"Gridproof-Status": str(status)}
        return Response(reply, status, headers, _TYPES["json"])

    async def refusal(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return JSONResponse({"error": error.detail}, error.status_code, _HEADERS)

    routes = [Route("/api/{route}", api, methods=["POST"]), Route("/{name:path}", page)]
    return Starlette(routes=routes, lifespan=lifespan, exception_handlers={HTTPException: refusal})


def serve(port: int, seconds: float, announce: Callable[[str], None]) -> None:
    """Serve the maker until interrupted. `announce` is given its address."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another --port."
        ) from None
    with listener:
        config = uvicorn.Config(
            application(seconds), log_level="warning", timeout_graceful_shutdown=1
        )
        announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
