// One entity: its life, and its tree of values.

import { useCall } from "./api.js";
import { Field, Why } from "./field.js";
import { html, useMemo, useRef, useState } from "./lib/preact.js";
import { href } from "./route.js";
import { EntityLink, TickLink, Title, answer, brief, grouped } from "./widgets.js";

/** @import { Answers, Scene, TreeNode } from "./types.js" */

/** @param {{scene: Scene, id: number}} props */
export function Entity({ scene, id }) {
  const { route, kept, tick, line, epoch } = scene;
  // It may die after the page has asked, so a later tick than any so far asks again.
  const horizon = useRef(kept.newest);
  horizon.current = Math.max(horizon.current, tick);
  const near = useMemo(() => tick, [epoch, horizon.current]);
  const lifespan = useCall("life", id === 0 ? null : { ...line, id, tick: near }, epoch);
  const { created, deleted, last } = lifespan.data ?? { created: null, deleted: null, last: null };

  // An entity that does not live at the chosen tick is shown at the nearest on which it does.
  const gone = deleted !== null && tick >= deleted;
  const shown = gone ? (last ?? tick) : Math.max(tick, created ?? 0);
  const asked = useCall("entity", id === 0 || lifespan.data || lifespan.failure ? { ...line, id, tick: shown } : null, epoch);
  const atShown = { ...scene, tick: shown };

  /**
   * @param {string} what
   * @param {number | null} at
   */
  const event = (what, at) =>
    at !== null &&
    html`<span class="event">${what} on <${TickLink} tick=${at} />
      <a class="button small" aria-label="Why was it ${what.toLowerCase()}?" href=${href({ tick: at, field: null, why: 1 })}>Why?</a></span>`;

  return html`<div class="heading">
      <h2><${Title} named=${{ id, title: asked.data?.title ?? "" }} /></h2>
      ${asked.data?.value.text && html`<span class="faint">${asked.data.value.text}</span>`}
      <a class="close" aria-label="Close the entity" href=${href({ entity: null, field: null, why: null })}>×</a>
      <div class="life">${event("Created", created)}${event("Deleted", deleted)}</div>
    </div>
    <div class="scroll tree">
      ${answer({ ...asked, loading: asked.loading || lifespan.loading }, (entity) =>
        entity.alive
          ? html`${shown !== tick && html`<p class="note">${gone ? "It is gone. This is its last" : "It is not there yet. This is its first"} state, on tick ${grouped(shown)}.</p>`}
              <${Parts} scene=${atShown} id=${id} entity=${entity} />`
          : html`<p class="empty">${created === null ? "No kept tick has this entity." : "It lived only between two recorded ticks."}</p>`,
      )}
    </div>
    ${route.field
      ? html`<div class="drawer"><${Field} key=${route.field} scene=${atShown} id=${id} path=${route.field} /></div>`
      : route.why && html`<div class="drawer"><${Why} scene=${scene} id=${id} path="" /></div>`}`;
}

/**
 * The library's bookkeeping comes last, and folded.
 *
 * @param {{scene: Scene, id: number, entity: Answers["entity"]}} props
 */
function Parts({ scene, id, entity: { value, bookkeeping } }) {
  /** @param {TreeNode} part */
  const rank = (part) => Number(bookkeeping.includes(part.name));
  const children = value.children.toSorted((one, other) => rank(one) - rank(other));
  return html`<${Children} scene=${scene} id=${id} node=${{ ...value, children }} depth=${0} folded=${bookkeeping} />`;
}

/**
 * A node's children from one of them on. Those that did not come with the node are asked for.
 *
 * @param {{scene: Scene, id: number, node: TreeNode, depth: number, skip?: number, folded?: string[]}} props
 */
function Children({ scene, id, node, depth, skip = 0, folded = [] }) {
  const atHand = skip === 0 && node.children.length > 0;
  const { data } = useCall("entity", atHand || node.size === 0 ? null : { ...scene.line, id, tick: scene.tick, field: node.path, skip }, scene.epoch);
  const children = atHand ? node.children : (data?.value.children ?? []);
  const [more, setMore] = useState(false);
  const rest = (node.size ?? data?.value.size ?? 0) - skip - children.length;
  return html`${children.map((child) => html`<${Branch} key=${child.path} scene=${scene} id=${id} node=${child} depth=${depth} folded=${folded.includes(child.name)} />`)}
  ${children.length > 0 && rest > 0 &&
  (more
    ? html`<${Children} scene=${scene} id=${id} node=${node} depth=${depth} skip=${skip + children.length} />`
    : html`<button class="small more" onClick=${() => setMore(true)}>${grouped(rest)} more</button>`)}`;
}

/** @param {{scene: Scene, id: number, node: TreeNode, depth: number, folded: boolean}} props */
function Branch({ scene, id, node, depth, folded }) {
  const field = scene.route.field ?? "";
  const holdsField = field.startsWith(`${node.path}.`) || field.startsWith(`${node.path}[`);
  const [toggled, setToggled] = useState(/** @type {boolean | null} */ (null));
  const opens = node.size !== 0;
  const open = opens && (toggled ?? (holdsField || (depth === 0 && !folded)));
  const classes = ["node", depth === 0 && "part", folded && "minor", node.changed && "changed", node.text === null && "removed"];
  return html`<div class=${classes.filter(Boolean).join(" ")} aria-current=${String(field === node.path)} style=${{ paddingLeft: `${6 + 16 * depth}px` }}>
      ${opens
        ? html`<button class="fold" aria-expanded=${String(open)} aria-label="Fields of ${node.name}" onClick=${() => setToggled(!open)} />`
        : html`<span class="fold" />`}
      <a class="row" href=${href({ field: node.path, tick: scene.route.tick ?? scene.tick, why: null })}>${node.name}</a>
      <span class="value">
        ${node.refers ? html`<${EntityLink} named=${node.refers} tick=${scene.tick} />` : html`<code class=${opens ? "faint" : ""}>${brief(node.text ?? "")}</code>`}
        ${node.was && html` <span class="was">was <code>${brief(node.was)}</code></span>`}
      </span>
    </div>
    ${open && html`<${Children} scene=${scene} id=${id} node=${node} depth=${depth + 1} />`}`;
}
