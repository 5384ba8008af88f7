// The frames that Python made (see player_batches.py), as far as they have arrived.

const LOOK_AHEAD = 12; // steps
const SPARING_LOOK_AHEAD = 2;
const BATCHES_KEPT = 10;

class Frames {
  constructor(steps) {
    Object.assign(this, { steps, batches: [], asking: false });
  }

  batchOf(step, evenSliver = true) {
    return this.batches.find((batch) => step in batch.frames && (evenSliver || !batch.sliver));
  }

  /** The frame with its panels as HTML, if it is here. */
  at(step) {
    const batch = this.batchOf(step);
    if (!batch) return null;
    const frame = batch.frames[step];
    const html = (panel) => batch.panels[panel].map((piece) => batch.pieces[piece]).join("");
    return { ...frame, packed: frame, left: frame.left.map(html), right: frame.right.map(html) };
  }

  /** Drops the batch that is farthest from the step, if there are too many. */
  add(batch, step) {
    const steps = Object.keys(batch.frames);
    if (steps.every((one) => this.batchOf(one, batch.sliver))) return;
    const distance = (one) => Math.min(...Object.keys(one.frames).map((other) => Math.abs(other - step)));
    this.batches = [batch, ...this.batches.sort((a, b) => distance(a) - distance(b))].slice(0, BATCHES_KEPT);
  }

  /**
   * The nearest step that is not here, in the direction of travel. Never more than can be kept.
   * A sliver only tides the viewer over, unless the server has a class to spare its work for.
   */
  missing(step, direction, sparing) {
    const passed = new Set();
    for (let ahead = 0; ahead <= (sparing ? SPARING_LOOK_AHEAD : LOOK_AHEAD) && passed.size < BATCHES_KEPT / 2; ahead++) {
      const other = step + ahead * direction;
      if (other < 0 || other >= this.steps) break;
      const batch = this.batchOf(other, sparing);
      if (!batch) return other;
      passed.add(batch);
    }
    return null;
  }
}
