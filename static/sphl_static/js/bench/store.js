// The scenes that this browser holds.

/** @import {Opening, Typed} from "sphl/bench/editor.js" */

/**
 * @typedef {object} Work
 * @property {string} id
 * @property {string} title
 * @property {number} time of its last change
 * @property {string} scene
 * @property {number[]} view
 * @property {Typed[]} [typed] what was still being typed
 */

/** What a tab needs to go on after a reload. @typedef {{id: string, scene: string, opening: Opening}} Place */

const PREFIX = "sphl-bench-work-";
const PICTURE = "sphl-bench-picture-";
const CURRENT = "sphl-bench-current";
const PLACE = `sphl-bench-place-${location.pathname}`;

/** A sandboxed frame has no storage, and any may be full. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
function idsUnder(prefix) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** @param {string} id @returns {Work | undefined} */
export function read(id) {
  const work = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  return typeof work?.scene === "string" ? { ...work, id } : undefined;
}

/** The latest first. */
export const works = () =>
  idsUnder(PREFIX).flatMap((id) => read(id) ?? []).sort((one, other) => other.time - one.time);

/** Whether it could be stored. In a full store the pictures make room for it. @param {Work} work */
export function write({ id, ...work }) {
  const stored = () =>
    attempt(() => (localStorage.setItem(PREFIX + id, JSON.stringify(work)), true)) ?? false;
  if (stored()) return true;
  for (const each of idsUnder(PICTURE)) localStorage.removeItem(PICTURE + each);
  return stored();
}

/** @param {Work} work */
export function discard({ id }) {
  for (const prefix of [PREFIX, PICTURE]) attempt(() => localStorage.removeItem(prefix + id));
}

/** The work that the bench comes back to. */
export const current = () => read(attempt(() => localStorage.getItem(CURRENT)) ?? "");

/** @param {string} id */
export const setCurrent = (id) => attempt(() => localStorage.setItem(CURRENT, id));

/** As a data address. @param {string} id */
export const picture = (id) => attempt(() => localStorage.getItem(PICTURE + id));

/** @param {string} id @param {string} address */
export const setPicture = (id, address) => attempt(() => localStorage.setItem(PICTURE + id, address));

/** @returns {Place | undefined} */
export const place = () => attempt(() => JSON.parse(sessionStorage.getItem(PLACE) ?? ""));

/** @param {Place} place */
export const setPlace = (place) => attempt(() => sessionStorage.setItem(PLACE, JSON.stringify(place)));
