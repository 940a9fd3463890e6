// The page's state is the fragment of its address, so a link is all that it takes to change it or to share it.

import { useEffect, useState } from "./lib/preact.js";

/** @typedef {"view" | "tick" | "branch" | "side" | "entity" | "field" | "why" | "has" | "room" | "where" | "gone"} Key */
/** @typedef {Partial<Record<Key, string>>} Route */
/** @typedef {Partial<Record<Key, string | number | null>>} Changes */

/** @returns {Route} */
function current() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * The address with some keys set, and without those that are null or empty.
 *
 * @param {Changes} changes
 */
export function href(changes) {
  const kept = Object.entries({ ...current(), ...changes }).filter(([, value]) => value !== null && value !== "");
  return `#${new URLSearchParams(kept.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {Changes} changes */
export function go(changes) {
  location.hash = href(changes);
}

/**
 * As `go`, but leaves no entry for the Back button. For scrubbing and typing.
 *
 * @param {Changes} changes
 */
export function replace(changes) {
  location.replace(href(changes));
}

export function useRoute() {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const update = () => setRoute(current());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

/**
 * @param {string | undefined} text
 * @returns {number | null}
 */
export function wholeNumber(text) {
  return text !== undefined && /^\d{1,15}$/.test(text) ? Number(text) : null;
}
