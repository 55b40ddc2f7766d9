// Plotly, loaded when the first chart is drawn, in the page's own colours.

import { html, useEffect, useLayoutEffect, useRef, useState } from "./preact.js";

const FIGURES_FIRST_MS = 80; // drawing is slow, and must not hold up the edge while a pay is typed

let loading;

function plotly() {
  loading ??= new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: "plotly.min.js", onload })));
  return loading;
}

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

/** A dotted line across a chart. */
export const level = (y) => ({ type: "line", xref: "paper", x0: 0, x1: 1, y0: y, y1: y, line: { color: colour("clay"), width: 1, dash: "dot" } });

function plot(node, { traces, xaxis, yaxis, ...layout }, onPoint) {
  const axis = { gridcolor: colour("line"), zerolinecolor: colour("dim"), fixedrange: true, automargin: true };
  Plotly.react(node, traces, {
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
  node.removeAllListeners("plotly_click");
  if (onPoint) node.on("plotly_click", ({ points }) => onPoint(points[0].customdata));
}

/** `draw(data, width)` gives the `traces` and the layout. It is called when either has changed.
 *  `onPoint` hears the `customdata` of a point that is clicked. */
export function Chart({ id, label, data, draw, height, onPoint }) {
  const node = useRef();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => setWidth(target.clientWidth));
    observer.observe(node.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    let wanted = width > 0;
    plotly().then(() => setTimeout(() => wanted && node.current && plot(node.current, draw(data, width), onPoint), FIGURES_FIRST_MS));
    return () => (wanted = false);
  }, [JSON.stringify(data), width]);
  return html`<div id=${id} ref=${node} class="chart" role="img" aria-label=${label} style=${{ height: `${height}px` }} />`;
}
