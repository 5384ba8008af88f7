// Shows panels on a Streamlit page, outside the player.

const TREE_ROOM = 520;
const FITTED = '[class*="st-key-fitted-"]'; // an element whose height the page decides

function mounted(parent) {
  const root = Object.assign(document.createElement("div"), { className: "treetrace still" });
  const arrange = () => {
    blocks.sizeTrees();
    fitWidths(root);
    blocks.settle();
  };
  const frame = parent.host?.closest(FITTED);
  const room = () => (frame ? frame.clientHeight - root.querySelector(".heading").offsetHeight - 8 : TREE_ROOM);
  const blocks = new Blocks(root, room, arrange);
  parent.append(root);
  const observer = new ResizeObserver(() => requestAnimationFrame(arrange));
  for (const element of frame ? [root, frame] : [root]) observer.observe(element);
  return blocks;
}

export default function ({ parentElement, data }) {
  const blocks = (parentElement.blocks ??= mounted(parentElement));
  if (blocks.html === data.html) return;
  blocks.close();
  blocks.html = data.html;
  blocks.root.lang = data.lang;
  blocks.root.replaceChildren(parsed(data.html));
  for (const panel of blocks.root.children) panel.classList.toggle("bare", !panel.querySelector("h3"));
  // There are no steps to go to here.
  for (const box of blocks.root.querySelectorAll(".box[data-step]")) ["role", "tabindex"].forEach((name) => box.removeAttribute(name));
  for (const button of blocks.root.querySelectorAll("[data-step] button")) button.replaceWith(...button.childNodes);
  blocks.changed();
  blocks.revealCurrent(blocks.root);
}
