import type { FlowFile } from '../flow-file.ts';
import { asText } from '../json/json.ts';

/** The slugs of the flows that a flow calls, each once. */
export function calledFlows({ nodes }: Pick<FlowFile, 'nodes'>): string[] {
  return [...new Set(nodes.filter(({ kind }) => kind === 'flow').map(({ config }) => asText(config.flow)))];
}
