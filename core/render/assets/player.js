// The player's controls: which step is shown, and asking for the frames that are not here yet.

const PLAY_MS = 2200;
const [AGAIN_MS, PATIENCE_MS, GIVE_UP_MS] = [2000, 6000, 30_000];

class Player {
  static all = new Set(); // the keys go to the first that is in view

  /** `moved(step)` hears of every step. */
  constructor(parent, moved) {
    Object.assign(this, { moved, step: 0, direction: 1, byPointer: true, life: new AbortController() });
    const signal = this.life.signal;
    this.screen = new PlayerScreen(parent, signal);
    this.root = this.screen.root;
    this.scrubber = this.find("input");
    Player.all.add(this);

    this.root.addEventListener("click", (event) => this.click(event));
    this.root.addEventListener("fullscreenchange", () => this.present(Boolean(document.fullscreenElement)));
    this.scrubber.addEventListener("input", () => this.jump(this.scrubber.value - 1));
    window.addEventListener("keydown", (event) => this.key(event), { capture: true, signal });
    window.addEventListener("pointerdown", () => (this.byPointer = true), { capture: true, signal });
  }

  destroy() {
    this.life.abort();
    this.play(false);
    clearTimeout(this.later);
    Player.all.delete(this);
    this.root.remove();
  }

  find(selector) {
    return this.screen.find(selector);
  }

  /** Takes a lesson with some of its frames. The rest are at its `address`. */
  load(lesson, step) {
    const isNew = !this.lesson || lesson.id !== this.lesson.id;
    if (isNew) {
      this.play(false);
      this.screen.reset();
      this.step = step;
      this.direction = 1;
    }
    if (isNew || lesson.address !== this.lesson.address) {
      this.lesson = { ...lesson, words: Object.fromEntries(lesson.words) };
      this.frames = new Frames(lesson.steps);
      this.shown = null;
      this.scrubber.max = lesson.steps;
      this.screen.listStages(lesson.stages);
      this.label();
    }
    this.sparing = lesson.sparing;
    for (const batch of lesson.batches) this.frames.add(batch, step);
    this.screen.resize();
    this.go(step);
  }

  label() {
    const { words, lang } = this.lesson;
    const names = { ...words, ...(this.timer && { play: words.pause }), ...(this.screen.presenting && { present: words.leave }) };
    for (const button of this.root.querySelectorAll("[data-do]")) button.textContent = names[button.dataset.do];
    this.find("[data-do=present]").title = `${names.present} (${this.screen.presenting ? "Esc" : "F, F5"})`;
    this.root.lang = lang;
    this.root.ariaLabel = words.title;
    this.scrubber.ariaLabel = words.scrubber;
  }

  act(action) {
    const last = this.lesson.steps - 1;
    const wasBlank = this.root.matches(".blank");
    this.root.classList.toggle("blank", action === "blank" && !wasBlank);
    if (wasBlank || action === "blank") this.play(false); // the key that brings the picture back does nothing else
    else if (action === "play") this.play(!this.timer);
    else if (action === "present" || action === "start") this.present(action === "start" || !this.screen.presenting);
    else if (/^\d$/.test(action)) this.screen.sheet.querySelectorAll("[data-opens]")[action - 1]?.click();
    else if (action === "section") this.jump(this.shown === this.step ? (this.screen.frame.section ?? last) : this.step);
    else this.jump({ first: 0, back: this.step - 1, next: this.step + 1, last }[action]);
  }

  jump(step) {
    this.play(false);
    this.go(step);
  }

  go(wanted) {
    const last = this.lesson.steps - 1;
    const step = clamp(wanted, 0, last);
    if (step !== this.step) this.direction = step === this.step - 1 || step === last ? -1 : 1;
    this.step = step;
    this.draw();
    this.moved(step);
  }

  draw() {
    const { step } = this;
    const last = this.lesson.steps - 1;
    const frame = this.frames.at(step);
    if (frame && this.shown !== step) {
      this.shown = step;
      this.screen.show(frame);
    }
    const position = this.sentence("position");
    this.find(".position").textContent = position;
    this.scrubber.value = step + 1;
    this.scrubber.setAttribute("aria-valuetext", position);
    const ends = { first: 0, back: 0, next: last, section: last, last };
    for (const [name, end] of Object.entries(ends)) this.find(`[data-do=${name}]`).setAttribute("aria-disabled", step === end);
    this.root.classList.toggle("loading", !frame);
    this.find(".waiting-note").textContent = frame ? "" : this.sentence("loading");

    this.screen.expect(frame && (this.frames.at(step + this.direction) ?? this.frames.at(step - this.direction)));
    if (frame) this.fetchSoon();
    else this.fetch();
  }

