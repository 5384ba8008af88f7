// Shows the meaning of the term that is pointed at, tapped or focused, anywhere on the page.

class Tips {
  constructor() {
    this.tip = Object.assign(document.createElement("div"), { className: "tip", popover: "manual", role: "tooltip" });
    this.roots = new Set();
    const on = (type, listener) => window.addEventListener(type, listener, { capture: true, passive: type !== "keydown" });
    // Not `pointerover`, which does not leave a shadow root when the pointer moves within it.
    on("pointermove", (event) => event.pointerType === "mouse" && this.point(event));
    on("click", (event) => this.point(event));
    on("keydown", (event) => this.key(event));
    on("keyup", (event) => event.key === "Tab" && this.follow(event.composedPath()[0]));
    for (const type of ["wheel", "touchmove", "resize"]) on(type, () => this.hide());
  }

  /** A tip takes its looks from the root that it stands in. A term outside all of them borrows one. */
  lend(root) {
    this.roots = new Set([root, ...[...this.roots].filter((other) => other.isConnected)]);
  }

  point(event) {
    this.show(event.composedPath()[0].closest?.(".term"));
  }

  /** A panel has one tab stop. From there the up and down keys go round its other terms. */
  key(event) {
    const term = event.composedPath()[0];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isTaken = (event.key === "Escape" && this.term) || (move && term.matches?.(".term:focus-visible"));
    this.hide();
    if (!isTaken) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!move) return;
    const terms = this.termsBeside(term);
    const next = terms.at((terms.indexOf(term) + move) % terms.length);
    if (!next.hasAttribute("tabindex")) next.tabIndex = -1;
    next.focus();
    this.follow(next);
  }

  termsBeside(term) {
    return [...term.closest(".panel, h1, h2").querySelectorAll(".term")].filter((other) => other.offsetWidth);
  }

  follow(focused) {
    if (!focused.matches?.(".term")) return;
    const terms = this.termsBeside(focused);
    this.show(focused, terms.length > 1 && `${terms.indexOf(focused) + 1}/${terms.length}`);
  }

  show(term, place) {
    if (term === this.term) return;
    this.hide();
    const root = term && (term.closest(".treetrace") ?? [...this.roots].find((other) => other.offsetWidth));
    if (!root) return;
    const { tip } = this;
    this.term = term;
    tip.textContent = term.title;
    term.title = ""; // or the browser would show it too
    if (place) tip.dataset.place = place;
    else delete tip.dataset.place;
    const scale = term.closest(".presenting") ? magnification(term.closest(".screen")) : 1;
    tip.style.cssText = `font-size: ${16 * scale}px`;
    root.append(tip);
    tip.showPopover();
    const { x, top, bottom } = term.getBoundingClientRect();
    tip.style.left = `${clamp(x, 8, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${top > tip.offsetHeight + 2 ? top - tip.offsetHeight - 2 : bottom + 2}px`;
  }

  hide() {
    if (!this.term) return;
    this.term.title = this.tip.textContent;
    this.term = null;
    this.tip.remove();
  }
}

const tips = (window.treetraceTips ??= new Tips()); // a page may load this script more than once
