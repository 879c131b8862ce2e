"""The Panel components: a served page's link to Python, and a figure for notebooks and other apps."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Mapping
from typing import Any, ClassVar

import param
from panel.custom import JSComponent

from sphl_app.engine.catalog import describe, find_figure
from sphl_app.engine.wire import pack
from sphl_app.kit.links import DISPLAY, complete, plain_values, presets, read_value, read_values
from sphl_app.web.assets import inline_imports, modules, style_sheet
from sphl_app.web.parameters import settings_class
from sphl_app.web.workers import PROCESSES, for_the_bench, on_thread, timed_answer
from sphl_core.errors import SphlError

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


class FigurePane(Answering):
    """A live figure. Setting an attribute of `settings` moves the figure, and the reader's changes set it."""

    settings: Any = param.ClassSelector(class_=param.Parameterized, constant=True)
    spec = param.Dict(constant=True)
    values = param.Dict(doc="The controls' values, as the page holds them.")
    theme: Any = param.Selector(objects=["dark", "light"])

    _esm = 'export { render } from "sphl/panel/pane.js";'
    _importmap: ClassVar[dict[Any, dict[str, str]]] = {"imports": inline_imports()}
    _stylesheets: ClassVar[list[str]] = [style_sheet([], page=False)]
    _rename: ClassVar[Mapping[str, str | None]] = {"settings": None}

    def __init__(self, name: str, theme: str, given: Mapping[str, object]) -> None:
        self._figure = figure = find_figure(name)
        values = complete(figure, read_values(figure, given))
        super().__init__(
            settings=settings_class(figure)(**values),
            spec=describe(figure),
            values=plain_values(figure, values),
            theme=read_value(DISPLAY, "theme", theme),
            sizing_mode="stretch_width",
        )
        self.settings.param.watch(self._to_page, list(figure.kinds))

    def _to_page(self, *events: param.parameterized.Event) -> None:
        changed = read_values(self._figure, {event.name: event.new for event in events})
        if any(self.values[name] != value for name, value in plain_values(self._figure, changed).items()):
            self.values = self.values | plain_values(self._figure, presets(self._figure, changed) | changed)

    @param.depends("values", watch=True)
    def _from_page(self) -> None:
        with contextlib.suppress(SphlError):
            self.settings.param.update(read_values(self._figure, self.values))
