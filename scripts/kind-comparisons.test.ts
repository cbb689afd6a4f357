import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toolKindName } from '../packages/flow/src/tools/kinds/registry.ts';
import { triggerKinds } from '../packages/flow/src/triggers/registry.ts';
import { runTriggers } from '../packages/flow/src/triggers/run-triggers.ts';

const root = join(import.meta.dirname, '..');
const exempt = /\.test\.tsx?$|\/(testing|migrations)\//;
const sources = globSync('{apps,packages}/*/src/**/*.{ts,tsx}', { cwd: root }).filter((path) => !exempt.test(path));

const anyOf = (names) => `'(?:${names.join('|')})'`;
/** In TypeScript, in SQL, and as Kysely's argument. */
const operator = String.raw`(?:[!=]==|<>|\b(?:not )?in \(| = |'(?:=|<>|!=|in|not in)',)\s*\[?`;

const triggers = {
  name: 'trigger',
  own: /\/triggers\/\w+\//,
  comparisons: [
    new RegExp(String.raw`(?:[!=]==|\bcase|triggersOfKind\(.*,)\s*${anyOf(triggerKinds)}`),
    // Words such as `chat` and `mcp` name other things too, so these count only beside the word "trigger".
    new RegExp(String.raw`\btrigger\b[^=<:]{0,10}${operator}${anyOf(runTriggers)}`),
    new RegExp(
      String.raw`${anyOf([...triggerKinds, ...runTriggers])}\]\.includes\([\w.]*(?:[tT]rigger|trigger\.kind)\)`,
    ),
    /switch \([\w.]*[tT]rigger(?:\.kind)?\)/,
  ],
  examples: [
    "if (each.kind !== 'website') return;",
    "case 'schedule':",
    "triggersOfKind(live, 'webhook')",
    "header.trigger === 'test'",
    ".where('runs.trigger', '<>', 'replay')",
    ".where('trigger', 'in', ['chat'])",
    "sql`(runs.trigger || '') = 'chat'`",
    "['test', 'tool'].includes(run.trigger)",
    'switch (summary.trigger) {',
  ],
};

const toolKind = anyOf(toolKindName.options);
const tools = {
  name: 'tool',
  own: /\/tools\/(src\/)?kinds\/([\w-]+\/|registry\.ts$)/,
  comparisons: [
    new RegExp(String.raw`[kK]ind\b[^=<:]{0,10}${operator}${toolKind}`),
    new RegExp(String.raw`\bcase ${toolKind}|${toolKind}\]\.includes\(|${toolKind} [!=]==`),
    // A table by kind is a second registry.
    new RegExp(String.raw`(?:\b(?:${toolKindName.options.join('|')}): [^,]+[,}].*){2}`),
  ],
  examples: [
    "if (tool.kind !== 'python') return;",
    "definition?.kind === 'mcp'",
    "const isBuiltIn = kind === 'built-in';",
    "case 'api':",
    "['api', 'mcp'].includes(tool.kind)",
    "const icons = { python: 'code-xml', api: 'globe' };",
  ],
};

describe.each([triggers, tools])('a $name’s kind', ({ own, comparisons, examples }) => {
  const compares = (line) => comparisons.some((pattern) => pattern.test(line));

  test.each(examples)('%s counts as a comparison', (line) => {
    expect(compares(line)).toBe(true);
  });

  test('is compared only in its own folders: other code asks a registry', () => {
    expect(sources.length).toBeGreaterThan(500);
    const found = sources
      .filter((path) => !own.test(path))
      .flatMap((path) =>
        readFileSync(join(root, path), 'utf8')
          .split('\n')
          .flatMap((line, index) => (compares(line) ? `${path}:${index + 1}: ${line.trim()}` : [])),
      );
    expect(found).toEqual([]);
  });
});
