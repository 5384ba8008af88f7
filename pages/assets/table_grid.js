// The Data page's grid. Python makes the table and carries out every action; this reports them and moves the focus.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// Elements stay in place, so that the focus and a half-typed syllable outlive the server's answer.
function patch(old, fresh) {
  const parts = [...fresh.childNodes];
  while (old.childNodes.length > parts.length) old.lastChild.remove();
  parts.forEach((part, n) => {
    const mine = old.childNodes[n];
    if (!mine) old.append(part);
    else if (mine.nodeName !== part.nodeName || part.nodeName === "#text") mine.isEqualNode(part) || mine.replaceWith(part);
    else if (!mine.isEqualNode(part)) {
      const typed = mine.matches("input:focus") && mine.value !== mine.defaultValue;
      for (const name of mine.getAttributeNames()) if (!part.hasAttribute(name)) mine.removeAttribute(name);
      for (const { name, value } of part.attributes) if (mine.getAttribute(name) !== value) mine.setAttribute(name, value);
      if (mine.matches("input") && !typed && mine.value !== part.value) mine.value = part.value;
      patch(mine, part);
    }
  });
}

function mounted(parent) {
  const root = parent.appendChild(Object.assign(document.createElement("div"), { className: "grid" }));
  const grid = { root, waiting: [], count: 0 };
  const control = (row, column) => root.querySelector("table").rows[row]?.cells[column]?.querySelector("input, button");
  const place = (element) => [element.closest("tr").rowIndex, element.closest("td, th").cellIndex];
  const address = (element) => ({ row: +element.closest("tr").dataset.row, column: place(element)[1] - 1 });
  const go = (element) => (element?.focus(), element?.select?.());
  // Streamlit may skip a message, so each repeats those that are not yet answered.
  const send = (action) => {
    grid.waiting.push({ ...action, sitting: grid.sitting, number: ++grid.count });
    grid.report("actions", [...grid.waiting]);
  };
  const commit = (input) => {
    if (input.value === input.defaultValue) return;
    input.defaultValue = input.value;
    send({ kind: "type", ...address(input), text: input.value });
  };

  root.addEventListener("focusout", ({ target }) => target.matches("input") && commit(target));
  root.addEventListener("change", ({ target }) => target.matches("select") && send({ kind: "turn", row: +target.value }));
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button || grid.waiting.some(({ kind }) => kind !== "type")) return; // the rows on show are about to move
    send({ kind: button.value, ...(button.closest("tr") && address(button)) });
    grid.pressed = button;
  });
  root.addEventListener("paste", (event) => {
    const input = event.target, text = event.clipboardData.getData("text/plain");
    if (!input.matches("input") || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    input.value = input.defaultValue;
    send({ kind: "paste", ...address(input), text });
  });
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || !target.closest("table")) return;
    const input = target.matches("input");
    if (key === "Escape") {
      if (input && target.value !== target.defaultValue) target.value = target.defaultValue;
      else root.querySelector("footer button").focus();
    }
    const [down, right] = STEPS[key] ?? [];
    const inText = input && (event.shiftKey || (right < 0 ? target.selectionStart > 0 : target.selectionEnd < target.value.length));
    if (down === undefined || (right && inText) || (key === "Enter" && !input)) return;
    event.preventDefault();
    if (input) commit(target);
    const [row, column] = place(target);
    go(control(row + (event.shiftKey ? -down : down), column + right));
  });
  return grid;
}

export default function ({ parentElement, data, setStateValue }) {
  const grid = (parentElement.grid ??= mounted(parentElement));
  const { root } = grid;
  Object.assign(grid, { report: setStateValue, sitting: data.sitting });
  grid.count = Math.max(grid.count, data.done);
  grid.waiting = grid.waiting.filter(({ sitting, number }) => sitting === data.sitting && number > data.done);
  if (grid.waiting.length) return;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: data.html });
  const page = root.querySelector("tbody tr")?.dataset.row;
  patch(root, fresh.content);
  if (page !== root.querySelector("tbody tr").dataset.row) root.firstChild.scrollTop = 0;
  for (const pages of root.querySelectorAll("select")) pages.value = root.querySelector("tbody tr").dataset.row;
  const { pressed } = grid;
  grid.pressed = null;
  if (pressed?.value === "add-column") {
    const name = [...root.querySelectorAll("thead input")].at(-2);
    name.focus();
    name.select();
  } else if (pressed && (!pressed.isConnected || pressed.disabled)) root.querySelector("footer button").focus();
}
