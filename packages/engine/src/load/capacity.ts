import { BridleError, type ServerLimits } from '@bridle/flow';

/** The limits that have a twin for each workspace. */
type SharedLimit = {
  [Name in keyof ServerLimits]: `${Name}PerAccount` extends keyof ServerLimits ? Name : never;
}[keyof ServerLimits];

/** The last tenth is kept for workspaces that hold no more than a hundredth, so that a few floods cannot take it all. */
const KEPT_PART = 0.1;
const MODEST_PART = 0.01;

/** How far a workspace that holds this much may fill a bound of the server's. */
export function mostFor(held: number, most: number): number {
  return held > most * MODEST_PART ? most - Math.floor(most * KEPT_PART) : most;
}

/** Something that the workspaces share, with a bound for each of them and one for the server. */
export class Capacity {
  /** How often each of its two limits has refused. */
  readonly refusals: Record<string, number>;
  readonly #name: SharedLimit;
  readonly #unit: string;
  readonly #most: number;
  readonly #mostPerWorkspace: number;
  readonly #held = new Map<string, number>();
  #total = 0;

  /** `unit` follows a number in a refusal, as in "runs under way". */
  constructor(limits: ServerLimits, name: SharedLimit, unit: string) {
    this.#name = name;
    this.#unit = unit;
    this.refusals = { [name]: 0, [`${name}PerAccount`]: 0 };
    this.#most = limits[name];
    this.#mostPerWorkspace = limits[`${name}PerAccount`];
  }

  hasCapacity(owner: string, amount: number = 1): boolean {
    const held = this.#held.get(owner) ?? 0;
    return held + amount <= this.#mostPerWorkspace && this.#total + amount <= mostFor(held, this.#most);
  }

  assertCapacity(owner: string, amount: number = 1): void {
    if (this.hasCapacity(owner, amount)) return;
    const [code, who, most, name] =
      (this.#held.get(owner) ?? 0) + amount > this.#mostPerWorkspace
        ? ['account_busy', 'This workspace is at', this.#mostPerWorkspace, `${this.#name}PerAccount`]
        : ['server_busy', 'The server is at or near', this.#most, this.#name];
    this.refusals[name] = (this.refusals[name] as number) + 1;
    const detail = `${who} its limit of ${most} ${this.#unit} (${name}). Try again shortly.`;
    throw new BridleError(code, detail, { retryAfter: 1, data: { limit: name } });
  }

  clear(): void {
    this.#held.clear();
    this.#total = 0;
  }

  /** Counts an amount, whether or not there is capacity. A negative one gives it back. */
  add(owner: string, amount: number): void {
    const held = (this.#held.get(owner) ?? 0) + amount;
    this.#total += amount;
    if (held === 0) this.#held.delete(owner);
    else this.#held.set(owner, held);
  }
}
