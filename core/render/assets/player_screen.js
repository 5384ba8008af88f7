// Draws one frame, and makes it fit the window.

const WIDE = 1100; // pixels, for a chart beside a table
const FOOT = 8; // the page's own margin under the player

const SKELETON = `<section class="treetrace player"><div class="screen">
  <h2 class="headline" aria-live="polite" aria-atomic="true"><span></span></h2>
  <div class="columns">
    <div class="column left"><div class="panels"></div></div>
    <div class="column right"><div class="panels"></div><div class="stages"><ol></ol><p></p></div></div>
  </div>
  <div class="controls">
    <button data-do="first"></button><button data-do="back"></button><button data-do="next"></button>
    <button data-do="section"></button><button data-do="last"></button><button data-do="play"></button>
    <span class="break"></span><input type="range" min="1"><span class="position"></span>
    <button data-do="present" aria-keyshortcuts="F"></button>
  </div>
  <p class="waiting-note" role="status"></p>
</div></section>`;

/**
 * Changes `live`, which was made as a copy of `was`, into a copy of `now`. What is the same stays, with its
 * style, its layout and what the script has set on it, and that is most of a step's speed.
 */
function patch(live, was, now) {
  if (was.isEqualNode(now)) return;
  if (!isSameKind(was, now)) return live.replaceWith(now.cloneNode(true));
  if (now.nodeType === Node.TEXT_NODE) return void (live.data = now.data);
  for (const name of was.getAttributeNames()) if (!now.hasAttribute(name)) live.removeAttribute(name);
  for (const name of now.getAttributeNames()) {
    if (now.getAttribute(name) !== was.getAttribute(name)) live.setAttribute(name, now.getAttribute(name));
  }
  let [child, old, fresh] = [live.firstChild, was.firstChild, now.firstChild];
  while (old || fresh) {
    const next = child?.nextSibling;
    if (!fresh) child.remove();
    else if (!old) live.append(fresh.cloneNode(true));
    else patch(child, old, fresh);
    [child, old, fresh] = [next, old?.nextSibling, fresh?.nextSibling];
  }
}

/** A table, a tree or a chart keeps the size that the script gave it, so one does not turn into another. */
function isSameKind(was, now) {
  return was.nodeName === now.nodeName && (now.nodeName !== "DIV" || was.className === now.className);
}

function* ancestors(node) {
  while ((node = node.parentNode ?? node.host)) if (node instanceof Element) yield node;
}

class PlayerScreen {
  constructor(parent, signal) {
    this.root = parsed(SKELETON).firstElementChild;
    parent.append(this.root);
    this.folds = new Set();
    this.squeezes = new Map(); // of the right column, by stage
    this.blocks = new Blocks(this.root, () => this.treeRoom(), () => this.arrangeAfresh());
    this.root.addEventListener("toggle", (event) => this.fold(event.target), true);
    window.addEventListener("resize", () => this.resize(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.refit(), { signal });
    // Whatever moves the player down the page also changes the size of something around it.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    for (const element of ancestors(this.root)) observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  find(selector) {
    return this.root.querySelector(selector);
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
  }

  listStages(stages) {
    const chip = ([name, line]) => Object.assign(document.createElement("li"), { textContent: name, title: line });
    this.find(".stages ol").replaceChildren(...stages.map(chip));
  }

  show(frame) {
    this.frame = frame;
    const focused = this.root.getRootNode().activeElement;
    const twin = this.root.contains(focused) && twinOf(focused);
    const wasOpened = Boolean(this.blocks.opened);
    tips.hide();
    this.blocks.close();
    this.blocks.light("");
    this.find(".headline span").innerHTML = frame.headline;
    setSqueeze(this.find(".headline"), 0);
    const chips = [...this.find(".stages ol").children];
    chips.forEach((chip, stage) => (chip.ariaCurrent = stage === frame.stage ? "step" : null));
    this.find(".stages").hidden = frame.stage === null;
    this.find(".stages p").textContent = chips[frame.stage]?.title ?? "";
    const changed = ["left", "right"].flatMap((side) => {
      this.find(`.${side}`).hidden = !frame[side].length;
      return this.update(this.find(`.${side} .panels`), frame[side]);
    });
    for (const fold of this.root.querySelectorAll("details")) fold.open = this.folds.has(this.nameOfFold(fold));

    // Good guesses, made before anything is measured, leave one layout to do.
    const right = this.find(".right .panels");
    setSqueeze(right, this.squeezes.get(frame.stage) ?? (wasOpened ? 0 : squeezeOf(right)));
    for (const tree of this.root.querySelectorAll(".tree")) if (tree.across) this.blocks.sizeTree(tree, tree.across);
    this.arrange();
    this.squeezes.set(frame.stage, squeezeOf(right));

    for (const { panel, keepsTitle } of changed) {
      for (const box of panel.querySelectorAll(keepsTitle ? ".body" : ".body, .table, .tree")) {
        if (box.scrollTop || box.scrollLeft) box.scrollTo(0, 0);
      }
      this.blocks.revealCurrent(panel);
    }
    if (twin && !(focused.isConnected && twinOf(focused) === twin)) {
      (this.find(twin) ?? this.find("[data-do=next]")).focus({ preventScroll: true });
    }
  }

  /** Gives the panels that differ. One that keeps its title keeps its place in a long table or a large tree. */
  update(column, panels) {
    while (column.children.length > panels.length) column.lastElementChild.remove();
    return panels.flatMap((html, index) => {
      if (column.children[index]?.html === html) return [];
      const source = parsed(html).firstElementChild;
      const panel = column.children[index] ?? column.appendChild(source.cloneNode(true));
      const title = (one) => one?.querySelector("h3")?.textContent;
      const keepsTitle = title(panel.source) === title(source);
      if (panel.source) patch(panel, panel.source, source);
      return { panel: Object.assign(panel, { html, source }), keepsTitle };
    });
  }

  /** A fold that the viewer has opened stays open at the same stage of later nodes. */
  nameOfFold(fold) {
    return `${this.frame.stage} ${[...this.root.querySelectorAll("details")].indexOf(fold)}`;
  }

  fold(fold) {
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
    this.columnHeight = this.find(".columns").clientHeight;
    this.refit();
  }

  refit() {
    this.squeezes.clear();
    this.arrangeAfresh();
    this.blocks.revealCurrent(this.root);
  }

  /** A tree may take its column but for its own heading and a few rows of the panel under it. */
  treeRoom() {
    return Math.max(this.columnHeight - (this.root.matches(".narrow") ? 60 : 172), 160);
  }

  arrange() {
    this.blocks.sizeTrees();
    fitHeadline(this.find(".headline"));
    this.root.querySelectorAll(".panels").forEach(this.root.matches(".narrow") ? fitWidths : fitColumn);
    this.blocks.settle();
  }

  arrangeAfresh() {
    for (const fitted of this.root.querySelectorAll("[style*='--fit']")) fitted.style.removeProperty("--fit");
    for (const element of this.root.querySelectorAll("[data-squeeze]")) setSqueeze(element, 0);
    this.arrange();
  }
}

/** A selector for what stands for the focused element in the next frame, so that the keyboard keeps its place. */
function twinOf(focused) {
  const step = focused.closest("[data-step]")?.dataset.step;
  return focused.matches(".box") ? `.box[data-step="${step}"]` : `[data-step="${step}"] button, [data-tool="${focused.dataset.tool}"]`;
}
