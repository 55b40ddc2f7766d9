// Plotly, loaded when the first chart is drawn, in the page's own colours.

import { h } from "./dom.js";

const FIGURES_FIRST_MS = 80; // drawing is slow, and must not hold up the edge while a pay is typed

const newest = new WeakMap();
let loading;

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

export async function plot(node, traces, { xaxis, yaxis, ...layout }) {
  loading ??= new Promise((onload) => document.head.append(h("script", { src: "plotly.min.js", onload })));
  newest.set(node, traces);
  resized.observe(node);
  await loading;
  await new Promise((resolve) => setTimeout(resolve, FIGURES_FIRST_MS));
  if (newest.get(node) !== traces || !node.offsetParent) return;
  const axis = { gridcolor: colour("line"), zerolinecolor: colour("dim"), fixedrange: true, automargin: true };
  await Plotly.react(node, traces, {
    font: { family: getComputedStyle(node).fontFamily, size: 12, color: colour("dim") },
    margin: { t: 8, r: 16, b: 8, l: 8 },
    hoverlabel: { bgcolor: "#fff", bordercolor: colour("line"), font: { color: colour("ink") } },
    showlegend: false,
    width: node.clientWidth,
    height: node.clientHeight,
    xaxis: { ...axis, ...xaxis },
    yaxis: { ...axis, ...yaxis },
    ...layout,
  }, { displayModeBar: false });
}

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const size = { width: target.clientWidth, height: target.clientHeight };
    if (target.layout && size.width && size.width !== target.layout.width) Plotly.relayout(target, size);
  }
});
