// The timeline: choosing a tick and a branch, and taking the game there.

import { call, useCall } from "./api.js";
import { html, useRef, useState } from "./lib/preact.js";
import { go, href, replace } from "./route.js";
import { grouped } from "./widgets.js";

/** @import { Scene } from "./types.js" */

const LEAP = 60;
const SCRUB_MILLISECONDS = 120;
const MOST_BRANCHES = 4;

/** @param {{scene: Scene}} props */
export function Timeline({ scene }) {
  const { route, status, kept, tick, line, epoch } = scene;
  const isKept = tick >= kept.oldest && tick <= kept.newest;
  const { data: here, loading } = useCall("tick", isKept ? { ...line, tick } : null, epoch);
  const [wantsDigest, setWantsDigest] = useState(false);
  const digest = useCall("digest", wantsDigest && isKept ? { ...line, tick } : null, epoch);
  const fresh = loading ? null : here;

  /**
   * @param {string} label
   * @param {string} sign
   * @param {number} to
   * @param {string} [key]
   */
  const move = (label, sign, to, key) =>
    html`<button class="icon" title=${label} aria-label=${label} aria-keyshortcuts=${key}
      onClick=${() => replace({ tick: Math.max(kept.oldest, Math.min(kept.newest, to)) })}>${sign}</button>`;

  return html`<section class="timeline" aria-label="Timeline">
    <div class="controls">
      <div class="group">
        ${move(`${LEAP} ticks back`, "«", tick - LEAP, "Shift+ArrowLeft")}
        ${move("Previous tick", "‹", fresh?.previous ?? tick - 1, "ArrowLeft")}
        <${TickField} tick=${tick} />
        ${move("Next tick", "›", fresh && fresh.next > tick ? fresh.next : tick + 1, "ArrowRight")}
        ${move(`${LEAP} ticks on`, "»", Math.max(fresh?.next ?? 0, tick + LEAP), "Shift+ArrowRight")}
      </div>
      ${status.files.length === 0 &&
      html`<button aria-pressed=${String(!route.tick && !route.branch)} title="Follow the running game"
        onClick=${() => go(route.tick || route.branch ? { tick: null, branch: null, why: null } : { tick })}>Live</button>`}
      <div class="commands">
        ${fresh && fresh.tick !== tick && html`<span class="faint">Not recorded, so this is tick ${grouped(fresh.tick)}.</span>`}
        ${here?.commands.map((command) => html`<span class="command" title=${command.text}>Player ${command.player}: ${command.text}</span>`)}
      </div>
      <button aria-pressed=${String(wantsDigest)} onClick=${() => setWantsDigest(!wantsDigest)}>
        Digest${digest.data && !digest.loading && html` <code>${digest.data.digest}</code>`}
      </button>
      ${status.files.length === 0 && html`<${SeekButton} scene=${scene} label="Take the game here" enabled=${status.canSeek && isKept} />`}
    </div>
    <${Track} scene=${scene} />
  </section>`;
}

/** @param {{tick: number}} props */
function TickField({ tick }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const commit = () => {
    const digits = typed?.replace(/\D/g, "");
    setTyped(null);
    if (digits) {
      go({ tick: digits });
    }
  };
  return html`<label class="tick">Tick
    <input inputmode="numeric" value=${typed ?? grouped(tick)} onChange=${commit} onBlur=${() => setTyped(null)}
      onFocus=${() => setTyped(grouped(tick))} onInput=${(/** @type {{target: HTMLInputElement}} */ event) => setTyped(event.target.value)} />
  </label>`;
}

/** @param {{scene: Scene, label: string, enabled: boolean}} props */
function SeekButton({ scene, label, enabled }) {
  const [state, setState] = useState({ busy: false, error: "" });
  const seek = () => {
    setState({ busy: true, error: "" });
    call("seek", { ...scene.line, tick: scene.tick }).then(
      () => {
        setState({ busy: false, error: "" });
        replace({ tick: scene.tick, branch: null });
      },
      (failure) => setState({ busy: false, error: failure.message }),
    );
  };
  const hint = scene.status.canSeek || enabled ? undefined : "Read-only. The game can allow this with Inspector.builder().allowSeeking().";
  return html`<button disabled=${!enabled || state.busy} title=${hint} onClick=${seek}>${state.busy ? "Working…" : label}</button>
    ${state.error && html`<p class="note bad" role="alert">${state.error}</p>`}`;
}

