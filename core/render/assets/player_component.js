// Mounts the player in Streamlit, which calls this again whenever the data or the theme changes.

const places = new Map(); // by key; outlives a visit to another page

// A request that reaches the server just as a run ends makes it lose that end, and the old page is not cleared.
const isBusy = () => document.querySelector('.stApp[data-test-script-state="running"][data-test-connection-state="CONNECTED"]');

export default function ({ parentElement, data, setStateValue }) {
  const place = places.get(data.key);
  const player = (parentElement.player ??= new Player(parentElement, { isBusy }));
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
