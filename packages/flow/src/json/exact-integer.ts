declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** An integer too large for a `number`. It prints, serialises and compares by its exact digits. */
export class ExactInteger {
  readonly #value: bigint;

  constructor(value: bigint) {
    this.#value = value;
  }

  /** The integer as a plain number when that loses nothing. */
  static from(value: bigint): number | ExactInteger {
    return Number.isSafeInteger(Number(value)) ? Number(value) : new ExactInteger(value);
  }

  toJSON(): unknown {
    return JSON.rawJSON(this.toString());
  }

  toString(): string {
    return this.#value.toString();
  }

  valueOf(): bigint {
    return this.#value;
  }

  // Liquid compares any object that has these five methods through them.
  equals(other: unknown): boolean {
    return other instanceof ExactInteger && other.#value === this.#value;
  }

  gt(other: number): boolean {
    return this.#value > other;
  }

  geq(other: number): boolean {
    return this.#value >= other;
  }

  lt(other: number): boolean {
    return this.#value < other;
  }

  leq(other: number): boolean {
    return this.#value <= other;
  }
}
