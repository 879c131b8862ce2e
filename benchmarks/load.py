"""python benchmarks/load.py: a class opens a chapter on a server that this script starts on loopback.

100 readers arrive over 30 seconds. Each fetches the page and all its files, the engine among them, opens a
Panel session, drags the lens for 20 frames, and stays until the last has done so. Meanwhile one more reader
sends the heaviest lens there is, and malformed requests, without pause. The class comes three times.
"""

import asyncio
import json
import re
import time
from statistics import median, quantiles
from urllib.parse import urljoin

from harness import megabytes, server
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import WebSocketClientConnection, websocket_connect

from sphl_app.engine.wire import unpack

READERS, ARRIVAL, FRAMES = 100, 30, 20


class Session:
    """The few messages of Bokeh's protocol that a page uses."""

    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket, self.model = socket, ""

    @staticmethod
    async def open(site: str) -> "Session":
        token = (await AsyncHTTPClient().fetch(f"{site}token")).body.decode()
        request = HTTPRequest(f"ws{site[4:]}session/ws", headers={"Origin": site[:-1]})
        session = Session(await websocket_connect(request, subprotocols=["bokeh", token]))
        await session.socket.read_message()
        session.send("PULL-DOC-REQ", {})
        while not (message := await session.socket.read_message()).startswith('{"doc"'):
            pass
        session.model = next(
            each["id"] for each in json.loads(message)["doc"]["roots"] if "esm" in each["name"]
        )
        return session

    def send(self, kind: str, content: object) -> None:
        for part in ({"msgid": str(time.monotonic_ns()), "msgtype": kind}, {}, content):
            self.socket.write_message(json.dumps(part))

    async def ask(self, request: str) -> dict:
        data = {"type": "map", "entries": [["id", 1], ["request", request]]}
        values = {"type": "map", "entries": [["model", {"id": self.model}], ["data", data]]}
        event = {"type": "event", "name": "data_event", "values": values}
        self.send(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )
        while isinstance(message := await self.socket.read_message(), str):
            pass
        return unpack(message)


async def reader(site: str, delay: float, waits: list[float]) -> Session:
    await asyncio.sleep(delay)
    fetch = AsyncHTTPClient().fetch
    page = (await fetch(f"{site}lenses")).body.decode()
    files = {f"packed/{name}" for name in re.findall(r'"(\w+-[0-9a-f]{16}\.bin)"', page)}
    for path in files | set(re.findall(r'href="(\./assets/[^"]+)"', page)):
        await fetch(urljoin(site, path), streaming_callback=lambda _: None, request_timeout=60)
    session = await Session.open(site)
    for frame in range(FRAMES):
        start = time.perf_counter()
        reply = await session.ask(json.dumps({"figure": "lens", "values": {"r1": 42 + frame}, "draft": True}))
        assert "frame" in reply, reply
        waits.append(time.perf_counter() - start)
    return session


async def nuisance(session: Session) -> None:
    heavy = json.dumps({"figure": "lens", "op": "csv", "values": {"rays": 2000, "depth": 12}})
    while True:
        assert "text" in await session.ask(heavy)
        for bad in ("{", json.dumps({"figure": "lens", "values": {"rays": 10**9}})):
            assert "refusal" in await session.ask(bad)


async def lecture(site: str, process: int) -> None:
    start, waits, peak = time.perf_counter(), [], 0.0
    rude = await Session.open(site)
    pest = asyncio.ensure_future(nuisance(rude))
    arrivals = (reader(site, ARRIVAL * number / READERS, waits) for number in range(READERS))
    crowd = asyncio.gather(*arrivals, return_exceptions=True)
    while not crowd.done():
        peak = max(peak, megabytes(process))
        await asyncio.sleep(0.2)
    seconds, errors = (
        time.perf_counter() - start,
        [each for each in crowd.result() if isinstance(each, Exception)],
    )
    errors += [pest.exception()] if pest.done() else []
    pest.cancel()
    for session in [rude, *(each for each in crowd.result() if isinstance(each, Session))]:
        session.socket.close()
    await asyncio.sleep(10)
    print(
        f"{READERS} readers in {seconds:.0f} s, {len(errors)} errors;",
        f"a frame takes {1000 * median(waits):.0f} ms",
        f"(99 % under {1000 * quantiles(waits, n=100)[-1]:.0f} ms);",
        f"peak {peak:.0f} MB, {megabytes(process):.0f} MB after they leave",
        *map(repr, errors[:3]),
        flush=True,
    )


async def main() -> None:
    AsyncHTTPClient.configure(None, max_clients=READERS)
    with server() as (site, process):
        print(f"{megabytes(process):.0f} MB before anyone comes")
        for _ in range(3):
            await lecture(site, process)


asyncio.run(main())
