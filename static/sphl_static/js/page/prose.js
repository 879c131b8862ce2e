// Links in the text that set a figure, and the way back from one that is far off.

/** @import {Figure} from "sphl/figure/figure.js" */
import { button, reducedMotion } from "sphl/dom.js";

let withdraw = () => {};

/** How far the page scrolls down to bring this into view. @param {Element} target */
function scrollNeeded(target) {
  const { top, bottom } = target.getBoundingClientRect(), below = bottom - innerHeight;
  return top * below <= 0 ? 0 : Math.abs(top) < Math.abs(below) ? top : below;
}

/** Offers to return to a link until it is in view again. @param {HTMLElement} link @param {boolean} down where it lies */
function offerWayBack(link, down) {
  const { top } = link.getBoundingClientRect();
  const back = button(`${down ? "↓" : "↑"} Back to the text`, () => {
    scrollBy({ top: link.getBoundingClientRect().top - top, behavior: "instant" });
    link.focus({ preventScroll: true });
  });
  const watcher = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && withdraw());
  withdraw = () => {
    watcher.disconnect();
    back.remove();
  };
  back.className = "way-back";
  document.body.append(back);
  watcher.observe(link);
  return back;
}

/** @param {HTMLAnchorElement} link @param {Figure} figure */
export function connectLink(link, figure) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    withdraw();
    const { top, bottom } = link.getBoundingClientRect(), shift = scrollNeeded(figure.root);
    const leaves = bottom - shift < 0 || top - shift > innerHeight;
    if (leaves) offerWayBack(link, shift < 0).focus({ preventScroll: true });
    // A long, smooth scroll would wake every figure on the way.
    figure.root.scrollIntoView({
      block: "nearest",
      behavior: leaves || reducedMotion() ? "instant" : "smooth",
    });
    figure.glide({ ...figure.start, ...JSON.parse(link.dataset.values ?? "{}") });
  });
}
