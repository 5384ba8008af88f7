// What panels do wherever they stand: counts light their rows, rows open, tables fit, trees zoom and pan.
// Python made all the HTML and escaped all the text in it.

const LARGEST_TREE = 1.3; // scales at which a tree first shows
const SMALLEST_TREE = 0.55;
const SMALLEST_TREE_IN_HAND = 0.42; // a phone is held close, and a pinch enlarges
const PANNING_TREE = 0.9; // one that would be smaller still has to pan, so it may as well be readable
const ZOOM_STEP = 1.3;
const WRAPPING_TABLE = 0.88; // scales, likewise
const SMALLEST_TYPE = 0.6;
const NARROW = 700; // pixels

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const overflows = (element) => element.scrollHeight > element.clientHeight + 1;
const scrolls = (element) => overflows(element) || element.scrollWidth > element.clientWidth + 1;

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Pixels on the screen to one of the element's own. */
const magnification = (element) => element.getBoundingClientRect().width / element.offsetWidth || 1;

/** Scrolls one box, and never the page, as little as shows the elements from `first` to `last`. */
function reveal(box, first, last = first) {
  if (!first || !scrolls(box)) return;
  const scale = magnification(box);
  const frame = box.getBoundingClientRect();
  const [start, end] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
  const header = box.querySelector(":scope > table > thead")?.offsetHeight ?? 0;
  const [above, below] = [(start.top - frame.top) / scale - header, (end.bottom - frame.top) / scale - box.clientHeight];
  box.scrollTop += Math.min(above, Math.max(below, 0));
}

/** Brings an element to the middle of a box that scrolls, unless it is well inside already. */
function centre(box, element, directions = "xy") {
  if (!element || !scrolls(box)) return;
  const [here, there, scale] = [middle(box), middle(element), magnification(box)];
  const shift = (axis, size) => {
    const distance = (there[axis] - here[axis]) / scale;
    return directions.includes(axis) && Math.abs(distance) > size / 4 ? distance : 0;
  };
  box.scrollBy(shift("x", box.clientWidth), shift("y", box.clientHeight));
}

function revealRows(table, selector) {
  const rows = table.querySelectorAll(selector);
  reveal(table, rows[0], rows[rows.length - 1]);
}

function fitWidths(root) {
  root.querySelectorAll(".table").forEach(fitTable);
  for (const body of root.querySelectorAll(".body")) {
    if (body.scrollWidth > body.clientWidth + 1) body.querySelectorAll(".equation").forEach(fitEquation);
  }
}

/** A line wraps between its terms, but one long fraction can only shrink. */
function fitEquation(line) {
  const scale = ((line.clientWidth - 8) / line.scrollWidth) * (line.style.getPropertyValue("--fit") || 1);
  if (line.scrollWidth > line.clientWidth + 1 && scale >= SMALLEST_TYPE) line.style.setProperty("--fit", Math.floor(scale * 50) / 50);
}

/** A table that is too wide closes up, wraps and shrinks. One that is far too wide is left to scroll. */
function fitTable(box) {
  const table = box.firstElementChild;
  const share = () => (box.scrollWidth > box.clientWidth + 1 ? (box.clientWidth - 2) / box.scrollWidth : 1);
  const name = `${box.offsetWidth} ${table.tHead.textContent}`;
  if (table.dataset.fit && table.fitted !== name) {
    table.removeAttribute("data-fit");
    table.removeAttribute("style");
  }
  if (share() === 1) return;
  table.fitted = name;
  table.dataset.fit ??= "close";
  if (share() < WRAPPING_TABLE) table.dataset.fit = "wrapped";
  const scale = share() * (table.style.getPropertyValue("--fit") || 1);
  if (scale < 1 && scale >= SMALLEST_TYPE) table.style.setProperty("--fit", Math.floor(scale * 50) / 50);
}

