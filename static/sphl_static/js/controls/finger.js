const SLOP = 8; // pixels that a finger moves before it is clear which way it is going

/**
 * A browser moves a slider's thumb to a finger as soon as it lands, even one that is about to scroll the page.
 * This reports a slider's positions, but a finger's only once it has moved sideways or been lifted.
 * @param {HTMLInputElement} range
 * @param {(position: number, draft: boolean) => void} slide
 * @param {() => void} restore puts the thumb back
 */
export function onSlide(range, slide, restore) {
  /** @type {{x: number, y: number, position?: number, scrolls?: boolean} | null} */
  let finger = null;
  /** @param {boolean} draft */
  const moved = (draft) => {
    if (!finger) return slide(range.valueAsNumber, draft);
    if (draft) finger.position = range.valueAsNumber;
    restore();
  };
  /** @param {boolean} draft */
  const accept = (draft) => {
    if (!finger || finger.scrolls) return;
    const { position } = finger;
    finger = null;
    if (position === undefined) return;
    range.valueAsNumber = position;
    slide(position, draft);
  };
  range.addEventListener("input", () => moved(true));
  range.addEventListener("change", () => moved(false));
  range.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    finger = pointerType === "mouse" ? null : { x, y };
  });
  range.addEventListener("pointermove", ({ x, y }) => {
    if (!finger) return;
    const across = Math.abs(x - finger.x), along = Math.abs(y - finger.y);
    if (along > SLOP && along >= across) finger.scrolls = true;
    else if (across > SLOP) accept(true);
  });
  range.addEventListener("pointerup", () => accept(false));
  range.addEventListener("pointercancel", () => finger && (finger.scrolls = true));
  // The browser's own `change` comes after these events.
  for (const end of ["touchend", "touchcancel"]) {
    range.addEventListener(end, () => {
      const lifted = finger;
      setTimeout(() => finger === lifted && (finger = null));
    });
  }
}
