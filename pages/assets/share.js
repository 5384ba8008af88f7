// Writes the address that Python made, keeps a small own table in this tab, and shows the Share menu.
// The player leaves its step on the document, since the server does not hear of steps.

const TABLE = "treetrace-table";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** A browser may be set to refuse storage. The table then has to be uploaded again, and the page says so. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function writeAddress({ query, hasSteps }) {
  if (!hasSteps) document.treetraceStep = "";
  const step = document.treetraceStep ?? new URLSearchParams(location.search).get("step");
  const search = [query, step && `step=${step}`].filter(Boolean).join("&");
  history.replaceState(history.state, "", location.pathname + (search && `?${search}`) + location.hash);
}

/** Browsers offer navigator.clipboard on https only, and a classroom is plain http. */
function copy(field, button, words) {
  field.focus();
  field.select();
  button.textContent = document.execCommand("copy") ? words.copied : words.byHand;
  if (button.textContent === words.copied) button.focus();
}

function showMenu(parent, { lang, link, image, warning, notes, words }) {
  parent.querySelector("dialog")?.remove();
  const field = element("textarea", { value: link, readOnly: true, rows: 4, ariaLabel: words.field, onfocus: () => field.select() });
  const copier = element("button", { className: "primary", autofocus: true, ariaLive: "polite", onclick: () => copy(field, copier, words) }, words.copy);
  const text = element(
    "div",
    { className: "text" },
    element("h2", {}, words.title),
    link && element("p", {}, words.about),
    warning && element("p", { className: "warning" }, warning),
    link && field,
    ...notes.map((note) => element("p", { className: "note" }, note)),
    element("div", { className: "buttons" }, link && copier, element("button", { onclick: () => dialog.close() }, words.close)),
  );
  const picture = image && element("img", { src: image, alt: words.picture });
  const dialog = element("dialog", { lang, ariaLabel: words.title }, element("div", { className: "menu" }, picture, text));
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.onclose = () => dialog.remove();
  parent.append(dialog);
  dialog.showModal();
}

/** Streamlit reconnects to a restarted server in silence, and the player's next request would go unanswered. */
function runAgainOnReconnecting() {
  const app = document.querySelector(".stApp");
  const watcher = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") dispatchEvent(new PopStateEvent("popstate"));
  });
  watcher.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function ({ parentElement, data, setTriggerValue, setStateValue }) {
  if (document.treetraceSession === undefined) runAgainOnReconnecting();
  // The server has restarted under an open page. The address knows the place, and the new session does not.
  if ((document.treetraceSession ??= data.session) !== data.session) return location.reload();
  if (data.wantsTable) {
    if (!parentElement.hasAnswered) setStateValue("kept", withStorage((storage) => storage.getItem(TABLE)) ?? "");
    parentElement.hasAnswered = true;
    return;
  }
  if (data.table) withStorage((storage) => storage.setItem(TABLE, data.table));
  writeAddress(data);

  const button = parentElement.querySelector(".share") ?? parentElement.appendChild(element("button", { className: "share", ariaHasPopup: "dialog" }));
  button.textContent = data.label;
  button.onclick = () => {
    parentElement.isAsking = true;
    setTriggerValue("asked", { page: location.origin + location.pathname, step: document.treetraceStep ?? "" });
  };
  if (data.menu && parentElement.isAsking) {
    parentElement.isAsking = false;
    showMenu(parentElement, data.menu);
  }
}
