// What happened in a room, also while nobody watched.

import { useCall } from "./api.js";
import { html, useEffect, useState } from "./lib/preact.js";
import { href } from "./route.js";
import { CauseText, Title, answer, grouped } from "./widgets.js";

/** @import { DiaryEntry, Named, Room, Scene } from "./types.js" */

/** It reads back by itself until it has this many more entries, or has asked this often. */
const BATCH = { entries: 100, calls: 15 };

/** @param {{scene: Scene, room: Room}} props */
export function Diary({ scene, room }) {
  // It stays as it is while its entries are visited.
  const [end, setEnd] = useState(scene.kept.newest);
  return html`<${Stretches} key=${[end, scene.epoch].join()} scene=${scene} room=${room} end=${Math.min(end, scene.kept.newest)} setEnd=${setEnd} />`;
}

/** @param {{scene: Scene, room: Room, end: number, setEnd: (tick: number) => void}} props */
function Stretches({ scene, room, end, setEnd }) {
  const [read, setRead] = useState({ from: end, earlier: true, entries: /** @type {DiaryEntry[]} */ ([]), unexplained: "", calls: 0 });
  const [goal, setGoal] = useState(BATCH);
  const [only, setOnly] = useState("");
  const { from, entries, unexplained } = read;
  const earlier = read.earlier && from > scene.kept.oldest;
  const reading = earlier && entries.length < goal.entries && read.calls < goal.calls;
  const asked = useCall("diary", reading ? { ...scene.line, room: room.id, tick: from } : null);
  useEffect(() => {
    const more = asked.data;
    if (more && more.from < from) {
      setRead({ ...more, entries: [...entries, ...more.entries], unexplained: more.unexplained ?? unexplained, calls: read.calls + 1 });
    }
  }, [asked.data]);

  const kinds = [...new Set(entries.map((entry) => entry.what))].sort();
  const readOn = () => setGoal({ entries: entries.length + BATCH.entries, calls: read.calls + BATCH.calls });
  return html`<section class="diary" aria-label="Diary">
    <div class="bar">
      <h3>Diary <span class="faint">of ticks ${grouped(from)} to ${grouped(end)}</span></h3>
      <button class="small" disabled=${scene.tick === end} onClick=${() => setEnd(scene.tick)}>Up to the chosen tick</button>
    </div>
    <div class="chips">
      ${kinds.map(
        (kind) => html`<button class="chip" key=${kind} aria-pressed=${String(kind === only)} onClick=${() => setOnly(kind === only ? "" : kind)}>
          ${kind} <span class="count">${entries.filter((entry) => entry.what === kind).length}</span>
        </button>`,
      )}
    </div>
    <div class="scroll">
      ${answer(
        { ...asked, data: read, loading: reading && !asked.failure },
        () => html`${unexplained && html`<p class="note bad">${unexplained}</p>`}
          ${entries.filter((entry) => !only || entry.what === only).map((entry) => html`<${Entry} scene=${scene} entry=${entry} />`)}
          ${reading
            ? !asked.failure && html`<p class="empty">Running earlier ticks again…</p>`
            : earlier
              ? html`<div class="pages"><button onClick=${readOn}>Earlier</button></div>`
              : entries.length === 0 && html`<p class="empty">Nothing has happened here on a kept tick.</p>`}`,
      )}
    </div>
  </section>`;
}

/** @param {{scene: Scene, entry: DiaryEntry}} props */
function Entry({ scene: { route }, entry }) {
  const { what, entity, cause } = entry;
  const moved = what === "came" || what === "left";
  const ended = what === "died";
  const target = href({ entity: entity.id, tick: entry.shownAt, field: moved ? "place.room" : null, why: moved || ended || what === "appeared" ? 1 : null });
  const current = route.entity === String(entity.id) && route.tick === String(entry.shownAt) && target === href({});
  /** @param {Named} named */
  const party = (named) => html`<${Title} named=${named} />`;
  const own = ["met", "parted", "collided", "arrived"].includes(what);
  const detail = own
    ? cause?.other && html`${what === "arrived" ? "at" : "with"} ${party(cause.other)}${what === "met" || what === "parted" ? `: ${cause.name}` : ""}`
    : html`${entry.room !== null && `for ${entry.room} `}${cause && html`by <${CauseText} cause=${cause} party=${party} />`}`;
  return html`<a class="row entry" aria-current=${String(current)} href=${target}>
    <span class="number faint">${grouped(entry.tick)}</span>
    <span class="name"><${Title} named=${entity} /></span>
    <span class="tag ${what}">${what}</span>
    <span class="summary">${detail}</span>
  </a>`;
}
