// Draws one frame, and makes it fit the window.
// There are two sheets of panels. The next frame is laid out on the hidden one, so a step has only to paint it.

const WIDE = 1100; // pixels, for a chart beside a table
const FOOT = 8; // the page's own margin under the player
const AFTER_PAINT_MS = 40; // and longer than a held key takes to repeat

const COLUMNS = `<div class="column left"><div class="panels"></div></div>
  <div class="column right"><div class="panels"></div><div class="stages"><ol></ol><p></p></div></div>`;

const SKELETON = `<section class="treetrace player"><div class="screen">
  <h2 class="headline" aria-live="polite" aria-atomic="true"><span></span></h2>
  <div class="sheets"><div class="sheet shown">${COLUMNS}</div><div class="sheet">${COLUMNS}</div></div>
  <div class="controls">
    <button data-do="first"></button><button data-do="back"></button><button data-do="next"></button>
    <button data-do="section"></button><button data-do="last"></button><button data-do="play"></button>
    <span class="break"></span><input type="range" min="1"><span class="position"></span>
    <button data-do="present" aria-keyshortcuts="F"></button>
  </div>
  <p class="waiting-note" role="status"></p>
</div></section>`;

function* ancestors(node) {
  while ((node = node.parentNode ?? node.host)) if (node instanceof Element) yield node;
}

