// Drawing the figures that the server defines.

import { el, fill, problem } from "./dom.js";

const PLOT_CONFIG = { displayModeBar: false, responsive: true, showTips: false };
let plotlyLoading;

const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Plotly is large, so it is run only when first wanted. A report holds it as text; the page fetches it. */
function loadPlotly() {
  return (plotlyLoading ??= new Promise((resolve, reject) => {
    const held = document.getElementById("plotly");
    if (held) return resolve(document.head.append(el("script", held.textContent)));
    const onerror = () => {
      plotlyLoading = null;
      reject(new Error("The plots could not be loaded. Reload the page."));
    };
    document.head.append(el("script", { src: "static/plotly.min.js", onload: () => resolve(), onerror }));
  }));
}

/** `open` is called with the row of a player whose dot is clicked. */
export function figureCard({ name, title, caption, data, layout }, open) {
  const plot = el("div.plot", { role: "img", "aria-label": title, style: { height: `${layout.height}px` } });

  async function draw() {
    // The table shows first, and each plot is a task of its own so that typing is not held up.
    await afterPaint();
    await loadPlotly();
    await afterPaint();
    if (!plot.isConnected) return;
    await Plotly.newPlot(plot, data, layout, PLOT_CONFIG);
    plot.on("plotly_click", ({ points: [point] }) => point.customdata != null && open(point.customdata));
    plot.on("plotly_hover", ({ points: [point] }) => plot.classList.toggle("pointing", point.customdata != null));
    plot.on("plotly_unhover", () => plot.classList.remove("pointing"));
  }

  draw().catch((error) => fill(plot, problem(error)));
  return el("figure.card", { "data-name": name }, el("h3", title), plot, el("figcaption.hint", caption));
}

/** Plotly listens to the window for each plot until it is told to stop. */
export function releaseFigures(within) {
  within.querySelectorAll(".js-plotly-plot").forEach((plot) => Plotly.purge(plot));
}
