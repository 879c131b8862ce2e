/** @import {Figure} from "sphl/figure/figure.js" */
import { arrowStride, followUnlessScrolling } from "sphl/views/dragging.js";

const DEGREES_PER_PIXEL = 0.35;

/**
 * Lets mouse, touch and keys move the camera of a 3D view. The wheel and vertical swipes stay with the page
 * until the view has been pressed.
 * @param {HTMLCanvasElement} canvas @param {Figure} figure
 */
export function enableOrbit(canvas, figure) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** @param {number} dx @param {number} dy @param {number} factor @param {boolean} draft */
  const move = (dx, dy, factor, draft) => {
    const { azimuth, elevation, zoom } = figure.values;
    figure.nudge({
      azimuth: (azimuth - dx * DEGREES_PER_PIXEL + 540) % 360 - 180,
      elevation: elevation + dy * DEGREES_PER_PIXEL,
      zoom: zoom * factor,
    }, draft);
  };
  const home = () => {
    const { azimuth, elevation, zoom } = figure.start;
    figure.glide({ azimuth, elevation, zoom });
  };
  const spread = () => {
    const [a, b] = fingers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  };
  canvas.tabIndex = 0;
  canvas.classList.add("orbit");
  canvas.ariaRoleDescription =
    "3D view, turned with the arrow keys, zoomed with plus and minus, reset with 0";
  canvas.addEventListener("pointerdown", (press) => {
    if (press.button) return;
    fingers.set(press.pointerId, press);
    followUnlessScrolling(press, (event, released) => {
      const last = fingers.get(event.pointerId) ?? event, before = fingers.size > 1 ? spread() : 0;
      fingers.set(event.pointerId, event);
      if (before) move(0, 0, spread() / before, !released);
      else move(event.clientX - last.clientX, event.clientY - last.clientY, 1, !released);
    });
    canvas.focus({ preventScroll: true }); // last, since it changes what a touch may do
  });
  canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
  // The browser cancels a touch that becomes a scroll. The next swipe must scroll too.
  canvas.addEventListener("pointercancel", () => canvas.blur());
  canvas.addEventListener("dblclick", home);
  canvas.addEventListener("wheel", (event) => {
    if (!canvas.matches(":focus")) return;
    event.preventDefault();
    move(0, 0, Math.exp(-event.deltaY / 600), false);
  }, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    const stride = arrowStride(event), factor = { "+": 1.15, "=": 1.15, "-": 1 / 1.15 }[event.key];
    if (stride) move(2 * stride[0], 2 * stride[1], 1, false);
    else if (factor && !event.ctrlKey && !event.metaKey) move(0, 0, factor, false);
    else if (event.key === "0" && !event.ctrlKey && !event.metaKey) home();
  });
}
