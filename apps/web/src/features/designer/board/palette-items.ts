import { builtInTools, type JsonObject, kindOf, nodeSpecs, specOf } from '@bridle/flow';
import { useDraftState } from '../../flow/draft/draft-context.tsx';
import { iconOfTool } from '../../tools/tool-icon.ts';
import { useTools } from '../../tools/use-tools.ts';

/** Something that the palette offers. Its name is the id that the first such node gets. */
export interface PaletteItem {
  name: string;
  kind: string;
  config: JsonObject;
  group: 'Steps' | 'Your tools' | 'Tools';
  title: string;
  description: string;
  icon: string;
}

/** Each kind of node, with a kind that calls tools standing once for each tool. */
const standardItems: PaletteItem[] = Object.entries(nodeSpecs).flatMap(([kind, spec]): PaletteItem[] =>
  spec === nodeSpecs.tool
    ? Object.values(builtInTools)
        .filter((tool) => !tool.forChat)
        .map((tool) => ({ ...tool, kind, config: { tool: tool.name }, group: 'Tools' }))
    : [{ ...spec, name: kind, kind, config: spec.initial, group: 'Steps' }],
);

/** What the palette offers: the steps, the workspace's published tools, and the built-ins. An API or MCP tool comes pinned. */
export function usePaletteItems(): PaletteItem[] {
  const hasEntry = useDraftState(({ flow }) => flow.nodes.some(({ kind }) => specOf(kind)?.isEntry));
  const own = (useTools().data ?? []).flatMap((tool): PaletteItem[] => {
    const { name, description, latest } = tool;
    if (!latest) return [];
    const { followsLatest } = kindOf(latest.definition);
    const config: JsonObject = followsLatest ? { tool: name } : { tool: name, version: latest.version };
    return [{ name, kind: 'tool', config, group: 'Your tools', title: name, description, icon: iconOfTool(tool) }];
  });
  return standardItems
    .filter(({ name, group }) => group !== 'Tools' || !own.some((tool) => tool.name === name))
    .toSpliced(
      standardItems.findIndex(({ group }) => group === 'Tools'),
      0,
      ...own,
    )
    .filter(({ kind }) => !(hasEntry && specOf(kind)?.isEntry));
}

/** Tells an item from the others: a workspace's tool may be named like a kind of node. */
export function paletteKey({ kind, name }: PaletteItem): string {
  return `${kind}:${name}`;
}