/** @param {{scene: Scene}} props */
function Track({ scene }) {
  const { route, status, kept, tick, line, epoch } = scene;
  const first = Math.min(kept.oldest, ...status.files.map((file) => file.first));
  const last = Math.max(kept.newest, ...status.files.map((file) => file.last), ...status.branches.map((branch) => branch.newest));
  /** @param {number} ticks */
  const share = (ticks) => `${(100 * ticks) / Math.max(1, last - first)}%`;
  /** @param {number} at */
  const left = (at) => ({ left: share(at - first) });

  const grain = 2 ** Math.ceil(Math.log2(Math.max(1, (kept.newest - kept.oldest) / 100)));
  const commands = useCall("commands", { ...line, limit: 300 }, [epoch, Math.floor(kept.newest / grain)]).data?.commands ?? [];

  // The thumb follows the pointer at once, and the views a few times a second.
  const [dragged, setDragged] = useState(/** @type {number | null} */ (null));
  const lastSent = useRef(0);
  /** @param {Event & {target: HTMLInputElement}} event */
  const scrub = (event) => {
    const released = event.type === "change";
    const to = event.target.valueAsNumber;
    setDragged(to);
    if (released || event.timeStamp - lastSent.current > SCRUB_MILLISECONDS) {
      lastSent.current = event.timeStamp;
      replace({ tick: to });
    }
    if (released) {
      setTimeout(() => setDragged(null), SCRUB_MILLISECONDS);
    }
  };

  /**
   * @param {string} kind
   * @param {number} at
   * @param {string} text
   */
  const mark = (kind, at, text) =>
    at >= first && html`<a class="mark ${kind}" style=${left(at)} tabindex="-1" href=${href({ tick: at })} title="Tick ${grouped(at)}: ${text}" />`;

  const branches = status.branches;
  return html`<div class="track">
      <div class="marks">
        ${commands.map((command) => mark("of-command", command.tick, command.text))}
        ${status.undoPoints.map((point) => mark("of-undo", point.tick, `undo point "${point.name}"`))}
        ${status.files.length === 0 && !route.branch && mark("of-game", Math.min(status.now, last), "the game is here")}
      </div>
      <div class="rail"><div class="kept" style=${{ ...left(kept.oldest), width: share(kept.newest - kept.oldest) }} /></div>
      <input type="range" aria-label="Timeline" min=${first} max=${last} value=${dragged ?? tick} onInput=${scrub} onChange=${scrub} />
      ${branches.slice(-MOST_BRANCHES).map(
        (branch) => html`<a class="branch" aria-current=${String(route.branch === String(branch.id))} title="Branch: ${branch.name}"
          aria-label="Branch ${branch.name}" href=${href({ branch: branch.id, tick: branch.newest })}
          style=${{ marginLeft: share(branch.fork - first), width: share(branch.newest - branch.fork) }} />`,
      )}
    </div>
    <div class="legend">
      <span class="number">${grouped(first)}</span>
      <span class="keys">
        ${commands.length > 0 && html`<span><i class="mark of-command" />commands</span>`}
        ${status.undoPoints.length > 0 && html`<span><i class="mark of-undo" />undo points</span>`}
        ${branches.length > 0 &&
        html`<select aria-label="Branch" value=${route.branch ?? ""}
          onChange=${(/** @type {{target: HTMLSelectElement}} */ { target }) =>
            go({ branch: target.value, tick: branches.find((branch) => String(branch.id) === target.value)?.newest ?? null })}>
          <option value="">The timeline</option>
          ${branches.map((branch) => html`<option value=${branch.id}>Branch: ${branch.name}</option>`)}
        </select>`}
      </span>
      <span class="number">${grouped(last)}</span>
    </div>`;
}

/** @param {{scene: Scene}} props */
export function NotKept({ scene }) {
  const { status, kept, tick } = scene;
  const early = tick < kept.oldest;
  const inFile = status.files.some((file) => tick >= file.first && tick <= file.last);
  return html`<div class="welcome" role="alert">
    <h2>Tick ${grouped(tick)} is ${early ? "no longer" : "not"} kept</h2>
    <p>History has ticks ${grouped(kept.oldest)} to ${grouped(kept.newest)}.</p>
    <p class="actions">
      ${inFile && html`<${SeekButton} scene=${scene} label="Play the replay to here" enabled />`}
      <a class="button" href=${href({ tick: kept.newest })}>Go to the newest</a>
    </p>
  </div>`;
}
