import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { triggerKinds } from '../packages/flow/src/triggers/registry.ts';
import { runTriggers } from '../packages/flow/src/triggers/run-triggers.ts';

const root = join(import.meta.dirname, '..');
const exempt = /\.test\.tsx?$|\/(testing|migrations)\/|\/triggers\/\w+\//;

const anyOf = (names) => `'(?:${names.join('|')})'`;
/** In TypeScript, in SQL, and as Kysely's argument. */
const operator = String.raw`(?:[!=]==|<>|\b(?:not )?in \(| = |'(?:=|<>|!=|in|not in)',)\s*\[?`;
const comparisons = [
  new RegExp(String.raw`(?:[!=]==|\bcase|triggersOfKind\(.*,)\s*${anyOf(triggerKinds)}`),
  // Words such as `chat` and `mcp` name other things too, so these count only beside the word "trigger".
  new RegExp(String.raw`\btrigger\b[^=<:]{0,10}${operator}${anyOf(runTriggers)}`),
  new RegExp(String.raw`${anyOf([...triggerKinds, ...runTriggers])}\]\.includes\([\w.]*(?:[tT]rigger|trigger\.kind)\)`),
  /switch \([\w.]*[tT]rigger(?:\.kind)?\)/,
];
const compares = (line) => comparisons.some((pattern) => pattern.test(line));

test.each([
  "if (each.kind !== 'website') return;",
  "case 'schedule':",
  "triggersOfKind(live, 'webhook')",
  "header.trigger === 'test'",
  ".where('runs.trigger', '<>', 'replay')",
  ".where('trigger', 'in', ['chat'])",
  "sql`(runs.trigger || '') = 'chat'`",
  "['test', 'tool'].includes(run.trigger)",
  'switch (summary.trigger) {',
])('%s counts as a comparison', (line) => {
  expect(compares(line)).toBe(true);
});

test('only a trigger’s own folders compare its kind: other code asks a registry', () => {
  const sources = globSync('{apps,packages}/*/src/**/*.{ts,tsx}', { cwd: root }).filter((path) => !exempt.test(path));
  expect(sources.length).toBeGreaterThan(500);
  const found = sources.flatMap((path) =>
    readFileSync(join(root, path), 'utf8')
      .split('\n')
      .flatMap((line, index) => (compares(line) ? `${path}:${index + 1}: ${line.trim()}` : [])),
  );
  expect(found).toEqual([]);
});
