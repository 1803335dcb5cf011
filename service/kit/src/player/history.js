// A board's state, with undo and redo. A state is never changed in place.

/** @template {object} State */
export class History {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];

  /**
   * @param {(saved: (part: string) => unknown) => State} restore makes a state from stored parts, which may be absent
   * @param {import("./types.js").Seat} seat
   */
  constructor(restore, seat) {
    this.blank = restore(() => null);
    this.state = restore(seat.saved);
    this.stored = () => restore(seat.saved);
    this.changed = () => seat.changed(this.state);
  }

  /**
   * Makes a move. A `minor` one, such as a step that pushes nothing, is undone along with the move before it.
   * @param {Partial<State>} changes
   */
  commit(changes, minor = false) {
    const next = { ...this.state, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.state)) return;
    if (!minor) [this.past, this.future] = [[...this.past, this.state], []];
    this.state = next;
    this.changed();
  }

  /** Takes the state that another tab has stored, as a move that can be undone. Returns whether it differs. */
  catchUp() {
    const [own, stored] = [this.state, this.stored()];
    if (JSON.stringify(own) === JSON.stringify(stored)) return false;
    [this.past, this.future, this.state] = [[...this.past, own], [], stored];
    return true;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  reset() {
    this.commit(this.blank);
  }

  /** @type {(from: State[], to: State[]) => void} */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.state = state;
    this.changed();
  }
}
