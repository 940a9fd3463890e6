// What happened in a room, also while nobody watched.

import { useCall } from "./api.js";
import { html, useState } from "./lib/preact.js";
import { href } from "./route.js";
import { CauseText, Title, answer, grouped, usePages } from "./widgets.js";

/** @import { DiaryEntry, Named, Room, Scene } from "./types.js" */

/** @param {{scene: Scene, room: Room}} props */
export function Diary({ scene, room }) {
  // It stays as it is while its entries are visited.
  const [end, setEnd] = useState(scene.kept.newest);
  const [only, setOnly] = useState("");
  const pages = usePages(String(end));
  const tick = Math.min(scene.kept.newest, pages.start ?? end);
  const asked = useCall("diary", { ...scene.line, room: room.id, tick }, scene.epoch);

  return html`<section aria-label="Diary">
    <div class="bar">
      <h3>Diary${asked.data && html` <span class="faint">of ticks ${grouped(asked.data.from)} to ${grouped(asked.data.to)}</span>`}</h3>
      <button class="small" disabled=${scene.tick === end} onClick=${() => setEnd(scene.tick)}>Up to the chosen tick</button>
    </div>
    ${answer(asked, ({ from, earlier, entries, unexplained }) => {
      const kinds = [...new Set(entries.map((entry) => entry.what))].sort();
      const listed = entries.filter((entry) => !kinds.includes(only) || entry.what === only);
      return html`${unexplained && html`<p class="note bad">${unexplained}</p>`}
        <div class="chips">
          ${kinds.map(
            (kind) => html`<button class="chip" aria-pressed=${String(kind === only)} onClick=${() => setOnly(kind === only ? "" : kind)}>
              ${kind} <span class="count">${entries.filter((entry) => entry.what === kind).length}</span>
            </button>`,
          )}
        </div>
        ${listed.map((entry) => html`<${Entry} scene=${scene} entry=${entry} />`)}
        ${entries.length === 0 && html`<p class="empty">Nothing happened here on these ticks.</p>`}
        ${pages.buttons(earlier ? from : null, ["Later", "Earlier"])}`;
    })}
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
