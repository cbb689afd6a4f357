import type { ExactPlace } from '../lent/numbers.ts';
import type { Thrown } from '../read-error.ts';
import type { Host } from './host.ts';
import type { ParseExactly } from './numbers.ts';

/** Looks at a value, and gives it back. */
type Check = (value: unknown) => unknown;

/** What the machine calls: `start`, then the promises' jobs, then `finish` for the result's JSON. */
export interface Entry {
  start(
    wrapped: (thrown: Check, unmasked?: Check) => (...values: unknown[]) => Promise<unknown>,
    json: string,
    setup?: string,
  ): void;
  finish(): string;
  describe(thrown: unknown): string;
}

export function installCalling(
  host: Host,
  parseExactly: ParseExactly,
  writeResult: (result: unknown, stringify: typeof JSON.stringify) => string,
  useTimeZone: (host: Host) => void,
  guardMarkers: (host: Host) => Check,
): Entry {
  const { stringify } = JSON;
  let settled: { result: unknown } | undefined;
  let isWriting = false;
  let lastThrown: { value: unknown; stack?: string } | undefined;
  const noteThrown: Check = (value) => {
    if (!(value instanceof Error)) lastThrown = { value, stack: new Error().stack };
    return value;
  };
  // The clock stands still, and a machine's age must not show.
  Object.assign(globalThis, { performance: { now: () => 0 } });

  return {
    async start(wrapped, json, setup) {
      const [places, hasTimeZone, isMasked] = (setup ? parseExactly(setup, []) : [[]]) as [
        ExactPlace[],
        boolean,
        boolean,
      ];
      const values = parseExactly(json, places) as unknown[];
      if (hasTimeZone) useTimeZone(host);
      const code = wrapped(noteThrown, isMasked ? guardMarkers(host) : undefined);
      settled = { result: await code(...values) };
    },
    finish() {
      if (!settled) throw new Error('The code awaits a promise that nothing resolves');
      isWriting = true;
      return writeResult(settled.result, stringify);
    },
    describe(thrown) {
      const isError = thrown instanceof Error;
      let text = 'The code threw something that has no text';
      try {
        text = isError || typeof thrown !== 'object' ? String(thrown) : stringify(thrown);
      } catch {
        // It keeps the words above.
      }
      if (isWriting && isError) text = `What the code returned cannot be written as JSON: ${text}.`;
      const stack = isError ? thrown.stack : lastThrown?.value === thrown && lastThrown?.stack;
      const described: Thrown = { text: `${text}`, stack: `${stack || ''}`, isResult: isWriting };
      return stringify(Object.setPrototypeOf(described, null));
    },
  };
}
