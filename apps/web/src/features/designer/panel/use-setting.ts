import type { FlowNode, FlowProblem, Json, JsonObject, Path } from '@bridle/flow';
import { createContext, use } from 'react';
import { isWithin, valueAt, withValueAt } from '../../flow/draft/config-paths.ts';
import { useChecked, useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { changeConfig } from '../../flow/draft/edits.ts';
import { settingKey } from '../../flow/draft/typed-text.ts';

export const NodeContext = createContext<FlowNode>({ id: '', kind: '', config: {} });

/** The node whose settings are being edited. */
export function useNode(): FlowNode {
  return use(NodeContext);
}

/** A function that changes the node's config as one step. */
export function useConfigEdit(): (change: (config: JsonObject) => JsonObject, subject?: string) => void {
  const draft = useDraft();
  const { id } = useNode();
  return (change, subject) => draft.edit((flow) => changeConfig(flow, id, change), subject);
}

/** The value at a place in the node's config, and a function that sets or removes it. */
export function useSetting(path: Path): [Json | undefined, (value: Json | undefined) => void] {
  const { id, config } = useNode();
  const edit = useConfigEdit();
  const write = (current: JsonObject, value: Json | undefined): JsonObject => {
    const next = withValueAt(current, path, value);
    // A group that is left empty, such as retry, would count as set.
    const group = path.slice(0, -1);
    return group.length === 1 && JSON.stringify(valueAt(next, group)) === '{}'
      ? withValueAt(next, group, undefined)
      : next;
  };
  return [valueAt(config, path), (value) => edit((current) => write(current, value), settingKey(id, path))];
}

export interface FaultPlaces {
  /** Other places that belong to the same setting. */
  also?: Path[];
  /** The keys inside it that show their own faults. */
  shown?: Path;
}

/** What is wrong at or inside a place, in words. */
export function useFault(path: Path, { also = [], shown = [] }: FaultPlaces = {}): string | undefined {
  const { id } = useNode();
  const except = shown.map((key) => [...path, key]);
  const isIn = (places: Path[], { path }: FlowProblem): boolean => places.some((place) => isWithin(path, place));
  const here = useChecked().problems.filter(
    (problem) => problem.node === id && isIn([path, ...also], problem) && !isIn(except, problem),
  );
  return [...new Set(here.map(({ detail }) => detail))].join(' ') || undefined;
}

/** How a setting is written as text, and read back. `parse` throws for text that is not finished. */
export interface Notation {
  format(value: Json | undefined): string;
  parse(text: string): Json | undefined;
}

/** A setting as text. Text that does not parse is kept, as a problem, and the setting holds its last good value. */
export function useSettingText(
  path: Path,
  { format, parse }: Notation,
): { text: string; setText(text: string): void; isUnfinished: boolean; forget(): void } {
  const { store } = useDraft();
  const { id: node } = useNode();
  const [value, setValue] = useSetting(path);
  const key = settingKey(node, path);
  const kept = useDraftState((state) => state.typed[key]);
  const current = kept?.standsFor === JSON.stringify(value) ? kept : undefined;

  function setText(text: string): void {
    let parsed = value;
    let fault: string | undefined;
    try {
      parsed = parse(text);
      setValue(parsed);
    } catch (error) {
      fault = (error as Error).message;
    }
    store.setState(({ typed }) => ({
      typed: { ...typed, [key]: { node, path, text, fault, standsFor: JSON.stringify(parsed) } },
    }));
  }

  return {
    text: current?.text ?? format(value),
    setText,
    isUnfinished: current?.fault !== undefined,
    forget: () => store.setState(({ typed: { [key]: _forgotten, ...typed } }) => ({ typed })),
  };
}
