import { type JsonSchema, type NodeSpec, specOf } from '@bridle/flow';
import { z } from 'zod';

const known = new Map<NodeSpec, Record<string, JsonSchema>>();

/** The schema of each setting of a kind of node, with the metas of its spec. */
export function configFields(kind: string): Record<string, JsonSchema> {
  const spec = specOf(kind);
  if (!spec) return {};
  const fields = known.get(spec) ?? z.toJSONSchema(spec.config, { io: 'input' }).properties ?? {};
  known.set(spec, fields as Record<string, JsonSchema>);
  return fields as Record<string, JsonSchema>;
}
