import { asText, type FlowFile, kindsOf, runningTriggers, SCRIPTED_PROVIDER, splitModelId } from '@bridle/flow';
import type { Tables } from '../tables.ts';

// What the list of flows shows of a file is stored beside it, so that listing reads no file.

export type DraftFacts = Pick<Tables['flows'], 'description' | 'node_count' | 'is_scripted' | 'search_text'>;

/** A text without its case and accents. SQLite would fold only ASCII, and stop at a NUL. */
export function folded(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ς', 'σ')
    .replaceAll('\0', ' ');
}

export function draftFacts({ name, description, nodes }: FlowFile): DraftFacts {
  const isScripted = nodes.some(({ config }) => splitModelId(asText(config.model)).provider === SCRIPTED_PROVIDER);
  return {
    description: description ?? null,
    node_count: nodes.length,
    is_scripted: Number(isScripted),
    search_text: folded(`${name} ${description ?? ''}`),
  };
}

/** The kinds of trigger that are on in a version. */
export function triggerKindsColumn(version: FlowFile): string {
  return JSON.stringify(kindsOf(runningTriggers(version)));
}
