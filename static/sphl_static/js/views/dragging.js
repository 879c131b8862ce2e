/**
 * Follows one pointer from its press to its release.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent, released: boolean, canceled?: boolean) => void} onmove
 */
export function follow(press, onmove) {
  const target = /** @type {HTMLElement} */ (press.currentTarget), stop = new AbortController();
  const { signal } = stop;
  let last = press;
  target.setPointerCapture(press.pointerId);
  target.addEventListener("pointermove", (event) => {
    if (event.pointerId === press.pointerId) onmove(last = event, false);
  }, { signal });
  for (const kind of ["pointerup", "pointercancel"]) {
    target.addEventListener(kind, (event) => {
      if (/** @type {PointerEvent} */ (event).pointerId !== press.pointerId) return;
      stop.abort();
      onmove(last, true, kind === "pointercancel");
    }, { signal });
  }
}

const SLOP = 10; // pixels that a finger may stray in a tap

/**
 * Like `follow`, but where the page may scroll, a finger counts only once it has moved sideways or lifted
 * from a tap. Until then it may be the start of a scroll, which must change nothing.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent, released: boolean) => void} onmove
 */
export function followUnlessScrolling(press, onmove) {
  const target = /** @type {HTMLElement} */ (press.currentTarget);
  let meant = press.pointerType !== "touch" || getComputedStyle(target).touchAction === "none";
  follow(press, (event, released, canceled) => {
    const across = Math.abs(event.clientX - press.clientX), down = Math.abs(event.clientY - press.clientY);
    meant ||= released ? !canceled && Math.max(across, down) <= SLOP : across > Math.max(down, SLOP);
    if (meant) onmove(event, released);
  });
}

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How far an arrow key moves something, in pixels right and down; Shift is finer. @param {KeyboardEvent} event */
export function arrowStride(event) {
  if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return null;
  event.preventDefault();
  event.stopPropagation();
  return ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 1 : 8));
}
