import type { Promotion } from '@bridle/api';
import {
  type CustomTool,
  describeChanges,
  type FlowChanges,
  type Json,
  kindOf,
  type SettingChange,
} from '@bridle/flow';
import { structuredPatch } from 'diff';

const MOST_CHANGED_LINES = 1000;

const indented = (lines: string[], by = '  '): string[] => lines.map((line) => by + line);
const entry = (word: string, title: string, details: string[] = []): string[] => [
  `${word.padEnd(9)} ${title}`,
  ...indented(details, ' '.repeat(10)),
];

const reachLines = (slugs: string[]): string[] => (slugs.length > 0 ? [`also reaches ${slugs.join(', ')}`] : []);

function changedLines(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 0, maxEditLength: MOST_CHANGED_LINES });
  if (!patch) return [`more than ${MOST_CHANGED_LINES} lines differ`];
  const lines = patch.hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'));
  return lines.map((line) => `${line.charAt(0)} ${line.slice(1)}`);
}

function settingLines({ label, before, after }: SettingChange): string[] {
  if (typeof before === 'string' && typeof after === 'string' && (before + after).includes('\n'))
    return [`${label}:`, ...indented(changedLines(`${before}\n`, `${after}\n`))];
  const shown = (value: Json | undefined): string => JSON.stringify(value) ?? 'nothing';
  return [`${label}: ${shown(before)} → ${shown(after)}`];
}

function flowLines({ settings, nodes, edges }: Omit<FlowChanges, 'merged'>): string[] {
  return [
    ...settings.flatMap(settingLines),
    ...nodes.flatMap(({ node, change, settings }) => [
      `${change} the ${node.kind} node ${node.id}`,
      ...indented(change === 'removed' ? [] : settings.flatMap(settingLines)),
    ]),
    ...edges.map(
      ({ edge: { from, port, to }, change }) => `${change} the edge ${from}${port ? ` (${port})` : ''} → ${to}`,
    ),
  ];
}

function toolLines(before: CustomTool, after: CustomTool): string[] {
  const [was = '', is = ''] = [before, after].map((tool) => kindOf(tool).spec(tool, '').pythonCode);
  return [...describeChanges(before, after, true), ...changedLines(was, is)];
}

function ending({ outcome, digest, from, to }: Promotion): string {
  return {
    unchanged: `Nothing to promote: ${to.name} has what ${from.name} has.`,
    ready: `Nothing was changed. To promote just this to ${to.name}, give --expect ${digest}`,
    blocked: `Nothing was promoted from ${from.name} to ${to.name}.`,
    promoted: `Promoted from ${from.name} to ${to.name}.`,
  }[outcome];
}

export function linesOf(promotion: Promotion): string[] {
  const { flows, tools, lacks, conflicts, findings, notes } = promotion;
  return [
    ...flows.flatMap(({ slug, outcome, sourceVersion, version, changes, opens, closes, reaches }) => {
      const now = promotion.outcome === 'promoted' && outcome !== 'unchanged' ? `, now live as v${version}` : '';
      const details = [...(changes ? flowLines(changes) : []), ...opens, ...closes, ...reachLines(reaches)];
      return entry(outcome, `flow ${slug} v${sourceVersion}${now}`, details);
    }),
    ...tools.flatMap(({ name, was, outcome, sourceVersion, before, after, reaches }) =>
      entry(outcome, `tool ${was} v${sourceVersion}${name === was ? '' : `, there named ${name}`}`, [
        ...(before && after ? toolLines(before, after) : []),
        ...reachLines(reaches),
      ]),
    ),
    ...lacks.flatMap(({ detail, blocks }) => entry(blocks ? 'needs' : 'lacks', detail)),
    ...conflicts.flatMap(({ detail, changes }) => entry('replaces', detail, changes && flowLines(changes))),
    ...findings.flatMap(({ flow, category, explanation, acceptedFor }) =>
      entry('finding', `${category} in ${flow}: ${explanation}`, acceptedFor ? [`accepted: ${acceptedFor}`] : []),
    ),
    ...notes.flatMap((note) => entry('note', note)),
    ending(promotion),
  ];
}
