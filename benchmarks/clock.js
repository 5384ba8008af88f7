// Clocks in the page. Each leaves its answer in `clock.result`, for which Python waits a limited time.

const QUIET_FRAMES = 20;
const clock = (window.clock = {});
const nextFrame = () => new Promise(requestAnimationFrame);
const state = () => document.querySelector(".stApp").dataset.testScriptState;

/** Called in a frame, it gives the time of the first task after that frame's paint. */
const painted = () =>
  new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now());
    channel.port2.postMessage(null);
  });

for (const type of ["pointerdown", "keydown", "change"]) {
  addEventListener(type, (event) => Object.assign(clock, { start: event.timeStamp }), true);
}

window.WebSocket = class extends WebSocket {
  constructor(...details) {
    super(...details);
    this.addEventListener("message", () => (clock.quiet = 0));
  }
};

/** From the visitor's last input to the first paint after the end of the server's run. */
clock.action = async () => {
  const turn = Symbol();
  Object.assign(clock, { turn, result: null, start: null, quiet: null });
  let ran = false, ended = false, answered;
  const observer = new MutationObserver(() => {
    ran = true;
    ended ||= state() === "notRunning";
  });
  observer.observe(document.querySelector(".stApp"), { attributeFilter: ["data-test-script-state"] });
  while (clock.turn === turn && clock.result === null) {
    await nextFrame();
    if (clock.start === null) ran = ended = false;
    else if (ended && !document.querySelector('[data-testid="stSkeleton"]')) {
      clock.result = (await painted()) - clock.start;
    } else if (!ran && clock.quiet !== null) {
      // A quick run can begin and end between two renderings, so that the page never shows it as running.
      if (clock.quiet++ < 2) answered = await painted();
      if (clock.quiet > QUIET_FRAMES && answered > clock.start) clock.result = answered - clock.start;
    }
  }
  observer.disconnect();
};

/**
 * Each click is made at the start of a frame. A step that has yet to arrive is waited for, and so is any work
 * that keeps the page busy when the click is due.
 */
clock.steps = async (player, count, pause) => {
  clock.result = null;
  const times = [], scrubber = player.querySelector("input");
  while (times.length < count) {
    const due = performance.now() + pause;
    await new Promise((done) => setTimeout(done, pause));
    const heldUp = Math.max(performance.now() - due, 0);
    await nextFrame();
    const start = performance.now() - heldUp;
    player.querySelector(`[data-do=${scrubber.value === scrubber.max ? "first" : "next"}]`).click();
    while (player.classList.contains("loading")) await nextFrame();
    times.push((await painted()) - start);
  }
  clock.result = times;
};
