declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** An integer too large for a `number`. It prints, serialises and compares by its exact digits. */
export class ExactInteger {
  readonly #digits: string;

  /** A text must be the integer as JSON writes it. Most are only passed on, and so are never converted. */
  constructor(value: bigint | string) {
    this.#digits = String(value);
  }

  /** The integer as a plain number when that loses nothing. */
  static from(value: bigint): number | ExactInteger {
    return Number.isSafeInteger(Number(value)) ? Number(value) : new ExactInteger(value);
  }

  toJSON(): unknown {
    return JSON.rawJSON(this.#digits);
  }

  toString(): string {
    return this.#digits;
  }

  valueOf(): bigint {
    return BigInt(this.#digits);
  }

  // Liquid compares any object that has these five methods through them.
  equals(other: unknown): boolean {
    return other instanceof ExactInteger && other.#digits === this.#digits;
  }

  gt(other: number): boolean {
    return this.valueOf() > other;
  }

  geq(other: number): boolean {
    return this.valueOf() >= other;
  }

  lt(other: number): boolean {
    return this.valueOf() < other;
  }

  leq(other: number): boolean {
    return this.valueOf() <= other;
  }
}
