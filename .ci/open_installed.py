"""Serves from the given `sphl` command, away from the checkout, and opens a figure on the browser engine."""

import http.client
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress

from playwright.sync_api import sync_playwright

LIVE = "[data-figure=lens][data-state=ready][data-engine=browser]"
PATIENCE = 180  # s


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until_healthy(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as link:
            link.request("GET", "/healthz")
            if link.getresponse().status == 200:
                return
        time.sleep(0.2)
    sys.exit("The installed server did not answer /healthz.")


def open_lens(port: int) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("console", lambda message: print("page:", message.text))
        page.on("pageerror", lambda error: print("page:", error))
        page.goto(f"http://127.0.0.1:{port}/figure/lens")
        page.wait_for_selector(LIVE, timeout=PATIENCE * 1000)


def main(command: str) -> None:
    port = free_port()
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        subprocess.Popen([command, "serve", "--port", str(port), "--no-browser"], cwd=elsewhere) as server,
    ):
        try:
            wait_until_healthy(server, port)
            open_lens(port)
        finally:
            server.terminate()
    print("The installed wheel runs the lens figure in the browser.")


if __name__ == "__main__":
    main(sys.argv[1])
