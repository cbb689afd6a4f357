import { type Holder, holds, replaceAt, type WithRepeats } from './repeat.ts';

/** Puts into a list of records a copy of one with its repeats filled in. Their paths are read from `document`. */
function restoreIn(records: unknown[], index: number, document: unknown): void {
  const written = records[index] as WithRepeats<Holder>;
  if (!written.repeats) return;
  const { repeats, ...whole } = written;
  // At once, since it may repeat a part of itself.
  records[index] = whole;
  const copies = new Set();
  for (const { at, of } of repeats) {
    const value = of.reduce<unknown>((inner, key) => (holds(inner, key) ? inner[key] : null), document);
    replaceAt(whole, at, value, copies);
  }
}

/** Makes a run's events whole, given in order from its first. Those that repeat a value then share it in memory. */
export class EventRestorer {
  readonly #byId: unknown[] = [undefined];

  restore<Event extends object>(written: WithRepeats<Event>, id: number = this.#byId.length): Event {
    this.#byId[id] = written;
    restoreIn(this.#byId, id, this.#byId);
    return this.#byId[id] as Event;
  }
}

/** All the events of a run, whole. */
export function restoreEvents<Event extends object>(written: readonly WithRepeats<Event>[]): Event[] {
  const restorer = new EventRestorer();
  return written.map((event) => restorer.restore(event));
}

/** Makes the steps of a run whole, as the API gave it. A limited key's has none. */
export function restoreSteps(run: { steps?: unknown[] }): void {
  const { steps = [] } = run;
  for (const index of steps.keys()) restoreIn(steps, index, run);
}
