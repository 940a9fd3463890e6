// Small pieces that several views use. Templates put a game's strings on the page as text, never as markup.

import { GONE } from "./api.js";
import { html, useState } from "./lib/preact.js";
import { href } from "./route.js";

/** @import { Named, Writer } from "./types.js" */

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * A call's progress or failure, and its answer once there is one.
 *
 * @template T
 * @param {import("./api.js").Asked<T>} asked
 * @param {(data: T) => unknown} show
 */
export function answer({ data, failure, loading, progress }, show) {
  const bar = html`<div class="progress">
    ${progress ? html`<progress aria-label="Working" value=${progress} />` : html`<progress key="open" aria-label="Working" />`}
  </div>`;
  return html`<div class="answer" aria-busy=${String(loading)}>
    ${loading && bar}
    ${failure && failure.status !== GONE && html`<p class="note bad" role="alert">${failure.message}</p>`}
    ${data ? show(data) : loading && html`<p class="empty working">Working…</p>`}
  </div>`;
}

/** @param {{named: Named}} props */
export function Title({ named }) {
  return html`${named.title}${named.id > 0 && html` <span class="id">#${named.id}</span>`}`;
}

/** @param {{named: Named, tick: number}} props */
export function EntityLink({ named, tick }) {
  return html`<a href=${href({ entity: named.id, tick, field: null, why: null })}><${Title} named=${named} /></a>`;
}

/** @param {{tick: number}} props */
export function TickLink({ tick }) {
  return html`<a class="number" href=${href({ tick })}>tick ${grouped(tick)}</a>`;
}

/**
 * An object by its class, and a constant by its class and name.
 *
 * @param {string} text
 */
export function brief(text) {
  return text.replace(/^a (?=\S+$)/, "").replace(/^constant:(?:\S*[.$])?(\w+)#(\w+)$/, "$1.$2");
}

/** @param {{text: string | null}} props */
export function ValueText({ text }) {
  return text ? html`<code>${brief(text)}</code>` : html`<i class="faint">${text === null ? "absent" : "present"}</i>`;
}

/** @type {Record<string, string>} */
const KINDS = { WALK: "walk event", EDIT: "queued edit", THRESHOLD: "threshold of", STEP: "", TIME: "", COLLISION: "", CALLBACKS: "" };

/**
 * A writer in words, such as "meeting hit of Arrow #9 with Raider #8".
 *
 * @param {{cause: Writer, party: (named: Named) => unknown}} props
 */
export function CauseText({ cause, party }) {
  const kind = cause.player === null ? (KINDS[cause.kind] ?? cause.kind.toLowerCase()) : `player ${cause.player}'s command`;
  const of = cause.entity && html` of ${party(cause.entity)}`;
  const other = cause.other && html` ${cause.kind === "ARRIVAL" ? "at" : "with"} ${party(cause.other)}`;
  return html`<span>${kind} <b>${cause.name}</b>${of}${other}</span>`;
}

/**
 * Pages of a list whose answers each name the start of the next. A new `key` goes back to the first.
 *
 * @param {string} key
 */
export function usePages(key) {
  const [state, setState] = useState({ key, starts: /** @type {number[]} */ ([]) });
  const starts = state.key === key ? state.starts : [];
  return {
    start: starts.at(-1),
    /** @param {number | null} next */
    buttons: (next) =>
      (next !== null || starts.length > 0) &&
      html`<div class="pages">
        <button disabled=${starts.length === 0} onClick=${() => setState({ key, starts: starts.slice(0, -1) })}>Previous</button>
        <span class="faint">Page ${starts.length + 1}</span>
        <button disabled=${next === null} onClick=${() => next === null || setState({ key, starts: [...starts, next] })}>Next</button>
      </div>`,
  };
}
