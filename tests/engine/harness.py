"""A bare page around the browser engine, with its files inside it as in an exported slide."""

import base64
import json

import pytest

from sphl_app.web import engine_files as engine

SCRIPT = """
import { startBrowserEngine } from "sphl/engine/browser.js";
const { manifest, files } = JSON.parse(document.getElementById("engine").textContent);
async function load(name) {
  if (!(name in files)) throw new Error(`no file ${name}`);
  return (await fetch(`data:;base64,${files[name]}`)).arrayBuffer();
}
window.started = startBrowserEngine(manifest, load);
window.askText = async (request) => new TextDecoder().decode(await (await started).ask(request));
window.askBase64 = async (request) => {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await (await started).ask(request)]));
  await new Promise((resolve) => reader.onload = resolve);
  return reader.result.split(",")[1];
};
"""

needs_engine = pytest.mark.skipif(engine.engine_manifest() is None, reason=str(engine.engine_problem()))


def _base64(data):
    return base64.b64encode(data).decode()


def engine_page(**replaced):
    """The page's HTML. A keyword gives other gzipped bytes for that role, or None to lose the file."""
    manifest = engine.engine_manifest()
    files = {name: replaced.get(role, engine.engine_files()[name]) for role, name in manifest.items()}
    encoded = {name: _base64(data) for name, data in files.items() if data is not None}
    contents = json.dumps({"manifest": manifest, "files": encoded})
    module = _base64((engine.STATIC / "js/engine/browser.js").read_bytes())
    imports = {"sphl/engine/browser.js": f"data:text/javascript;base64,{module}"}
    return f"""<!doctype html><meta charset="utf-8">
        <script type="importmap">{json.dumps({"imports": imports})}</script>
        <script type="application/json" id="engine">{contents}</script>
        <script type="module">{SCRIPT}</script>"""
