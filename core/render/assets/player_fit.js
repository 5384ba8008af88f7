// Sets a headline or a column in the largest type that fits. Each try costs a layout, so tries are few.

const SPARE = 0.2; // of a column: with so much of it empty, the next larger type will fit
const SLIGHT = 0.04; // of a column: about what the first level can be trusted to save
const TIGHTEST = 4;

const squeezeOf = (element) => Number(element.dataset.squeeze ?? 0);

function setSqueeze(element, level) {
  if (level === squeezeOf(element)) return;
  if (level) element.dataset.squeeze = level;
  else delete element.dataset.squeeze;
}

function fitHeadline(headline) {
  while (squeezeOf(headline) < 3 && headline.firstElementChild.offsetHeight > headline.clientHeight) {
    setSqueeze(headline, squeezeOf(headline) + 1);
  }
}

/** Starts from the type that the column has, which also keeps it steady from step to step. */
function fitColumn(column) {
  const looser = squeezeOf(column) && Math.floor(spareRoom(column) / (SPARE * column.clientHeight));
  if (looser > 0) setSqueeze(column, Math.max(squeezeOf(column) - looser, 0));
  for (;;) {
    fitWidths(column);
    const [level, lack] = [squeezeOf(column), lackOfRoom(column)];
    if (!lack || level === TIGHTEST || (level >= 2 && !isCutOff(column))) return;
    setSqueeze(column, level || lack < SLIGHT * column.clientHeight ? level + 1 : 2);
  }
}

/** The smallest type is only for working that would scroll, since a clicker cannot scroll. */
function isCutOff(column) {
  const canMoveChart = squeezeOf(column) === 2 && column.querySelector(".wide .charted");
  return canMoveChart || (!column.querySelector("[open]") && [column, ...column.querySelectorAll(".body")].some(overflows));
}

/** Under the last block. */
function spareRoom(column) {
  const block = [...column.querySelectorAll(".body > :not(.unseen)")].findLast((one) => one.offsetHeight);
  return block ? column.clientHeight - (block.getBoundingClientRect().bottom - column.getBoundingClientRect().top) / magnification(column) : 0;
}

/** The height of what is hidden. Smaller type is worth it for a table that then fits, but a long one scrolls in any case. */
function lackOfRoom(column) {
  const hasWrappedHeader = (table) => table.querySelector("thead").offsetHeight > table.querySelector("tbody tr")?.offsetHeight * 1.3;
  const nearlyFits = (table) => table.scrollHeight < table.clientHeight * 1.2 || hasWrappedHeader(table);
  const all = (selector) => [...column.querySelectorAll(selector)];
  const boxes = [column, ...all(".body"), ...all(".body > .table").filter(nearlyFits)].filter(overflows);
  return boxes.reduce((sum, box) => sum + box.scrollHeight - box.clientHeight, 0);
}
