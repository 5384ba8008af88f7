// Which key does what, and when a key is not the player's to take.

// A clicker sends what a slide show takes: the paging keys or arrows, F5 and Escape, and B or a full stop.
const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "first", End: "last", F5: "start" };
const PRESENTING_KEYS = { ArrowDown: "next", ArrowUp: "back", Escape: "present", ".": "blank" };
const LETTERS = { f: "present", b: "blank" };

function actionOf(event, presenting, asking) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing || !event.key) return null;
  // With a Korean keyboard on, these keys write other letters.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.match(/^Key(.)$/)?.[1];
  const switched = LETTERS[letter?.toLowerCase()];
  if (switched) return event.repeat || (switched === "blank" && !presenting) ? null : switched;
  if (asking && /^[1-9]$/.test(event.key)) return event.key;
  return KEYS[event.key] ?? (presenting ? PRESENTING_KEYS[event.key] : null);
}

/** A field or an open menu keeps its keys. So does a group of options or a scrolling box that Tab has reached. */
function keyIsTaken(event, byPointer) {
  const target = event.composedPath()[0];
  if (!target.closest) return false;
  if (target.closest(".player")) return !byPointer && event.key.startsWith("Arrow") && target.matches(".table, .tree, .body");
  if (target.closest("dialog, [role=dialog], [role=menu], [role=listbox], [aria-haspopup][aria-expanded=true]")) return true;
  if (target.matches("[role=combobox]")) return target.getAttribute("aria-expanded") === "true";
  if (target.isContentEditable || target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return true;
  if (target.closest("[role=slider], [role=grid]")) return true;
  return !byPointer && Boolean(target.closest("[role=radiogroup], [role=tablist], [role=toolbar]"));
}
