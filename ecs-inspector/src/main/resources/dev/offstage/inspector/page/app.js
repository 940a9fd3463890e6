// The page as a whole: the game's status, the timeline, the chosen view, and the chosen entity beside it.

import { GONE, NOT_KEPT, isBusy, useCall, usePulse } from "./api.js";
import { Comparison } from "./comparison.js";
import { Entity } from "./entity.js";
import { Audit, Bytes } from "./health.js";
import { html, render, useEffect, useRef } from "./lib/preact.js";
import { RoomsView } from "./rooms.js";
import { href, useRoute, wholeNumber } from "./route.js";
import { Search } from "./search.js";
import { NotKept, Timeline } from "./timeline.js";
import { grouped } from "./widgets.js";

/** @import { Scene, Status } from "./types.js" */

/** @param {Status} status */
function viewsOf(status) {
  return [
    { key: "compare", label: "Compare", View: Comparison, offered: status.files.length === 2 },
    { key: "entities", label: "Entities", View: Search, offered: true },
    { key: "rooms", label: "Rooms", View: RoomsView, offered: status.hasRooms },
    { key: "audit", label: "Audit", View: Audit, offered: true },
    { key: "memory", label: "Memory", View: Bytes, offered: true },
  ].filter((view) => view.offered);
}

function App() {
  const route = useRoute();
  const line = { branch: route.branch, side: route.side };
  const waiting = useRef(false);
  const asked = useCall("status", line, usePulse(700, () => !waiting.current));
  waiting.current = asked.loading;
  const comparison = useCall("comparison", asked.data?.files.length === 2 ? {} : null);

  // The last status stays on show while the game is away, and the present moves on only once the views have caught up.
  const memory = useRef({ status: asked.data, present: 0, epoch: 0, failed: false }).current;
  if (asked.data && asked.data !== memory.status) {
    const replaced = hasPastChanged(memory.status, asked.data) || memory.failed;
    memory.epoch += replaced ? 1 : 0;
    memory.status = asked.data;
    const kept = asked.data.kept;
    if (kept && (replaced || !isBusy() || memory.present < kept.oldest)) {
      memory.present = route.branch ? kept.newest : Math.max(kept.oldest, Math.min(asked.data.now, kept.newest));
    }
  }
  memory.failed = asked.failure !== null;

  const { status } = memory;
  const kept = status?.kept;
  // Two replays may first differ in that one has ended.
  const first = comparison.data?.first;
  const opening = first && status ? Math.min(first.tick, ...status.files.map((file) => file.last)) : memory.present;
  const tick = wholeNumber(route.tick) ?? opening;
  const scene = status && kept && !comparison.loading && { route, status, kept, tick, line, epoch: String(memory.epoch) };
  return html`
    <header>
      <h1><img src="icon.svg" alt="" width="22" height="22" />Offstage <span class="faint">inspector</span></h1>
      ${status && html`<${Source} status=${status} side=${route.side} away=${asked.failure !== null} />`}
    </header>
    ${asked.failure && html`<${Trouble} failure=${asked.failure} />`}
    ${status?.files.flatMap((file) => file.notes.map((note) => html`<p class="banner">${file.name}: ${note}</p>`))}
    ${status && !kept && html`<p class="banner">Nothing has been recorded yet. Call timeline.record() after each tick.</p>`}
    ${!status && !asked.failure && html`<p class="empty working">Waiting for the game…</p>`}
    ${scene && html`<${Timeline} scene=${scene} /><${Panes} scene=${scene} />`}
  `;
}

/**
 * @param {Status | null} before
 * @param {Status} after
 */
function hasPastChanged(before, after) {
  /** @param {Status | null} status */
  const shape = (status) => JSON.stringify([status?.branches, status?.undoPoints.at(-1)]);
  return shape(before) !== shape(after) || (after.kept?.newest ?? 0) < (before?.kept?.newest ?? 0);
}

