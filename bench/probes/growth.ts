import { longestBlock } from './longest-block.ts';
import { medianMs, numbers, type Reading, type Subject } from './probe.ts';

/** One thing to time at its ordinary size, and at ten and a hundred times that. */
export interface Case {
  /** `#` stands for the sizes. */
  label: string;
  size: number;
  /** Sets up, and gives the work to time, which checks its result and can be repeated. */
  prepare(size: number, subject: Subject): Promise<() => Promise<unknown>>;
}

export const growthHeadings: Reading = ['Case', '1×, ms', '10×, ms', '100×, ms', 'Longest block, ms'];

export function sizesFrom(size: number): number[] {
  return [size, size * 10, size * 100];
}

export function labelFor(label: string, size: number): string {
  const sizes = sizesFrom(size).map((one) => one.toLocaleString('en-US'));
  return label.replace('#', sizes.join(' / '));
}

/** A row for each case: medians of three, and the longest block in the first use and in the first at full size. */
export async function timeGrowth(subject: Subject, cases: Case[]): Promise<Reading[]> {
  const rows = [growthHeadings];
  for (const { label, size: ordinary, prepare } of cases) {
    const times = [];
    const blocks = [];
    for (const size of sizesFrom(ordinary)) {
      const work = await prepare(size, subject);
      if (times.length !== 1) blocks.push((await longestBlock(subject.product.url, work)).blockMs);
      times.push(await medianMs(3, work));
    }
    rows.push([labelFor(label, ordinary), ...times, Math.max(...blocks)]);
  }
  return rows;
}

/** Does `work` for each number from `from` up to `to`, 32 at a time. */
export async function repeat(from: number, to: number, work: (index: number) => Promise<unknown>): Promise<void> {
  let next = from;
  await Promise.all(
    numbers(32).map(async () => {
      while (next < to) await work(next++);
    }),
  );
}

export function prose(length: number, sentences = 'The parcel left the depot at nine. Where is it now? '): string {
  return ''.padEnd(length, sentences).replace(/\s$/, '.');
}

/** Posts JSON with the account's key, and gives the answer's text. */
export async function post({ product, account }: Subject, path: string, body: unknown, more = {}): Promise<string> {
  const headers = { authorization: `Bearer ${account.key}`, 'content-type': 'application/json', ...more };
  const response = await fetch(product.url + path, { method: 'POST', headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text.slice(0, 500)}`);
  return text;
}
