// Starts the player in the offline file, which holds every frame.

const inNotebook = location.protocol === "about:"; // a frame with no address of its own
const player = new Player(document.querySelector("main"), inNotebook ? () => {} : keepInAddress);
const step = Number.parseInt(new URL(location).searchParams.get("step")) || 1;
player.load(JSON.parse(document.getElementById("lesson").textContent), step - 1);
