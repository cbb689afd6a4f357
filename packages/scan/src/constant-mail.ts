import type { FlowNode } from '@bridle/flow';
import { readPath, stringsIn } from '@bridle/flow';
import { piecesOf } from './pieces.ts';
import type { ToolUse } from './tool-use.ts';
import type { Trace } from './trace.ts';
import type { Trail } from './value.ts';

/**
 * For a step that mails nothing but its author's words to an address in the run's input: whether the input's schema
 * holds that to one bare address. It goes by the text, since a value that the scan trusts may still be a customer's
 * field, a stored note or a model's.
 */
export function constantMailToCaller(
  { parent }: FlowNode,
  { binding, fixed }: ToolUse,
  { source }: Trail,
  { graph }: Trace,
): { isOneAddress: boolean } | undefined {
  const { to, ...content } = fixed;
  // A calling flow may have the address from a model or a page.
  if (typeof to !== 'string' || binding.definition || parent !== undefined || source.isArgument) return undefined;
  if ([...stringsIn(content)].some(([, text]) => /\{[{%]/.test(text))) return undefined;

  const [piece, ...more] = piecesOf(to);
  if (more.length > 0 || typeof piece !== 'object' || !('references' in piece) || !piece.filters) return undefined;
  const [[root, ...path] = [], ...others] = piece.references;
  if (root !== 'input' || others.length > 0) return undefined;

  const place = ['input', ...path.flatMap((key) => ['properties', String(key)])];
  const stated = (keyword: string): unknown =>
    readPath(graph.nodes.get(source.node)?.config ?? {}, [...place, keyword]);
  return { isOneAddress: piece.filters.length === 0 && stated('type') === 'string' && stated('format') === 'email' };
}
