"""The Panel components that answer a figure's requests."""

import asyncio
import logging
import time
from typing import Any, ClassVar

from panel.custom import JSComponent

from sphl_app.engine.wire import pack
from sphl_app.web.assets import modules
from sphl_app.web.workers import PROCESSES, for_the_bench, on_thread, timed_answer

MOST_WAITING = 32
HEAVY = 0.25  # seconds of processor time


class Answering(JSComponent):
    """Answers the requests of figures in the browser, one at a time, so a reader holds one worker at most."""

    _rest: ClassVar[float] = 0  # after a heavy request, the next waits this many times as long as it took

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._rested = 0.0

    async def _work(self, request: str) -> tuple[bytes, float]:
        return await on_thread(timed_answer, request)

    async def _compute(self, request: str) -> bytes:
        if self._waiting >= MOST_WAITING:
            return pack({"refusal": "Too many requests are waiting."})
        self._waiting += 1
        try:
            async with self._turn:
                await asyncio.sleep(self._rested - time.monotonic())
                reply, took = await self._work(request)
                self._rested = time.monotonic() + self._rest * max(took - HEAVY, 0)
                return reply
        except Exception:
            logging.getLogger(__name__).exception("A figure failed on %.300s", request)
            return pack({"refusal": "The figure failed at this setting, which is a fault of the program."})
        finally:
            self._waiting -= 1

    async def _handle_msg(self, data: Any) -> None:  # type: ignore[override]  # Panel also takes a coroutine
        match data:
            case {"id": int() | float() as number, "request": str(request)}:
                self._send_msg({"id": number, "reply": await self._compute(request)})


class PageLink(Answering):
    """What a served page's figures talk to until the browser engine takes over."""

    _esm = modules()["sphl/panel/link.js"]
    _rest = 9  # so that one reader's heavy requests take a small part of the server

    async def _work(self, request: str) -> tuple[bytes, float]:
        return await (PROCESSES.run if for_the_bench(request) else on_thread)(timed_answer, request)

    def _setup_design(self) -> None:
        """It shows nothing, so it needs none of Panel's style sheets, which may be on another host."""
        self._design = None  # type: ignore[assignment]

    def _get_properties(self, doc: Any) -> dict[str, Any]:
        return super()._get_properties(doc) | {"stylesheets": []}
