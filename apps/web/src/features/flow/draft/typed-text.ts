import type { FlowFile, Path } from '@bridle/flow';
import { valueAt } from './config-paths.ts';

/** What someone typed into a setting, kept letter for letter even while it does not parse. */
export interface TypedText {
  node: string;
  path: Path;
  text: string;
  /** The setting's JSON when this was typed. Once that changes, as by undo, the text is out of date. */
  standsFor: string | undefined;
  fault?: string;
}

/** By `settingKey`. */
export type TypedTexts = Record<string, TypedText>;

type Ids = ReadonlyMap<string, string>;

/** Names one setting of one node. */
export function settingKey(node: string, path: Path): string {
  return JSON.stringify([node, path]);
}

/** Null if the node is gone. */
function settingIn({ nodes }: FlowFile, id: string, path: Path): string | undefined | null {
  const node = nodes.find((other) => other.id === id);
  return node ? JSON.stringify(valueAt(node.config, path)) : null;
}

const isUnfinished = ({ node, path, fault, standsFor }: TypedText, flow: FlowFile): boolean =>
  fault !== undefined && settingIn(flow, node, path) === standsFor;

/** Whether going from one flow to the next changes a setting whose text is not finished, or removes its node. */
export function changesUnfinished(typed: TypedTexts, from: FlowFile, to: FlowFile, renamed: Ids): boolean {
  return Object.values(typed).some(
    (text) =>
      isUnfinished(text, from) && settingIn(to, renamed.get(text.node) ?? text.node, text.path) !== text.standsFor,
  );
}

/** The texts as they belong to the next flow: under their nodes' new ids, and the unfinished ones still in force. */
export function carryTyped(typed: TypedTexts, from: FlowFile, to: FlowFile, renamed: Ids): TypedTexts {
  const carried = Object.values(typed).map((text) => {
    const node = renamed.get(text.node) ?? text.node;
    const standsFor = isUnfinished(text, from) ? (settingIn(to, node, text.path) ?? undefined) : text.standsFor;
    return [settingKey(node, text.path), { ...text, node, standsFor }];
  });
  return Object.fromEntries(carried);
}
