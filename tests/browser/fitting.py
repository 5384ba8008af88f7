"""What a reader cannot see whole, on any page."""

# A table or a tree may be wider than its card, and pans inside it. Text for screen readers has no width.
# A phone's top bar may shorten the page's name, which its menu gives whole.
CUT_OFF = """(root) => {
  const found = [], brief = (element) => (element.value || element.textContent).trim().slice(0, 60);
  const hides = /hidden|clip/;
  const exempt = '.table, .tree, .tt-pages, .unseen, .stDataFrame, .stCode, .sheet:not(.shown)';
  const look = (element) => {
    if (element.matches(exempt)) return;
    if (element.matches('.plot, .js-plotly-plot')) {
      const frame = element.getBoundingClientRect();
      for (const text of element.querySelectorAll('text')) {
        const {left, right, top, bottom, width} = text.getBoundingClientRect();
        const above = Math.max(frame.top - top, bottom - frame.bottom) - 3;  // a line's box has spare height
        const over = Math.max(frame.left - left, right - frame.right, above);
        if (width && over > 2) found.push(`outside its chart: ${brief(text)}`);
      }
      return;
    }
    const wide = element.scrollWidth > element.clientWidth + 1;
    const tall = element.scrollHeight > element.clientHeight + 4;
    if ((wide || tall) && element.clientWidth > 1 && element.checkVisibility()) {
      const {overflowX: x, overflowY: y} = getComputedStyle(element);
      if (wide && hides.test(x) || tall && hides.test(y)) found.push(`clipped: ${brief(element)}`);
      else if (wide && x !== 'visible') found.push(`scrolls sideways: ${brief(element)}`);
    }
    const {children} = element.shadowRoot ?? element;
    for (const child of children) if (child instanceof HTMLElement) look(child);
  };
  look(root ?? document.body);
  return found;
}"""
