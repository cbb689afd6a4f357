import { FLOW_FORMAT, type FlowBundle, type FlowFile, limits, nodeSpecs, parseBundle } from '@bridle/flow';
import { textOf } from '../../file-text.ts';

/** A new flow: a start and a respond node, with room for an agent between them. */
export function blankFlow(name: string): FlowFile {
  const message = { type: 'string', examples: ['Hello! What can you do?'] };
  const input = { type: 'object', properties: { message }, required: ['message'] };
  return {
    format: FLOW_FORMAT,
    name,
    nodes: [
      { id: 'start', kind: 'start', position: { x: 0, y: 0 }, config: { input } },
      { id: 'respond', kind: 'respond', position: { x: 640, y: 0 }, config: nodeSpecs.respond.initial },
    ],
    edges: [],
  };
}

/** Reads a flow file or an export that a person chose. An error names the file, the place in it and the cause. */
export async function readFlowFile(file: File): Promise<FlowBundle> {
  if (file.size > limits.bodyBytes) {
    throw new Error(`${file.name} is larger than the limit of ${limits.bodyBytes / 2 ** 20} MB.`);
  }
  return parseBundle(await textOf(file), file.name);
}
