import { refuse } from '../refusal.ts';

/** The most text that variables may add. A few lines of `A=$A$A` would otherwise fill the memory. */
const expansionLimit = 16_000_000;

/** The variables of one paste. */
export class Variables {
  /** Those that it sets. */
  readonly values = new Map<string, string>();
  /** Those that it uses and does not set, as spelled. */
  readonly unset = new Set<string>();
  readonly #used = new Set<string>();
  #expanded = 0;

  /** The names of those that it sets and never uses. */
  get unused(): string[] {
    return [...this.values.keys()].filter((name) => !this.#used.has(name));
  }

  /** A variable's value when the paste has set it, and otherwise its spelling. */
  expand(name: string, spelled: string): string {
    const value = this.values.get(name);
    if (value === undefined) {
      this.unset.add(spelled);
      return spelled;
    }
    this.#used.add(name);
    this.#expanded += value.length;
    if (this.#expanded > expansionLimit) refuse('The variables expand to more than 16 MB. Use shorter values.');
    return value;
  }
}
