"""Panel's widgets in the explorer's look, and the lab's link to the page around it."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent
from panel.layout import Column, FlexBox
from panel.pane import HTML

from sphl_app.web.assets import modules

_STYLE = Path(__file__).with_name("widgets.css").read_text("utf-8")


class Keeper(JSComponent):
    """Keeps the set-up in the page's address and the readings in the browser's storage. It shows nothing."""

    query = param.String()
    key = param.String(doc="Names the table in use. The page answers a change with what it has kept.")

    _esm = modules()["sphl/lab/keeper.js"]

    def __init__(self, hear: Callable[[Any], Any]) -> None:
        super().__init__(margin=0)  # type: ignore[no-untyped-call]
        self._hear = hear

    async def _handle_msg(self, data: Any) -> None:  # type: ignore[override]  # Panel also takes a coroutine
        await self._hear(data)

    def keep(self, key: str, text: str) -> None:
        self._send_msg({"key": key, "text": text})


def styled(kind: Any, *content: Any, **params: Any) -> Any:
    return kind(*content, **{"margin": 0, "stylesheets": [_STYLE]} | params)


def captioned(kind: Any, caption: str, **params: Any) -> Any:
    """Panel is renaming a widget's `name` to `label`."""
    return styled(kind, **{"label" if "label" in kind.param else "name": caption}, **params)


def row(*content: Any, **params: Any) -> Any:
    usual = {"gap": "10px", "align_items": "flex-end", "sizing_mode": "stretch_width"}
    return styled(FlexBox, *content, **usual | params)


def stack(*content: Any) -> Any:
    return styled(Column, *content, styles={"gap": "16px", "min-width": "0"}, sizing_mode="stretch_width")


def card(*content: Any) -> Any:
    return styled(Column, *content, css_classes=["card"], styles={"gap": "10px"}, sizing_mode="stretch_width")


def words(kind: str) -> Any:
    return styled(HTML, "", css_classes=[kind], sizing_mode="stretch_width", disable_math=True, visible=False)


def say(pane: Any, *sentences: str) -> None:
    """As text, never markup, since they may quote a link."""
    text = "".join(f"<p>{html.escape(each)}</p>" for each in sentences if each)
    pane.param.update(object=f'<div role="status">{text}</div>', visible=bool(text))
