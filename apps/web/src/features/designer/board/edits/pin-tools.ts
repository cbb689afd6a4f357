import type { ToolSummary } from '@bridle/api';
import { customKindOf, type FlowFile } from '@bridle/flow';

/** Pins tools as the server does when it saves. A pin that came back from there would look like somebody else's edit. */
export function withToolsPinned(clip: FlowFile, tools: ToolSummary[] = []): FlowFile {
  const nodes = clip.nodes.map((node) => {
    const { kind, latest } = (node.kind === 'tool' && tools.find(({ name }) => name === node.config.tool)) || {};
    const { version = customKindOf({ kind })?.followsLatest ? 'latest' : 'pinned' } = node.config;
    return latest && version === 'pinned' ? { ...node, config: { ...node.config, version: latest.version } } : node;
  });
  return { ...clip, nodes };
}
