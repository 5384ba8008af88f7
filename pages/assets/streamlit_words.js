// Puts the words of streamlit_words.py in place of Streamlit's own, whenever it has drawn any.

const READ_OUT = ["aria-label", "placeholder", "title"];
const written = new WeakMap(); // by text node or attribute: Streamlit's English, and what stands there now
let places = [];

const pattern = (english) => new RegExp(`^${english.replace(/[.?+]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>.*?)")}$`, "s");

function reword(node, phrases) {
  const earlier = written.get(node);
  const english = earlier?.ours === node.nodeValue ? earlier.english : node.nodeValue;
  const [theirs, template] = phrases.find(([theirs]) => theirs.test(english)) ?? [];
  if (!theirs) return;
  const ours = template.replace(/\{(\w+)\}/g, (_all, name) => english.match(theirs).groups[name]);
  written.set(node, { english, ours });
  if (node.nodeValue !== ours) node.nodeValue = ours;
}

function rewordAll() {
  for (const [selector, phrases] of places) {
    for (const root of document.querySelectorAll(selector)) {
      for (const element of [root, ...root.querySelectorAll("*")]) {
        const texts = [...element.childNodes].filter((node) => node instanceof Text);
        for (const node of [...texts, ...READ_OUT.map((name) => element.getAttributeNode(name))]) if (node) reword(node, phrases);
      }
    }
  }
}

let frame = 0;
function beforeNextPaint() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(rewordAll);
}

function speak(words) {
  places = words.map(([selector, phrases]) => [selector, Object.entries(phrases).map(([english, ours]) => [pattern(english), ours])]);
  document.treetraceWords?.disconnect();
  document.treetraceWords = new MutationObserver(beforeNextPaint);
  document.treetraceWords.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: READ_OUT });
  rewordAll();
}
