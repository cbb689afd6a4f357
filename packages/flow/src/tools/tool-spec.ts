import { z } from 'zod';
import type { JsonSchema } from '../json/json.ts';
import type { BaseSpec } from './base-spec.ts';
import type { ToolVersion } from './tool-version.ts';

/** What a tool is. Its form, its validation and what a model is told all derive from this. */
export interface ToolSpec extends BaseSpec {
  /** The version of a workspace's own tool that this was made from. Absent for a built-in. */
  custom?: ToolVersion;
  /** The variable that holds its origin, and its definition with that origin put in, which is what is called. */
  originVariable?: string;
  resolved?: ToolVersion['definition'];
}

/** Finds the tool that a node names. */
export type ToolCatalog = (name: string, version?: number | 'latest') => ToolSpec | undefined;

/** A built-in's spec, which keeps its zod schema so that its behaviour's arguments are typed. */
export type BuiltInSpec<Schema extends z.ZodType = z.ZodType> = ToolSpec & { schema: Schema };

export function defineTool<Schema extends z.ZodType>(
  spec: Omit<BuiltInSpec<Schema>, 'parameters' | 'credits'>,
): BuiltInSpec<Schema> {
  const { $schema: _, ...parameters } = z.toJSONSchema(spec.schema, { io: 'input' });
  return { ...spec, credits: 1, parameters: parameters as JsonSchema };
}
