import { runScript } from '../javascript/run-script.ts';

export const NOW = Date.parse('2026-03-29T00:30:00Z');

export function run(source, values = {}, { seconds = 20, timeZone = 'UTC', seed, stop = new AbortController() } = {}) {
  const script = { source, names: Object.keys(values), timeZone, seconds };
  return runScript(script, { owner: 'a', values, now: NOW, seed, stop });
}

export async function value(...given) {
  const { value, error } = await run(...given);
  if (error) throw error;
  return value;
}
