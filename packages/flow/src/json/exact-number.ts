declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** A number that a `number` would round. It prints and serialises by its exact digits. */
export abstract class ExactNumber {
  readonly #text: string;

  /** A text must be the number as JSON writes it. Most are only passed on, and so are never converted. */
  constructor(value: bigint | string) {
    this.#text = String(value);
  }

  toJSON(): unknown {
    return JSON.rawJSON(this.#text);
  }

  toString(): string {
    return this.#text;
  }
}

/** An integer too large for a `number`. */
export class ExactInteger extends ExactNumber {
  /** The integer as a plain number when that loses nothing. */
  static from(value: bigint): number | ExactInteger {
    return Number.isSafeInteger(Number(value)) ? Number(value) : new ExactInteger(value);
  }

  override valueOf(): bigint {
    return BigInt(this.toString());
  }
}

/** A number with a point or an exponent, which has more digits or a wider range than a `number`. */
export class ExactDecimal extends ExactNumber {
  /** The nearest `number`. */
  override valueOf(): number {
    return Number(this.toString());
  }
}