  sentence(name) {
    return this.lesson.words[name].replace("{step}", this.step + 1);
  }

  fetchSoon() {
    this.later ??= setTimeout(() => {
      this.later = null;
      this.fetch();
    }, AFTER_PAINT_MS);
  }

  /** One request at a time, so that dragging the scrubber cannot flood the server. */
  async fetch() {
    const { frames, lesson } = this;
    const step = frames.asking ? null : frames.missing(this.step, this.direction, this.sparing);
    if (step === null) return;
    const isStale = () => frames !== this.frames || this.life.signal.aborted;
    const complain = (words) => isStale() || this.shown === this.step || (this.find(".waiting-note").textContent = words);
    const stalled = () => complain(this.sentence("stalled"));
    const flags = { backwards: this.direction < 0, hurried: this.shown === null, early: this.shown === this.step };
    const how = Object.keys(flags).filter((name) => flags[name]).join("&");
    const patience = setTimeout(stalled, PATIENCE_MS);
    frames.asking = true;
    const response = await fetch(`${lesson.address}${step}?${how}`, { signal: AbortSignal.timeout(GIVE_UP_MS) }).catch(() => null);
    const answer = response?.ok && (await response.json().catch(() => null));
    clearTimeout(patience);
    if (!answer) {
      // A 404 is usual just before the page brings another lesson, so the complaint waits a moment.
      await new Promise((done) => setTimeout(done, AGAIN_MS));
      if (response?.status === 500) complain(lesson.apology);
      else stalled();
    }
    frames.asking = false;
    if (isStale()) return;
    if (!answer) return this.shown === this.step || this.fetch();
    this.sparing = answer.sparing;
    frames.add(answer.batch, this.step);
    this.draw();
  }

  play(on) {
    if (on === Boolean(this.timer)) return;
    clearInterval(this.timer);
    const advance = () => {
      if (this.shown === this.step) this.go((this.step + 1) % this.lesson.steps);
      if (this.step === this.lesson.steps - 1 || this.screen.frame?.asks) this.play(false);
    };
    this.timer = on ? setInterval(advance, PLAY_MS) : null;
    this.label();
    if (on) advance();
  }

  click(event) {
    const target = event.target.closest("[data-do], [data-step]");
    Player.all = new Set([this, ...Player.all]);
    this.root.classList.remove("blank");
    if (target?.dataset.do) this.act(target.dataset.do);
    else if (target) this.jump(Number(target.dataset.step));
  }

  key(event) {
    if (event.key === "Tab") this.byPointer = false;
    const path = event.composedPath();
    const players = [...Player.all];
    const listener = players.find(({ root }) => path.includes(root)) ?? players.find(({ screen }) => screen.isInView());
    if (listener !== this || keyIsTaken(event, this.byPointer)) return;
    const action = actionOf(event, this.screen.presenting, this.screen.frame?.asks);
    if (action === "start" && this.shown !== this.step) return; // with the server gone, F5 should reload
    if (action) this.act(action);
    else if (["Enter", " "].includes(event.key) && path[0].matches?.(".box[role=button]")) this.jump(Number(path[0].dataset.step));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  present(on) {
    if (on === this.screen.presenting) return;
    this.root.classList.toggle("presenting", on);
    this.root.classList.remove("blank");
    // Where full screen is refused, as on an iPhone, the player still fills the window.
    if (on) this.root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.label();
    this.find("[data-do=next]").focus({ preventScroll: true });
    this.screen.resize();
  }
}

/** The address counts steps from 1, as the page does. Browsers limit how often it may change. */
function keepInAddress(step, usual = 0) {
  const page = location.pathname;
  document.treetraceStep = step === usual ? "" : String(step + 1); // for the Share menu
  clearTimeout(keepInAddress.timer);
  keepInAddress.timer = setTimeout(() => {
    const address = new URL(location);
    const others = address.search.slice(1).split("&").filter((part) => part && !part.startsWith("step="));
    address.search = [...others, ...(document.treetraceStep ? [`step=${document.treetraceStep}`] : [])].join("&");
    if (address.pathname === page && address.href !== location.href) history.replaceState(history.state, "", address);
  }, 100);
}
