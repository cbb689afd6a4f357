// Only a server calls these, so a browser does not miss it.
declare function setImmediate(callback: () => void): unknown;

/** How long work may hold the event loop before it lets others in. */
export const TURN_MILLISECONDS = 20;

/** Resolves once the event loop has served its sockets. One immediate alone may run before it has looked at them. */
export function giveTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}

/** The clock of one long piece of work. All its parts wait together, and so share one turn. */
export class Turns {
  #endsAt = Date.now() + TURN_MILLISECONDS;
  #next: Promise<void> | undefined;

  get isOver(): boolean {
    return this.#next !== undefined || Date.now() >= this.#endsAt;
  }

  next(): Promise<void> {
    this.#next ??= giveTurn().then(() => {
      this.#next = undefined;
      this.#endsAt = Date.now() + TURN_MILLISECONDS;
    });
    return this.#next;
  }
}

/** Like `Array.map`, but long work lets other requests in. */
export async function mapInTurns<From, To>(
  items: Iterable<From>,
  change: (item: From, index: number) => To,
): Promise<To[]> {
  const changed: To[] = [];
  const turns = new Turns();
  for (const item of items) {
    changed.push(change(item, changed.length));
    if (turns.isOver) await turns.next();
  }
  return changed;
}