/** @param {{status: Status, side: string | undefined, away: boolean}} props */
function Source({ status, side, away }) {
  if (status.files.length === 0) {
    return html`<span class="source">
      <span class=${away ? "dot" : "dot live"} />The game ${away ? "was last" : "is"} at tick ${grouped(status.now)}
    </span>`;
  }
  return html`<nav class="source" aria-label="Files">
    ${status.files.map((file, index) => {
      const chosen = (side === "right") === (index === 1);
      return html`<a class="chip" aria-current=${String(chosen)} href=${href({ side: index ? "right" : null })}>${file.name}</a>`;
    })}
  </nav>`;
}

/** @param {{failure: import("./api.js").Failure}} props */
function Trouble({ failure }) {
  return html`<p class="banner bad" role="alert">
    ${failure.message}
    ${failure.status === GONE && " What is on show is the last that it sent. A new run prints a new address."}
    ${failure.status === NOT_KEPT && html` <a href=${href({ branch: null })}>Back to the timeline</a>`}
  </p>`;
}

/** @param {{scene: Scene}} props */
function Panes({ scene }) {
  const { route, status, kept, tick } = scene;
  const views = viewsOf(status);
  const chosen = views.find((view) => view.key === route.view) ?? views[0];
  const entity = wholeNumber(route.entity);
  useEffect(() => {
    document.title = `${entity === null ? "" : `#${entity} ${route.field ?? ""} · `}Offstage inspector`;
  }, [entity, route.field]);
  if (tick < kept.oldest || tick > kept.newest) {
    return html`<${NotKept} scene=${scene} />`;
  }
  return html`<main>
    <section class="pane" aria-label=${chosen.label}>
      <nav class="tabs" aria-label="Views">
        ${views.map((view) => html`<a aria-current=${String(view === chosen)} href=${href({ view: view.key })}>${view.label}</a>`)}
      </nav>
      <div class="scroll"><${chosen.View} scene=${scene} /></div>
    </section>
    <section class="pane" aria-label="Entity">
      ${entity === null ? html`<${Welcome} />` : html`<${Entity} key=${[entity, route.branch, route.side].join()} scene=${scene} id=${entity} />`}
    </section>
  </main>`;
}

function Welcome() {
  return html`<div class="welcome">
    <h2>Choose an entity</h2>
    <p>See its values at any kept tick, plot them, and ask who changed them. Browsing leaves the game where it is.</p>
    <dl>
      <dt><kbd>/</kbd></dt><dd>Search</dd>
      <dt><kbd>←</kbd> <kbd>→</kbd></dt><dd>A tick back or on; 60 with <kbd>Shift</kbd></dd>
      <dt><kbd>↑</kbd> <kbd>↓</kbd></dt><dd>Move in a list</dd>
      <dt><kbd>[</kbd> <kbd>]</kbd></dt><dd>The field's previous or next change</dd>
      <dt><kbd>W</kbd></dt><dd>Why?</dd>
    </dl>
  </div>`;
}

/**
 * A control names its key in `aria-keyshortcuts`, and the rows of a list have the class `row`.
 *
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input:not([type=range], [type=checkbox]), select")) {
    return;
  }
  const name = event.key.length === 1 ? event.key.toUpperCase() : `${event.shiftKey ? "Shift+" : ""}${event.key}`;
  const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[aria-keyshortcuts]")]);
  const control = controls.find((each) => each.getAttribute("aria-keyshortcuts") === name);
  const step = { ArrowUp: -1, ArrowDown: 1 }[name];
  if (control) {
    event.preventDefault();
    control[control instanceof HTMLInputElement ? "focus" : "click"]();
  } else if (step && !target.matches("input")) {
    event.preventDefault();
    const rows = /** @type {HTMLElement[]} */ ([...(target.closest(".pane") ?? document).querySelectorAll("a.row")]);
    rows[Math.max(0, rows.indexOf(target) + step)]?.focus();
  }
}

addEventListener("keydown", onKey);
render(html`<${App} />`, document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })));
