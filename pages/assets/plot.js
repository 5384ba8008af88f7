// Shows a figure that Python made. The colours of its text and grid are in shell.css, so they follow the theme.

const CLEAR = "rgba(0,0,0,0)";
const AXIS = { zeroline: false, ticks: "", ticklabelstandoff: 6, automargin: true };
const TEMPLATE = {
  layout: { paper_bgcolor: CLEAR, plot_bgcolor: CLEAR, xaxis: { ...AXIS, showgrid: false }, yaxis: AXIS, hoverlabel: { namelength: -1 } },
};

function library(src) {
  return (document.treetracePlotly ??= new Promise((onload, fail) => {
    const onerror = () => {
      document.treetracePlotly = null; // the next figure tries again
      fail(new Error(`${src} did not load`));
    };
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  }));
}

function draw(plot) {
  const { figure, height } = plot.wanted, width = plot.clientWidth;
  const drawing = [width, height, figure].join();
  if (!window.Plotly || !width || plot.drawing === drawing) return;
  plot.drawing = drawing;
  const { data, layout } = JSON.parse(figure);
  const font = { ...layout.font, family: getComputedStyle(plot).fontFamily };
  Plotly.react(plot, data, { ...layout, width, height, font, template: TEMPLATE }, { displayModeBar: false });
  delete plot.dataset.testid;
}

function newPlot(parent) {
  const plot = Object.assign(document.createElement("div"), { className: "tt-plot", role: "figure" });
  plot.dataset.testid = "stSkeleton"; // Streamlit's mark for what has yet to be drawn
  const watcher = new ResizeObserver(() => {
    if (plot.isConnected) return draw(plot);
    watcher.disconnect();
    window.Plotly?.purge(plot);
  });
  watcher.observe(plot);
  return parent.appendChild(plot);
}

export default function ({ parentElement, data }) {
  const plot = parentElement.querySelector(".tt-plot") ?? newPlot(parentElement);
  Object.assign(plot, { wanted: data, ariaLabel: data.label }).style.height = `${data.height}px`;
  library(data.library).then(() => draw(plot), () => plot.replaceChildren(data.label));
}
