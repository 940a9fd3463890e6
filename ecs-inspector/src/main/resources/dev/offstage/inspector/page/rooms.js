// The map of the rooms, with the chosen one's diary under it.

import { useCall } from "./api.js";
import { Diary } from "./diary.js";
import { html, useMemo } from "./lib/preact.js";
import { go, href } from "./route.js";
import { answer } from "./widgets.js";

/** @import { Box, Room, Scene } from "./types.js" */

/** With more rooms than this, names would be too small to read, and the list is the way for the keyboard. */
const MOST_NAMED = 40;
const CELL = { width: 120, height: 48, across: 150, down: 76 };

/** @param {{scene: Scene}} props */
export function RoomsView({ scene }) {
  const { route, tick, line, epoch } = scene;
  return answer(useCall("rooms", { ...line, tick }, epoch), ({ rooms }) => {
    if (rooms.length === 0) {
      return html`<p class="empty">There are no rooms at this tick.</p>`;
    }
    const chosen = rooms.find((room) => String(room.id) === route.room);
    return html`<${RoomMap} rooms=${rooms} chosen=${chosen} />
      <div class="filters">
        <select aria-label="Room" value=${chosen?.id ?? ""}
          onChange=${(/** @type {{target: HTMLSelectElement}} */ event) => go({ room: event.target.value })}>
          <option value="">Choose a room</option>
          ${rooms.map((room) => html`<option value=${room.id}>${room.name}</option>`)}
        </select>
        ${chosen && html`<a href=${href({ view: "entities", tick, has: null, where: null })}>Who is in it</a>`}
        <span class="levels" title="Levels are not recorded, so these are the game's present ones">
          ${["real", "physics", "abstract"].map((level) => html`<span><i class="swatch ${level}" />${level}</span>`)}
        </span>
      </div>
      ${chosen
        ? html`<${Diary} key=${[chosen.id, route.branch, route.side].join()} scene=${scene} room=${chosen} />`
        : html`<p class="empty">Choose a room to read who came, left, arrived, met and died there.</p>`}`;
  });
}

/**
 * Each room's own rectangle; or, unless all have one, columns by the number of doors from the first room.
 *
 * @param {Room[]} rooms
 * @returns {Map<string, Box>}
 */
function layOut(rooms) {
  if (rooms.every((room) => room.box)) {
    return new Map(rooms.map((room) => [room.name, /** @type {Box} */ (room.box)]));
  }
  const byName = new Map(rooms.map((room) => [room.name, room]));
  const boxes = new Map();
  const wrap = Math.max(4, Math.ceil(1.5 * Math.sqrt(rooms.length)));
  let [column, top, bottom] = [0, 0, 0];
  for (const start of rooms) {
    for (let layer = boxes.has(start.name) ? [] : [start.name]; layer.length > 0; column++) {
      if (column === wrap) {
        [column, top] = [0, bottom];
      }
      for (const [row, name] of layer.entries()) {
        boxes.set(name, { x: column * CELL.across, y: (top + row) * CELL.down, width: CELL.width, height: CELL.height });
      }
      bottom = Math.max(bottom, top + layer.length);
      layer = [...new Set(layer.flatMap((name) => byName.get(name)?.neighbours ?? []))].filter((name) => byName.has(name) && !boxes.has(name));
    }
  }
  return boxes;
}

/** @param {{rooms: Room[], chosen: Room | undefined}} props */
function RoomMap({ rooms, chosen }) {
  const boxes = useMemo(() => layOut(rooms), [rooms]);
  const all = [...boxes.values()];
  const left = Math.min(...all.map((box) => box.x));
  const top = Math.min(...all.map((box) => box.y));
  const width = Math.max(...all.map((box) => box.x + box.width)) - left;
  const height = Math.max(...all.map((box) => box.y + box.height)) - top;
  // Units differ from game to game, so the map is drawn at a size at which text keeps its own.
  const scale = Math.min(460 / width, (rooms.length > 6 ? 220 : 130) / height, CELL.width / Math.min(...all.map((box) => box.width)));
  const named = rooms.length <= MOST_NAMED;
  const gap = named ? 2 : 0;
  /** @param {string} name */
  const placed = (name) => {
    const box = boxes.get(name);
    return box && { x: (box.x - left) * scale + gap, y: (box.y - top) * scale + gap, width: Math.max(1, box.width * scale - 2 * gap), height: Math.max(1, box.height * scale - 2 * gap) };
  };

  /** @param {Room} room */
  const doors = (room) =>
    room.neighbours.map((name) => {
      const [from, to] = [placed(room.name), placed(name)];
      return named && !room.box && from && to && name < room.name &&
        html`<line x1=${from.x + from.width / 2} y1=${from.y + from.height / 2} x2=${to.x + to.width / 2} y2=${to.y + to.height / 2} />`;
    });
  /** @param {Room} room */
  const shape = (room) => {
    const box = /** @type {Box} */ (placed(room.name));
    const level = room.level?.toLowerCase() ?? "removed";
    const letters = Math.floor(box.width / 7.5);
    return html`<a key=${room.id} class=${level} href=${href({ room: room.id })} tabindex=${named ? 0 : -1} aria-current=${String(room === chosen)}>
      <title>${room.name}, ${level}</title>
      <rect ...${box} rx=${Math.min(7, box.width / 12)} />
      ${named && letters > 2 &&
      html`<text x=${box.x + box.width / 2} y=${box.y + box.height / 2}>${room.name.length > letters ? `${room.name.slice(0, letters - 1)}…` : room.name}</text>`}
    </a>`;
  };
  return html`<svg class="map" role="group" aria-label="Map of the rooms" width=${width * scale + 6} viewBox="-3 -3 ${width * scale + 6} ${height * scale + 6}">
    <g>${rooms.flatMap(doors)}</g>
    <g>${rooms.map(shape)}</g>
  </svg>`;
}
