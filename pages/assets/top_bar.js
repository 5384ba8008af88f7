// Shows the top bar's links and its language switch. Their looks are in shell.css.

/** Streamlit follows the browser's history, so a new entry changes the page and keeps the session. */
function follow(event, link, setTriggerValue) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  document.querySelector(".tt-pages :popover-open")?.hidePopover();
  if (link.dataset.shortcut) return setTriggerValue("shortcut", link.dataset.shortcut);
  history[link.pathname === location.pathname ? "replaceState" : "pushState"]({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
}

function placeMenu({ target: menu }) {
  const button = menu.previousElementSibling.getBoundingClientRect();
  menu.style.inset = `${button.bottom}px auto auto ${Math.max(0, Math.min(button.left, innerWidth - 270))}px`;
}

/** Streamlit's own link would land in front of the bar, which is all that there is to skip. */
function skipTheBar(event) {
  if (!event.target.closest('[data-testid="stSkipToContent"]')) return;
  event.preventDefault();
  event.stopPropagation();
  const first = [...document.querySelectorAll(":has(> .st-key-top-bar) ~ *")].find((part) => part.offsetHeight);
  if (first) Object.assign(first, { tabIndex: -1, onblur: () => first.removeAttribute("tabindex") }).focus();
}

/** A link, or a button with the key "onward", leads to something that is read from its top. */
function backToTheTop(event) {
  if (event.target.closest(".tt-pages a, .st-key-onward button")) document.querySelector(".stMain").scrollTo(0, 0);
}

/** A click on plain text focuses the whole page, and a clicker's first key would then draw a ring round it. */
function dropTheFocus(event) {
  if (event.detail && document.activeElement.matches(".stMain")) document.activeElement.blur();
}

const FIRST_PAGE_IS_UP = 4000; // milliseconds

/** A large script that other pages need comes while the visitor reads this one. It is not run yet. */
function fetchLater(href) {
  if (!href || document.treetraceFetches || navigator.connection?.saveData) return;
  const link = Object.assign(document.createElement("link"), { rel: "prefetch", href });
  document.treetraceFetches = setTimeout(() => document.treetracePlotly || document.head.append(link), FIRST_PAGE_IS_UP);
}

export default function ({ parentElement, data, setTriggerValue }) {
  const bar = parentElement.querySelector("nav") ?? parentElement.appendChild(document.createElement("nav"));
  bar.onclick = (event) => {
    const item = event.target.closest("a, button[lang]");
    if (item?.lang) setTriggerValue("language", item.lang);
    else if (item) follow(event, item, setTriggerValue);
  };
  for (const listener of [skipTheBar, backToTheTop, dropTheFocus]) document.addEventListener("click", listener, true);
  fetchLater(data.later);
  if (bar.lang !== data.lang) speak(data.words);
  document.documentElement.lang = bar.lang = data.lang; // screen readers choose their voice by it
  if (bar.html === data.html) return;
  const items = () => [...bar.querySelectorAll("a, button")];
  const focused = items().indexOf(document.activeElement);
  Object.assign(bar, { className: "tt-pages", ariaLabel: data.label, html: data.html, innerHTML: data.html });
  for (const menu of bar.querySelectorAll(".tt-menu")) menu.addEventListener("beforetoggle", placeMenu);
  items()[focused]?.focus();
}
