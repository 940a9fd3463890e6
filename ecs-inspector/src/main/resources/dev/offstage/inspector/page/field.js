// The chosen field: its changes, its plot, and who wrote it.

import { useCall } from "./api.js";
import { html, useEffect, useState } from "./lib/preact.js";
import { Plot } from "./plot.js";
import { go, href } from "./route.js";
import { CauseText, EntityLink, TickLink, ValueText, answer, grouped } from "./widgets.js";

/** @import { Change, Named, Scene, Writer } from "./types.js" */

/** @param {{scene: Scene, id: number, path: string}} props */
export function Field({ scene, id, path }) {
  const { route, tick, line, epoch } = scene;
  const node = useCall("entity", { ...line, id, field: path, tick }, epoch).data?.value;
  const [sought, setSought] = useState(/** @type {{tick: number, next: boolean} | null} */ (null));
  const change = useCall("change", sought?.tick === tick ? { ...line, id, field: path, ...sought } : null, epoch);
  const found = change.loading ? undefined : change.data?.tick;
  useEffect(() => {
    if (typeof found === "number") {
      setSought(null);
      go({ tick: found });
    }
  }, [found]);

  return html`<div class="bar">
      <h3><code>${path}</code>${node && node.text !== "" && html` = <${ValueText} text=${node.text} />`}</h3>
      <div class="group">
        <button aria-keyshortcuts="[" onClick=${() => setSought({ tick, next: false })}>‹ Previous change</button>
        <button aria-keyshortcuts="]" onClick=${() => setSought({ tick, next: true })}>Next change ›</button>
      </div>
      <button class="primary" aria-keyshortcuts="W" aria-pressed=${String(Boolean(route.why))}
        onClick=${() => go({ why: route.why ? null : 1, tick: route.tick ?? tick })}>Why?</button>
    </div>
    ${answer(change, () => found === null && html`<p class="note" role="status">No ${sought?.next ? "later" : "earlier"} change is kept.</p>`)}
    ${route.why && html`<${Why} scene=${scene} id=${id} path=${path} />`}
    ${node?.number && html`<${Plot} scene=${scene} id=${id} path=${path} />`}`;
}

/** @param {{scene: Scene, id: number, path: string}} props */
export function Why({ scene, id, path }) {
  const asked = useCall("why", { ...scene.line, id, field: path, tick: scene.tick }, scene.epoch);
  return html`<section class="why" aria-label="Why" aria-live="polite">
    ${answer(asked, ({ tick, writes }) =>
      tick === null
        ? html`<p class="empty">${path ? "It has not changed" : "It has been there"} since the oldest kept tick.</p>`
        : html`${path && tick < scene.tick && html`<p class="faint">Nobody wrote it on tick ${grouped(scene.tick)}. It last changed on <${TickLink} tick=${tick} />.</p>`}
            <ol>${writes.map((write) => html`<${Written} ...${write} path=${path} shownAt=${tick} />`)}</ol>`,
    )}
  </section>`;
}

/** @param {{cause: Writer, changes: Change[], path: string, shownAt: number}} props */
function Written({ cause, changes, path, shownAt }) {
  const deleted = !path && changes[0]?.after === null;
  const verb = path ? "Written" : deleted ? "Deleted" : "Created";
  /** @param {Named} named */
  const party = (named) => html`<${EntityLink} named=${named} tick=${shownAt} />`;
  /** @param {Change} change */
  const line = (change) => html`<div class="change">
    ${change.path !== path && html`<a href=${href({ field: change.path })}><code>${change.path}</code></a>`}
    <${ValueText} text=${change.before} /><span class="faint">→</span><${ValueText} text=${change.after} />
  </div>`;
  if (cause.kind === "UNEXPLAINED") {
    return html`<li class="unexplained">${cause.name}${path && changes.map(line)}</li>`;
  }
  return html`<li class=${deleted ? "deleted" : ""}>
    <div class="when">${verb} on tick ${grouped(cause.tick)} by</div>
    <div class="who"><${CauseText} cause=${cause} party=${party} /></div>
    ${path && changes.map(line)}
  </li>`;
}
