import { z } from 'zod';
import { apiKind } from './api/kind.ts';
import { mcpKind } from './mcp/kind.ts';
import { pythonKind } from './python/kind.ts';
import type { ToolKind } from './tool-kind.ts';

/** The registry of the kinds of tool that a workspace can make. */
export const toolKinds = {
  python: pythonKind,
  api: apiKind,
  mcp: mcpKind,
};

export type ToolKinds = typeof toolKinds;
export type ToolKindName = keyof ToolKinds;
export type ToolOfKind<Name extends ToolKindName> = z.output<ToolKinds[Name]['schema']>;

/** The names of the kinds that have this capability. */
export type KindsWith<Capability extends string> = {
  [Name in ToolKindName]: Capability extends keyof ToolKinds[Name] ? Name : never;
}[ToolKindName];

type Schema = ToolKinds[ToolKindName]['schema'];

/** A tool that a workspace has made. */
export const customTool = z.discriminatedUnion(
  'kind',
  Object.values(toolKinds).map(({ schema }) => schema) as [Schema, ...Schema[]],
);
export type CustomTool = z.output<typeof customTool>;

/** The kind of any tool. */
export const toolKindName = z.enum(['built-in', ...(Object.keys(toolKinds) as ToolKindName[])]);

export function kindOf({ kind }: { kind: ToolKindName }): ToolKind<CustomTool> {
  return toolKinds[kind] as ToolKind<CustomTool>;
}

/** The kind of a listed tool, unless it is a built-in. */
export function customKindOf({ kind }: { kind?: z.output<typeof toolKindName> }): ToolKind<CustomTool> | undefined {
  return kind && kind !== 'built-in' ? kindOf({ kind }) : undefined;
}

/** See `ToolKind.describeChanges`. */
export function describeChanges(before: CustomTool, after: CustomTool, withText: boolean): string[] {
  return before.kind === after.kind ? kindOf(after).describeChanges(before, after, withText) : ['The kind changed'];
}
