// A number over time. A click on the plot goes to that tick.

import { useCall } from "./api.js";
import { html, useEffect, useRef, useState } from "./lib/preact.js";
import uPlot from "./lib/uplot.js";
import { go } from "./route.js";
import { answer, grouped } from "./widgets.js";

/** @import { Answers, Scene } from "./types.js" */

const SPANS = [600, 6000, Infinity];
const HEIGHT = 130;

/** @param {{scene: Scene, id: number, path: string}} props */
export function Plot({ scene, id, path }) {
  const { kept, tick, line, epoch } = scene;
  const [span, setSpan] = useState(SPANS[1]);
  // The range moves in strides, and its end only when the tick passes it, so that scrubbing asks seldom.
  const stride = span / 4;
  const middle = Math.round(tick / stride) * stride;
  const horizon = useRef(kept.newest);
  horizon.current = tick > horizon.current ? kept.newest : Math.min(horizon.current, kept.newest);
  const to = span === Infinity ? horizon.current : Math.min(horizon.current, Math.max(span, middle + span / 2));
  const series = useCall("values", { ...line, id, field: path, from: Math.max(0, to - span), tick: to }, epoch);
  return html`<section class="plot" aria-label="Plot of ${path}">
    <div class="spans">
      ${SPANS.map(
        (each) => html`<button class="small" aria-pressed=${String(each === span)} onClick=${() => setSpan(each)}>
          ${each === Infinity ? "All" : `${grouped(each)} ticks`}
        </button>`,
      )}
    </div>
    ${answer(series, (data) => html`<${Chart} series=${data} tick=${tick} />`)}
  </section>`;
}

/** @param {{series: Answers["values"], tick: number}} props */
function Chart({ series, tick }) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  const chart = useRef(/** @type {uPlot | null} */ (null));
  const chosen = useRef(tick);
  chosen.current = tick;

  useEffect(() => {
    const element = /** @type {HTMLElement} */ (holder.current);
    // A value holds until its next change, and the last one to the end of the range.
    const ticks = [...series.ticks];
    const values = [...series.values];
    if (ticks.at(-1) !== series.to) {
      ticks.push(series.to);
      values.push(values.at(-1) ?? null);
    }
    const plot = new uPlot(optionsFor(element, () => chosen.current), [ticks, values], element);
    plot.over.addEventListener("click", (event) => go({ tick: Math.round(plot.posToVal(event.offsetX, "x")) }));
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    const theme = matchMedia("(prefers-color-scheme: dark)");
    theme.onchange = () => plot.redraw();
    chart.current = plot;
    return () => {
      theme.onchange = null;
      resizing.disconnect();
      plot.destroy();
    };
  }, [series]);
  useEffect(() => chart.current?.redraw(false, true), [tick]);
  return html`<div ref=${holder} />`;
}

/**
 * @param {HTMLElement} element
 * @param {() => number} chosenTick
 * @returns {uPlot.Options}
 */
function optionsFor(element, chosenTick) {
  /** @param {string} name */
  const colour = (name) => () => getComputedStyle(element).getPropertyValue(name);
  const axis = { stroke: colour("--faint"), font: "11px system-ui, sans-serif", grid: { stroke: colour("--line"), width: 1 }, ticks: { show: false } };
  /** @param {uPlot} plot */
  const markTick = ({ ctx, bbox, valToPos }) => {
    ctx.fillStyle = colour("--changed")();
    ctx.fillRect(valToPos(chosenTick(), "x", true) - devicePixelRatio, bbox.top, 2 * devicePixelRatio, bbox.height);
  };
  return {
    width: element.clientWidth,
    height: HEIGHT,
    scales: { x: { time: false } },
    cursor: { y: false, drag: { x: false, y: false } },
    axes: [{ ...axis, size: 24, space: 70 }, { ...axis, size: 60 }],
    series: [
      { label: "Tick" },
      { label: "Value", stroke: colour("--accent"), width: 2, points: { show: false }, paths: uPlot.paths.stepped?.({ align: 1 }) },
    ],
    hooks: { draw: [markTick] },
  };
}