class PlayerScreen {
  constructor(parent, signal) {
    this.root = parsed(SKELETON).firstElementChild;
    parent.append(this.root);
    [this.sheet, this.spare] = this.root.querySelectorAll(".sheet");
    this.folds = new Set();
    this.squeezes = new Map(); // of the right column, by stage
    this.blocks = new Blocks(this.root, () => this.treeRoom(), () => this.arrangeAfresh());
    this.blocks.root = this.sheet;
    this.root.addEventListener("toggle", (event) => this.fold(event.target), true);
    window.addEventListener("resize", () => this.resize(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.refit(), { signal });
    // Whatever moves the player down the page also changes the size of something around it.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    for (const element of ancestors(this.root)) observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
    signal.addEventListener("abort", () => clearTimeout(this.preparing));
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get frame() {
    return this.sheet.frame;
  }

  get presenting() {
    return this.root.matches(".presenting");
  }

  isInView() {
    const { top, bottom, height } = this.root.getBoundingClientRect();
    return height > 0 && bottom > 100 && top < innerHeight;
  }

  /** Forgets what the viewer has opened and zoomed. */
  reset() {
    this.folds.clear();
    this.squeezes.clear();
    this.blocks.zooms.clear();
    this.spare.drawn = null;
  }

  listStages(stages) {
    const chip = ([name, line]) => Object.assign(document.createElement("li"), { textContent: name, title: line });
    for (const list of this.root.querySelectorAll(".stages ol")) list.replaceChildren(...stages.map(chip));
  }

  show(frame) {
    const focused = this.root.getRootNode().activeElement;
    const twin = this.sheet.contains(focused) && twinOf(focused);
    const panels = () => [...this.sheet.querySelectorAll(".panels")].map((column) => [...column.children]);
    if (this.blocks.opened) {
      setSqueeze(this.sheet.querySelector(".right .panels"), 0);
      this.sheet.drawn = null;
    }
    tips.hide();
    this.blocks.close();
    this.blocks.light("");
    const [views, { scrollTop }] = [panels().map((column) => column.map(viewOf)), this.sheet];

    this.find(".headline span").innerHTML = frame.headline;
    setSqueeze(this.find(".headline"), 0);
    if (this.spare.drawn === frame.packed && !twin) this.swap(); // the focus cannot change sheets
    else this.draw(frame);
    fitHeadline(this.find(".headline"));

    this.sheet.scrollTop = scrollTop;
    panels().forEach((column, side) => column.forEach((panel, index) => {
      keepView(panel, views[side][index]);
      if (panel.html !== views[side][index]?.html) this.blocks.revealCurrent(panel);
    }));
    if (twin && !(focused.isConnected && twinOf(focused) === twin)) {
      (this.sheet.querySelector(twin) ?? this.find("[data-do=next]")).focus({ preventScroll: true });
    }
  }

  swap() {
    [this.sheet, this.spare] = [this.spare, this.sheet];
    this.blocks.root = this.sheet;
    this.sheet.classList.add("shown");
    this.spare.classList.remove("shown");
  }

  /** Soon, lays out the frame that is likely to be wanted next. */
  expect(frame) {
    this.expected = frame;
    clearTimeout(this.preparing);
    if (frame) this.preparing = setTimeout(() => this.prepare(frame), AFTER_PAINT_MS);
  }

  prepare(frame) {
    if (this.spare.drawn === frame.packed || this.blocks.opened) return;
    const [shown, spare] = [this.sheet, this.spare];
    this.sheet = this.blocks.root = spare;
    spare.classList.add("drawing");
    this.draw(frame, shown);
    spare.classList.remove("drawing");
    this.sheet = this.blocks.root = shown;
  }

  /** On `this.sheet`, with the sizes of type that a `model` sheet has. */
  draw(frame, model) {
    const sheet = Object.assign(this.sheet, { frame, drawn: frame.packed });
    const chips = [...sheet.querySelectorAll(".stages li")];
    chips.forEach((chip, stage) => (chip.ariaCurrent = stage === frame.stage ? "step" : null));
    sheet.querySelector(".stages").hidden = frame.stage === null;
    sheet.querySelector(".stages p").textContent = chips[frame.stage]?.title ?? "";
    for (const side of ["left", "right"]) {
      const column = sheet.querySelector(`.${side} .panels`);
      column.parentElement.hidden = !frame[side].length;
      updatePanels(column, frame[side]);
      if (model) copyFit(model.querySelector(`.${side} .panels`), column);
    }
    for (const fold of sheet.querySelectorAll("details")) fold.open = this.folds.has(this.nameOfFold(fold));

    // Good guesses, made before anything is measured, leave one layout to do.
    const right = sheet.querySelector(".right .panels");
    setSqueeze(right, this.squeezes.get(frame.stage) ?? squeezeOf(right));
    for (const tree of sheet.querySelectorAll(".tree")) if (tree.across) this.blocks.sizeTree(tree, tree.across);
    this.arrange();
    this.squeezes.set(frame.stage, squeezeOf(right));
  }

  /** A fold that the viewer has opened stays open at the same stage of later nodes. */
  nameOfFold(fold) {
    return `${this.frame.stage} ${[...this.sheet.querySelectorAll("details")].indexOf(fold)}`;
  }

  fold(fold) {
    if (!this.sheet.contains(fold)) return;
    const name = this.nameOfFold(fold);
    if (fold.open === this.folds.has(name)) return;
    this.folds[fold.open ? "add" : "delete"](name);
    this.arrangeAfresh();
    if (!fold.open) return;
    reveal(fold.closest(".body"), fold);
    this.blocks.revealCurrent(fold);
  }

  /** Takes the rest of the window, or a windowful if it stands far down a page, and scales up to fill a large one. */
  resize() {
    const width = this.root.clientWidth;
    if (!width) return;
    const scrolled = [...ancestors(this.root)].reduce((sum, element) => sum + element.scrollTop, 0);
    const rest = Math.floor(innerHeight - this.root.getBoundingClientRect().top - scrolled - FOOT);
    const narrow = width < NARROW;
    const least = narrow ? 300 : 400;
    const height = this.presenting ? innerHeight : rest >= least ? rest : Math.max(innerHeight - 70, least);
    const size = `${width} ${height} ${this.presenting}`;
    if (size === this.size) return;
    this.size = size;
    const fitting = Math.min(width / (this.presenting ? 940 : 1100), (height - (this.presenting ? 18 : 0)) / 615);
    const scale = narrow ? 1 : clamp(fitting, 0.8, this.presenting ? 4 : 1.4);
    this.root.classList.toggle("narrow", narrow);
    this.root.classList.toggle("wide", width / scale >= WIDE);
    this.root.style.height = `${height}px`;
    const style = { width: `${width / scale}px`, height: `${height / scale}px`, transform: `scale(${scale})` };
    Object.assign(this.find(".screen").style, style);
    this.columnHeight = this.sheet.clientHeight;
    this.refit();
  }

  refit() {
    this.squeezes.clear();
    this.arrangeAfresh();
    this.blocks.revealCurrent(this.sheet);
  }

  /** A tree may take its column but for its own heading and a few rows of the panel under it. */
  treeRoom() {
    return Math.max(this.columnHeight - (this.root.matches(".narrow") ? 60 : 172), 160);
  }

  arrange() {
    this.blocks.sizeTrees();
    this.sheet.querySelectorAll(".panels").forEach(this.root.matches(".narrow") ? fitWidths : fitColumn);
    this.blocks.settle();
  }

  arrangeAfresh() {
    for (const fitted of this.root.querySelectorAll("[style*='--fit']")) fitted.style.removeProperty("--fit");
    for (const element of this.root.querySelectorAll("[data-squeeze]")) setSqueeze(element, 0);
    fitHeadline(this.find(".headline"));
    this.arrange();
    this.spare.drawn = null;
    this.expect(this.expected);
  }
}

/** A selector for what stands for the focused element in the next frame, so that the keyboard keeps its place. */
function twinOf(focused) {
  const step = focused.closest("[data-step]")?.dataset.step;
  return focused.matches(".box") ? `.box[data-step="${step}"]` : `[data-step="${step}"] button, [data-tool="${focused.dataset.tool}"]`;
}
