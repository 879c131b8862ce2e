/** @import {Editor} from "sphl/bench/editor.js" */
/** @import {Stage} from "sphl/views/stage.js" */
import { moveView } from "sphl/bench/camera.js";
import { icon } from "sphl/dom.js";
import { followUnlessScrolling } from "sphl/views/dragging.js";

const STILL = 4; // pixels that a press may wander and still be a tap
const WHEEL_REST = 200; // ms
const probe = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
probe.lineCap = probe.lineJoin = "round";

/** What lies under a pointer: a sheet that it is on, the smallest solid that it is in, or whatever is near.
 * @param {Editor} editor @param {Stage} stage @param {PointerEvent} event */
function itemAt(editor, stage, event) {
  if (!editor.editing || !editor.facts || !stage.projection) return undefined;
  const [x, y] = stage.locate(event), scale = stage.projection.x(1) - stage.projection.x(0);
  const toPixels = new DOMMatrix().scale(scale).translate(-x, -y);
  const items = [...editor.facts.items].sort((one, other) => one.area - other.area).map((item) => {
    const path = new Path2D();
    // A path of no length has no stroke, so a point is drawn out a little.
    path.addPath(new Path2D(item.area ? item.path : `${item.path}h${0.1 / scale}`), toPixels);
    return { item, path };
  });
  /** @param {Path2D} path @param {number} reach */
  const near = (path, reach) => Object.assign(probe, { lineWidth: 2 * reach }).isPointInStroke(path, 0, 0);
  return (items.find(({ item, path }) => (item.area ? probe.isPointInPath(path, 0, 0) : near(path, 5))) ??
    items.find(({ path }) => near(path, event.pointerType === "touch" ? 18 : 8)))?.item;
}

/** A halo around a thing. The stage and an SVG fit an extent to their box in the same way. @param {string} name */
function halo(name) {
  const picture = icon("0 0 1 1", "");
  picture.classList.add("halo", name);
  /** @param {Stage} stage @param {string} path */
  return (stage, path) => {
    const [left, right, bottom, top] = stage.view.extent;
    if (picture.parentNode !== stage.body) stage.canvas.after(picture);
    picture.setAttribute("viewBox", `${left} ${bottom} ${right - left} ${top - bottom}`);
    picture.firstElementChild?.setAttribute("d", path);
  };
}

/** Selecting, dragging, picking a ray, panning and zooming, on one flat stage.
 * @param {Editor} editor @param {Stage} stage @param {ReturnType<typeof halo>} hover */
function listen(editor, stage, hover) {
  const { canvas } = stage, { figure } = editor;
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let pinched = false, timer = 0;
  /** @param {{clientX: number, clientY: number}} place */
  const fromMiddle = ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  };

  /** @param {PointerEvent} last @param {PointerEvent} event @param {boolean} released */
  const pan = (last, event, released) => {
    const other = [...fingers.values()].find((each) => each.pointerId !== event.pointerId);
    /** @param {PointerEvent} from */
    const span = (from) =>
      other && Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
    const by = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (other) {
      moveView(
        editor,
        by.map((each) => each / 2),
        span(event) / span(last),
        pinchCenter(event, other),
        !released,
      );
    } else moveView(editor, by, 1, [0, 0], !released);
  };
  /** @param {PointerEvent} one @param {PointerEvent} other */
  const pinchCenter = (one, other) => fromMiddle(one).map((each, i) => (each + fromMiddle(other)[i]) / 2);

  canvas.addEventListener("pointerdown", (press) => {
    if (press.button > 1) return;
    fingers.set(press.pointerId, press);
    pinched = fingers.size > 1;
    const item = press.button || pinched ? undefined : itemAt(editor, stage, press);
    const at = item?.at ?? [], start = stage.locate(press);
    let moved = false, carried = false;
    hover(stage, "");
    followUnlessScrolling(press, (event, released) => {
      canvas.focus({ preventScroll: true });
      const last = fingers.get(event.pointerId) ?? event;
      moved ||= pinched || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > STILL;
      if (moved) fingers.set(event.pointerId, event);
      if (moved && item && (carried ||= !pinched)) {
        const to = stage.locate(event).map((each, i) => at[i] + each - start[i]);
        editor.send("move", { target: item.target, free: event.altKey }, to, !released);
      } else if (moved) pan(last, event, released);
      else if (released && item) editor.select(item.target);
      else if (released && !press.button) editor.send("pick", {}, start);
    });
    if (press.pointerType !== "touch" || editor.editing) canvas.focus({ preventScroll: true });
  });
  // On the stage's body, so that it comes after the last step of a drag.
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    stage.body.addEventListener(kind, (event) => fingers.delete(event.pointerId));
  }
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    const item = itemAt(editor, stage, event);
    hover(stage, item?.path ?? "");
    canvas.style.cursor = item ? "move" : "";
  });
  canvas.addEventListener("pointerleave", () => hover(stage, ""));
  // In a slide the wheel stays with the page until the stage has been pressed.
  stage.body.addEventListener("wheel", (event) => {
    if (!canvas.matches(":focus") && !(editor.editing && self === top)) return;
    event.preventDefault();
    const lines = event.deltaMode ? 30 : 1,
      factor = Math.exp(-event.deltaY * lines / (event.ctrlKey ? 100 : 600));
    hover(stage, "");
    moveView(editor, [-event.deltaX * lines, 0], factor, fromMiddle(event), true);
    clearTimeout(timer);
    timer = setTimeout(() => figure.set({}), WHEEL_REST);
  }, { passive: false });
  canvas.tabIndex = 0;
  canvas.role = "application";
  canvas.classList.add("flat");
  canvas.ariaRoleDescription = "bench, worked with the keys that the Keys button lists";
}

/** @param {Editor} editor */
export function pointing(editor) {
  const hover = halo("hover"), chosen = halo("chosen");
  /** @type {Stage | undefined} */
  let known;
  const measure = () => editor.figure.values.pane = known?.width ? [known.width, known.height] : [];
  const watcher = new ResizeObserver(measure);
  editor.onUpdate(({ shape }) => {
    const { stage } = editor;
    if (!stage || stage.view.orbit) return;
    if (stage !== known) {
      watcher.disconnect();
      watcher.observe(stage.body);
      listen(editor, known = stage, hover);
    }
    measure();
    chosen(stage, shape?.path ?? "");
  });
}
