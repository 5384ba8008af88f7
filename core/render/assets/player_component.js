// Mounts the player in Streamlit, which calls this again whenever the data or the theme changes.

const places = new Map(); // by key; outlives a visit to another page

// A request for frames must not cross a run of the page. It carries every control's value, which the run may be
// changing, and Streamlit can lose the run's end. A click elsewhere may have asked for a run that has yet to begin.
const RUNNING = '.stApp[data-test-script-state="running"][data-test-connection-state="CONNECTED"]';
const ROUND_TRIP_MS = 1000;
let clickedAt = -Infinity;
const isBusy = () => performance.now() < clickedAt + ROUND_TRIP_MS || document.querySelector(RUNNING);
const isInPlayer = (event) => event.composedPath().some((node) => node.matches?.(".player"));
addEventListener("click", (event) => isInPlayer(event) || (clickedAt = performance.now()), true);

export default function ({ parentElement, data, setStateValue }) {
  const place = places.get(data.key);
  const player = (parentElement.player ??= new Player(parentElement, { isBusy }));
  if (["id", "edition", "lang"].some((name) => data[name] !== player.lesson?.[name])) clickedAt = -Infinity; // its run has come
  player.ask = (request) => setStateValue("wanted", { ...request, id: data.id, at: Date.now() });
  player.moved = (step) => {
    places.set(data.key, { id: data.id, step });
    if (data.usual !== null) keepInAddress(step, data.usual);
  };
  player.load(data, place?.id === data.id ? place.step : data.start);
  return () => {
    if (parentElement.isConnected) return; // Streamlit also cleans up after a call that a newer one overtook
    player.destroy();
    parentElement.player = null;
  };
}
