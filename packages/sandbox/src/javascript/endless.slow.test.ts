import { closeThreads } from '@bridle/threads';
import { afterAll, expect, test, vi } from 'vitest';
import { run, value } from '../testing/scripts.ts';
import { runScript } from './run-script.ts';

afterAll(closeThreads);
// Threads start slowly beside endless loops on a busy machine.
vi.setConfig({ testTimeout: 120_000 });

test('endless code is stopped wherever it is, with what it printed', async () => {
  const endless = [
    'for (;;) try { for (;;); } catch {}',
    '/(a+)+$/.test("a".repeat(50) + "b")',
    'for (;;) await 0',
    '"a".repeat(2e6).indexOf("a".repeat(1e6) + "b")',
  ];
  for (const source of endless) {
    const { error, printed } = await run(`console.log(1);\n${source}`, {}, { seconds: 0.3 });
    expect([error.code, printed]).toEqual(['timeout', '1\n']);
  }
});

test('a flood of one endless script holds up no other, a flood of many no quick call, and both can be cancelled', async () => {
  const stop = new AbortController();
  const script = { source: 'for (;;);', names: [], timeZone: 'UTC', seconds: 300 };
  const flood = (scriptOf) =>
    Array.from({ length: 6 }, () =>
      runScript(scriptOf(), { owner: 'a', values: {}, now: 0, stop }).catch((reason) => reason),
    );
  const hogs = flood(() => script);
  // This one ends once all before it have had their quick try.
  await runScript(script, { owner: 'a', values: {}, now: 0, stop: { signal: AbortSignal.abort() } }).catch(() => {});
  expect(await value('return new ArrayBuffer(5e7).byteLength')).toBe(5e7);
  hogs.push(...flood(() => ({ ...script })));
  expect([await value('return 1'), await value('return 2')]).toEqual([1, 2]);
  stop.abort('cancelled');
  expect(await Promise.all(hogs)).toEqual(hogs.map(() => 'cancelled'));
});
