import type { FlowFile, FlowNode } from '../flow-file.ts';
import { isJsonObject, type Json } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import { isFile, isFileSchema } from './file-value.ts';

/** The path that a lone `{{ a.b }}` reads. */
function lonePath(template: Json | undefined): string[] {
  return (typeof template === 'string' && /^\s*\{\{-?\s*([\w.-]+)\s*-?\}\}\s*$/.exec(template)?.[1]?.split('.')) || [];
}

function givesFile({ kind, config }: FlowNode, path: string[]): boolean {
  if (kind === 'start') {
    const schema = readPath(
      config.input,
      path.flatMap((key) => ['properties', key]),
    );
    return isFileSchema(schema);
  }
  if (kind !== 'tool') return false;
  if (config.tool === 'write_file') return path.length === 0;
  return config.tool === 'http_request' && path.join() === 'body' && readPath(config, ['with', 'reply']) === 'file';
}

/** Whether a respond node's value is a file for certain. Any lone template may still turn out to be one. */
export function respondsWithFile({ nodes }: FlowFile, { config: { value } }: FlowNode): boolean {
  if (isJsonObject(value)) return isFile(value);
  const [root, ...path] = lonePath(value);
  const source = nodes.find(({ id, kind }) => (root === 'input' ? kind === 'start' : id === root));
  return source !== undefined && givesFile(source, path);
}
