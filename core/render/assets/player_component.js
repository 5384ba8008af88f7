// Mounts the player in Streamlit, which calls this again whenever the data or the theme changes.

const places = new Map(); // by key; outlives a visit to another page

export default function ({ parentElement, data }) {
  const place = places.get(data.key);
  const player = (parentElement.player ??= new Player(parentElement));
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