class Blocks {
  /** `treeRoom()` is the height that a tree may grow to; `changed()` is called when sizes may have. */
  constructor(root, treeRoom, changed) {
    Object.assign(this, { root, treeRoom, changed, tag: "", zooms: new Map() });
    tips.lend(root);
    const light = (event) => this.light(event.target.closest?.("[data-rows]")?.dataset.rows ?? "");
    root.addEventListener("pointerover", light);
    root.addEventListener("focusin", light);
    root.addEventListener("focusout", () => this.light(""));
    root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.light(""));
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    root.addEventListener("pointerdown", (event) => this.drag(event));
    root.addEventListener("touchstart", () => (this.span = 0), { passive: true });
    root.addEventListener("touchmove", (event) => this.pinch(event), { passive: false });
  }

  light(tag) {
    if (tag === this.tag) return;
    this.tag = tag;
    for (const element of this.root.querySelectorAll("[data-tags]")) {
      element.classList.toggle("lit", element.dataset.tags.split(" ").includes(tag));
    }
    for (const table of this.root.querySelectorAll(".table")) revealRows(table, ".lit");
    for (const chart of this.root.querySelectorAll(".chart")) chart.classList.toggle("lighting", Boolean(chart.querySelector(".lit")));
  }

  click(event) {
    const tool = event.target.closest("[data-tool]")?.dataset.tool;
    const row = event.target.closest("[data-opens]");
    if (tool === "close" || row?.matches(".opened")) this.close(true);
    else if (row) this.open(row);
    else if (tool) {
      for (const tree of event.target.closest(".panel").querySelectorAll(".tree")) {
        this.zoom(tree, { in: ZOOM_STEP, out: 1 / ZOOM_STEP, fit: 0 }[tool]);
      }
    }
  }

  /** Shows the row's own panel in place of the last one, or after it if the row is in it. */
  open(row) {
    const panel = parsed(row.dataset.opens).firstElementChild;
    this.close();
    const last = [...this.root.querySelectorAll(".panel")].pop();
    last.after(panel);
    last.hidden = !last.contains(row);
    row.classList.add("opened");
    this.opened = { row, panel, last };
    this.changed();
  }

  close(byViewer = false) {
    if (!this.opened) return;
    const { row, panel, last } = this.opened;
    this.opened = null;
    panel.remove();
    last.hidden = false;
    row.classList.remove("opened");
    if (byViewer) {
      row.querySelector("button").focus({ preventScroll: true });
      this.changed();
    }
  }

  /** The scale depends on the finished tree, not on what is drawn so far, so nothing moves as it grows. */
  sizeTree(tree, across = tree.offsetWidth) {
    const room = this.treeRoom();
    const whole = Math.min((across - 1) / tree.dataset.width, room / tree.dataset.height, LARGEST_TREE);
    const usual = whole < (innerWidth < NARROW ? SMALLEST_TREE_IN_HAND : SMALLEST_TREE) ? PANNING_TREE : whole;
    const scale = clamp(usual * (this.zooms.get(this.nameOf(tree)) ?? 1), whole / ZOOM_STEP, 4);
    tree.across = across;
    tree.firstElementChild.style.width = `${tree.dataset.width * scale}px`;
    tree.style.setProperty("--room", `${Math.ceil(room)}px`);
    return { whole, usual, scale };
  }

  nameOf(tree) {
    return `${tree.dataset.width} ${tree.dataset.height}`;
  }

  /** Zooms about a point of the screen, by default the current box. A factor of 0 shows the whole tree. */
  zoom(tree, factor, point) {
    const picture = tree.firstElementChild;
    const before = picture.getBoundingClientRect();
    const { x, y } = point ?? middle(tree.querySelector(".current") ?? tree);
    const { whole, usual, scale } = this.sizeTree(tree);
    this.zooms.set(this.nameOf(tree), (factor ? scale * factor : whole) / usual);
    this.changed();
    const after = picture.getBoundingClientRect();
    const growth = after.width / before.width;
    tree.scrollLeft += (after.x + (x - before.x) * growth - x) / magnification(tree);
    tree.scrollTop += (after.y + (y - before.y) * growth - y) / magnification(tree);
  }

  /** A pinch on a trackpad arrives as the wheel with Ctrl. The wheel alone scrolls, as everywhere. */
  wheel(event) {
    const tree = event.target.closest(".tree");
    if (!tree || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.zoom(tree, ZOOM_STEP ** clamp(-event.deltaY / 30, -1, 1), event);
  }

  pinch(event) {
    const tree = event.target.closest(".tree");
    if (!tree || event.touches.length !== 2) return;
    event.preventDefault();
    const [a, b] = event.touches;
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (this.span) this.zoom(tree, span / this.span, { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 });
    this.span = span;
  }

  drag(down) {
    const tree = down.target.closest(".tree.pans");
    if (!tree || down.pointerType !== "mouse" || down.button || down.target === tree) return;
    const { scrollLeft, scrollTop } = tree;
    tree.onpointermove = (move) => {
      if (!move.buttons) return void (tree.onpointermove = null);
      if (Math.hypot(move.x - down.x, move.y - down.y) < 4) return;
      tree.setPointerCapture(move.pointerId); // so that the drag does not end as a click on a box
      tree.scrollLeft = scrollLeft - (move.x - down.x) / magnification(tree);
      tree.scrollTop = scrollTop - (move.y - down.y) / magnification(tree);
    };
  }

  sizeTrees() {
    for (const tree of this.root.querySelectorAll(".tree")) this.sizeTree(tree);
  }

  /** What is left to do once every panel has its room. */
  settle() {
    if (!tips.term?.isConnected) tips.hide();
    for (const chart of this.root.querySelectorAll(".chart.true")) {
      const picture = chart.querySelector(".plot > svg");
      picture.style.width = "";
      picture.style.width = `${Math.min(picture.clientWidth, picture.clientHeight * chart.style.getPropertyValue("--aspect"))}px`;
    }
    const boxes = [...this.root.querySelectorAll(".tree, .table, .body")].map((box) => [box, scrolls(box)]);
    for (const [box, moves] of boxes) {
      if (!moves) box.removeAttribute("tabindex");
      else if (!box.hasAttribute("tabindex")) box.tabIndex = 0; // so that the keyboard can scroll it
      if (box.matches(".tree")) box.classList.toggle("pans", moves);
    }
  }

  /** Brings what the panel is about into view. */
  revealCurrent(panel) {
    for (const tree of panel.querySelectorAll(".tree")) centre(tree, tree.querySelector(".current") ?? tree.querySelector(".box"));
    for (const table of panel.querySelectorAll(".table")) {
      const rules = table.querySelectorAll(".group:not(:first-child)");
      if (rules.length === 1) reveal(table, rules[0].previousElementSibling, rules[0]); // where two groups meet
      revealRows(table, table.querySelector(".current") ? ".current" : ".chosen");
      centre(table, table.querySelector("th.focus"), "x");
    }
  }
}
