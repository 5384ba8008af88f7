// The slider for p, and the arithmetic that follows it. Python has prepared a frame for every position.
// The position is kept on the document, so it outlasts a change of page or language, with no server.

const MOVED = "treetrace-mixture-moved";
const position = (data) => Math.round((document.mixtureP ?? data.p) * data.rows);

function slider({ parentElement, data }) {
  const input = parentElement.querySelector("input") ?? parentElement.appendChild(document.createElement("input"));
  const describe = () => (input.ariaValueText = `${input.value}/${input.max}`);
  Object.assign(input, { type: "range", max: data.rows, value: position(data), ariaLabel: data.label });
  input.style.cssText = `display: block; height: 28px; accent-color: var(--st-primary-color); cursor: pointer;
    margin: 0 0 0 ${data.left - 8}px; width: calc(100% - ${data.left + data.right - 16}px)`;
  input.oninput = () => {
    document.mixtureP = input.value / input.max;
    document.dispatchEvent(new Event(MOVED));
    describe();
  };
  describe();
  // A clicker's keys move p, unless a field, a menu or a group of options has the keyboard.
  const press = (event) => {
    const move = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    const target = event.composedPath()[0];
    const isTaken = target !== input && event.key.startsWith("Arrow") && target.closest?.("input, [role=radiogroup], [role=menu], [role=dialog]");
    if (!move || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.stepUp(move * (event.key.startsWith("Page") ? Math.ceil(input.max / 10) : 1));
    input.oninput();
  };
  input.stop?.();
  window.addEventListener("keydown", press);
  return (input.stop = () => window.removeEventListener("keydown", press));
}

function arithmetic({ parentElement, data }) {
  const root = parentElement.querySelector(".treetrace") ?? parentElement.appendChild(document.createElement("div"));
  Object.assign(root, { className: "treetrace still", lang: data.lang });
  const draw = () => {
    const frame = data.frames[position(data)];
    if (root.frame !== frame) {
      Object.assign(root, { frame, innerHTML: frame.html });
      root.firstChild.classList.add("bare");
    }
    const headline = document.querySelector(`.st-key-${data.headline} h1`);
    if (headline && headline.textContent !== frame.headline) headline.textContent = frame.headline;
    const plot = document.querySelector(`.st-key-${data.plot} .js-plotly-plot`);
    if (plot?.data && plot.data.at(-1).x[0] !== frame.cursor.x[0][0]) {
      window.Plotly.restyle(plot, frame.cursor, [plot.data.length - 2, plot.data.length - 1]);
    }
  };
  root.stop?.();
  document.addEventListener(MOVED, draw);
  // A run may draw the plot and the headline afresh, at the starting p, without telling anyone.
  const watch = setInterval(draw, 50);
  root.stop = () => {
    document.removeEventListener(MOVED, draw);
    clearInterval(watch);
  };
  draw();
  return root.stop;
}

export default (component) => (component.data.frames ? arithmetic : slider)(component);
