// Two replays side by side.

import { useCall } from "./api.js";
import { html } from "./lib/preact.js";
import { href } from "./route.js";
import { TickLink, Title, ValueText, answer, grouped, usePages } from "./widgets.js";

/** @import { Command, FirstDifference, Scene } from "./types.js" */

/** @param {{scene: Scene}} props */
export function Comparison({ scene }) {
  const { status, tick, epoch } = scene;
  const summary = useCall("comparison", {}).data;
  const pages = usePages(String(tick));
  const asked = useCall("differences", { tick, after: pages.start }, epoch);

  /** @param {Command[]} commands */
  const input = (commands) =>
    html`<td>${commands.length === 0 ? html`<i class="faint">none</i>` : commands.map((command) => html`<div>Player ${command.player}: <code>${command.text}</code></div>`)}</td>`;
  /**
   * @param {number} entity
   * @param {string} field
   * @param {string | null} side
   * @param {string | null} text
   */
  const cell = (entity, field, side, text) =>
    html`<td><a class="row" title="Why?" href=${href({ entity, field, side, tick, why: 1 })}><${ValueText} text=${text} /></a></td>`;

  return html`${summary && html`<${First} first=${summary.first} />`}
  ${answer(
    asked,
    (page) => html`<table class="sides">
        <thead><tr><th>Tick ${grouped(page.tick)}</th>${status.files.map((file) => html`<th>${file.name}</th>`)}</tr></thead>
        <tbody><tr><th>Commands</th>${input(page.leftCommands)}${input(page.rightCommands)}</tr></tbody>
        ${page.entities.map(
          ({ entity, fields }) => html`<tbody>
            <tr><th class="owner" colspan="3"><${Title} named=${entity} /></th></tr>
            ${fields.map(
              ({ path, left, right }) => html`<tr>
                <th><code>${path || "the entity"}</code></th>${cell(entity.id, path, null, left)}${cell(entity.id, path, "right", right)}
              </tr>`,
            )}
          </tbody>`,
        )}
      </table>
      ${page.entities.length === 0 && html`<p class="empty">Played here, both have the same state on this tick.</p>`}
      ${pages.buttons(page.next)}`,
  )}`;
}

/** @param {{first: FirstDifference | null}} props */
function First({ first }) {
  if (!first) {
    return html`<p class="note">These replays have the same input, and the same digests wherever both have one.</p>`;
  }
  const at = html`<${TickLink} tick=${first.tick} />`;
  if (first.leftInput) {
    return html`<p class="note warning">The <b>input</b> first differs on ${at}: <code>${first.leftInput}</code> against <code>${first.rightInput}</code>.</p>`;
  }
  return html`<p class="note warning">
    With the same input, the recorded <b>state</b> first differs on ${at}${first.fields.length > 0 && html`, in <code>${first.fields.join(", ")}</code>`}.
    ${first.agreedTick < 0 ? " They begin differently." : html` The last that is known to agree is <${TickLink} tick=${first.agreedTick} />.`}
  </p>`;
}
