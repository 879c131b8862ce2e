// What tells one scene from another: its name, what is in it, and a small picture.

import { element } from "sphl/dom.js";

const [WIDTH, HEIGHT] = [224, 112]; // pixels

/** The first few things in a scene, such as "Beam, 2 × Lens, Screen". @param {string} scene */
export function contentsOf(scene) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  try {
    const { sources = [], elements = [] } = JSON.parse(scene);
    for (const { name, type } of [...sources, ...elements]) {
      const kind = (name || type.replaceAll("_", " ")).replace(/ \d+$/, "");
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
  } catch { /* an example is stored as its name */ }
  const names = [...counts].map(([kind, count]) => count > 1 ? `${count} × ${kind}` : kind);
  return names.slice(0, 5).join(", ") + (names.length > 5 ? "…" : "");
}

/** For a file: the title, or else the contents, as words joined by hyphens. @param {string} title @param {string} scene */
export function fileNameFor(title, scene) {
  const words = (title.trim() || contentsOf(scene)).toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join("-") ?? "scene";
}

/** The stage, small, as a data address. @param {HTMLCanvasElement} stage */
export function snapshot(stage) {
  const canvas = element("canvas", { width: WIDTH, height: HEIGHT });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = Math.min(WIDTH / stage.width, HEIGHT / stage.height);
  const [width, height] = [scale * stage.width, scale * stage.height];
  context.fillStyle = getComputedStyle(stage).getPropertyValue("--stage");
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.imageSmoothingQuality = "high";
  context.drawImage(stage, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  return canvas.toDataURL("image/jpeg", 0.75);
}
