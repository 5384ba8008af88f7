// Brings a column's panels from one frame to another, and carries over what should not jump between them.

const SCROLLING = ".body, .table, .tree";
const FITTING = ".table > table, .equation";

/**
 * Changes `live`, which was made as a copy of `was`, into a copy of `now`. What is the same stays, with its
 * style, its layout and what the script has set on it.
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

function updatePanels(column, panels) {
  while (column.children.length > panels.length) column.lastElementChild.remove();
  panels.forEach((html, index) => {
    if (column.children[index]?.html === html) return;
    const source = parsed(html).firstElementChild;
    const panel = column.children[index] ?? column.appendChild(source.cloneNode(true));
    if (panel.source) patch(panel, panel.source, source);
    Object.assign(panel, { html, source });
  });
}

/** Fitting starts from the sizes on show. Two sheets that each kept their own would flicker from step to step. */
function copyFit(shown, column) {
  setSqueeze(column, squeezeOf(shown));
  [...column.children].forEach((panel, index) => {
    const models = shown.children[index]?.querySelectorAll(FITTING) ?? [];
    panel.querySelectorAll(FITTING).forEach((element, place) => {
      const model = models[place]?.nodeName === element.nodeName ? models[place] : null;
      element.fitted = model?.fitted;
      for (const name of ["style", "data-fit"]) {
        const value = model?.getAttribute(name);
        if (!value) element.removeAttribute(name);
        else if (value !== element.getAttribute(name)) element.setAttribute(name, value);
      }
    });
  });
}

/** What a panel shows, and how far the viewer has scrolled it. */
function viewOf(panel) {
  const scrolled = [...panel.querySelectorAll(SCROLLING)].map((box) => [box.scrollLeft, box.scrollTop]);
  return { html: panel.html, title: panel.querySelector("h3")?.textContent, scrolled };
}

/** A panel that keeps its title keeps its place in a long table or a large tree. */
function keepView(panel, before) {
  const now = viewOf(panel);
  panel.querySelectorAll(SCROLLING).forEach((box, index) => {
    const stays = before?.html === now.html || (before?.title === now.title && !box.matches(".body"));
    const place = (stays && before?.scrolled[index]) || [0, 0];
    if (place.join() !== now.scrolled[index].join()) box.scrollTo(...place);
  });
}
