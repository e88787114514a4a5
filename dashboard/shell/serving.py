"""What the server does however it is started: by `facedown serve`, or by `streamlit run` from any folder."""

import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from dashboard.shell.sharing import Gate
from engine.lab import warming

MIDDLEWARE = [Middleware(Gate)]


def lifespan(greeting: str = "", url: str = "") -> Callable[[object], AbstractAsyncContextManager[None]]:
    @asynccontextmanager
    async def started(app: object) -> AsyncIterator[None]:
        print(greeting, flush=True)
        warming.compile_in_background()
        if not st.get_option("server.headless"):
            # Some browsers do not return until they are closed.
            here = url or f"http://127.0.0.1:{st.get_option('server.port')}"
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        yield

    return started
