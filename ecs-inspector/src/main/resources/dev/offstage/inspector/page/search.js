// Finding entities by component, room and value.

import { useCall } from "./api.js";
import { html, useEffect, useState } from "./lib/preact.js";
import { go, href, replace } from "./route.js";
import { Title, answer, grouped, usePages } from "./widgets.js";

/** @import { Found, Scene } from "./types.js" */

const TYPING_MILLISECONDS = 300;

/** @param {{scene: Scene}} props */
export function Search({ scene }) {
  const { route, status, tick, line, epoch } = scene;
  const id = route.where?.match(/^\s*#(\d{1,15})\s*$/)?.[1];
  const criteria = { ...line, has: route.has, room: route.room, where: route.where, gone: route.gone ? true : null };
  const pages = usePages(JSON.stringify(criteria));
  const found = useCall("entities", id ? null : { ...criteria, tick, after: pages.start }, epoch);
  const parts = (useCall("parts", { ...line, tick }, epoch).data?.parts ?? []).filter((part) => part.own || part.name === route.has);
  const rooms = useCall("rooms", status.hasRooms ? line : null, epoch).data?.rooms ?? [];
  const filtered = Boolean(route.has || route.room || route.where);

  return html`<div class="filters">
      <${SearchField} text=${route.where ?? ""} />
      ${status.hasRooms &&
      html`<select aria-label="Room" value=${route.room ?? ""}
        onChange=${(/** @type {{target: HTMLSelectElement}} */ event) => go({ room: event.target.value })}>
        <option value="">Any room</option>
        ${rooms.map((room) => html`<option value=${room.id}>${room.name}</option>`)}
      </select>`}
      <label title="Also list the entities that were deleted by this tick">
        <input type="checkbox" checked=${Boolean(route.gone)} onChange=${() => go({ gone: route.gone ? null : 1 })} /> Gone too
      </label>
    </div>
    <nav class="chips" aria-label="Components">
      ${parts.map(
        ({ name, count }) => html`<a class="chip" key=${name} aria-current=${String(route.has === name)}
          href=${href({ has: route.has === name ? null : name })}>${name} ${!route.gone && html`<span class="count">${grouped(count)}</span>`}</a>`,
      )}
    </nav>
    ${id && html`<${Row} scene=${scene} found=${{ id: Number(id), title: "Open entity", room: null, summary: "", gone: null }} />`}
    ${answer(
      found,
      (page) => html`
        ${!filtered && pages.start === undefined &&
        html`<${Row} scene=${scene} found=${{ id: 0, title: "World", room: null, summary: "state outside entities", gone: null }} />`}
        ${page.entities.map((entity) => html`<${Row} key=${entity.id} scene=${scene} found=${entity} />`)}
        ${page.entities.length === 0 &&
        html`<p class="empty">
          No entity matches at this tick.
          ${!route.gone && html` <a href=${href({ gone: 1 })}>Look among those that are gone</a>`}
        </p>`}
        ${pages.buttons(page.next)}
      `,
    )}`;
}

/** @param {{text: string}} props */
function SearchField({ text }) {
  const [typed, setTyped] = useState(text);
  useEffect(() => setTyped(text), [text]);
  useEffect(() => {
    const timer = setTimeout(() => typed === text || replace({ where: typed }), TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  /** @param {KeyboardEvent} event */
  const toResults = (event) => {
    if (event.key === "ArrowDown" || event.key === "Enter") {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.querySelector("a.row"))?.focus();
    }
  };
  return html`<input type="search" aria-label="Search" aria-keyshortcuts="/" placeholder="Text, hp < 5, or #id" maxlength="300"
    value=${typed} onKeyDown=${toResults} onInput=${(/** @type {{target: HTMLInputElement}} */ event) => setTyped(event.target.value)} />`;
}

/** @param {{scene: Scene, found: Found}} props */
function Row({ scene, found }) {
  return html`<a class="row found" aria-current=${String(scene.route.entity === String(found.id))}
    href=${href({ entity: found.id, tick: scene.tick, field: null, why: null })}>
    <span class="name"><${Title} named=${found} /></span>
    <span class="summary">${found.summary}</span>
    ${found.gone !== null && html`<span class="tag died">gone at ${grouped(found.gone)}</span>`}
    ${found.room !== null && html`<span class="tag">${found.room}</span>`}
  </a>`;
}
