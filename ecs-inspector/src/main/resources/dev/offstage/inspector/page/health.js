// The audit's findings, and what takes history's bytes.

import { isBusy, useCall, usePulse } from "./api.js";
import { html } from "./lib/preact.js";
import { answer, grouped } from "./widgets.js";

/** @import { Scene } from "./types.js" */

const REFRESH_MILLISECONDS = 5000;

/** @param {{scene: Scene}} props */
export function Audit({ scene }) {
  const asked = useCall("audit", { side: scene.route.side }, usePulse(REFRESH_MILLISECONDS, () => !isBusy()));
  return answer(asked, ({ watchedTicks, findings, configuration }) => {
    const problems = findings.filter((finding) => finding.kind !== "TREATMENT");
    const treatments = findings.filter((finding) => finding.kind === "TREATMENT");
    /** @param {typeof findings[number]} finding */
    const item = ({ kind, path, detail }) =>
      html`<li>${kind !== "TREATMENT" && html`<span class="tag died">${kind.toLowerCase()}</span> `}<code>${path}</code> ${detail}</li>`;
    return html`<div class="prose">
      <h3>${problems.length === 0 ? "No problems found" : `${problems.length} ${problems.length === 1 ? "problem" : "problems"}`}</h3>
      <p class="faint">The audit watches the game while this view is open, and has seen ${grouped(watchedTicks)} ticks.</p>
      <ul>${problems.map(item)}</ul>
      ${configuration && html`<h3>For the state model</h3><pre>${configuration}</pre>`}
      <details>
        <summary>How ${grouped(treatments.length)} fields are treated</summary>
        <ul>${treatments.map(item)}</ul>
      </details>
    </div>`;
  });
}

/** @param {number} bytes */
function size(bytes) {
  return bytes < 1 << 10 ? `${bytes} B` : bytes < 1 << 20 ? `${(bytes / (1 << 10)).toFixed(1)} KB` : `${(bytes / (1 << 20)).toFixed(1)} MB`;
}

/** @param {{scene: Scene}} props */
export function Bytes({ scene }) {
  const asked = useCall("bytes", { side: scene.route.side }, usePulse(REFRESH_MILLISECONDS, () => !isBusy()));
  return answer(asked, ({ total, byType, shortfall }) => {
    const rest = total - byType.reduce((sum, share) => sum + share.bytes, 0);
    const shares = [...byType, ...(rest > 0 ? [{ name: "input, events and bookkeeping", bytes: rest }] : [])];
    const most = Math.max(1, ...shares.map((share) => share.bytes));
    return html`<div class="prose">
      <h3>History holds ${size(total)}</h3>
      ${shortfall && html`<p class="note warning">${shortfall}</p>`}
      <table class="shares">
        ${shares.map(
          ({ name, bytes }) => html`<tr>
            <th>${name}</th>
            <td class="number">${size(bytes)}</td>
            <td><div class="share" style=${{ width: `${(100 * bytes) / most}%` }} /></td>
          </tr>`,
        )}
      </table>
    </div>`;
  });
}
