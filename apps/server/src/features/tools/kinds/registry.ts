import type { CustomTool, KindsWith, ToolKindName, ToolOfKind, ToolVersion } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { Scope } from '../../../platform/http/handler.ts';
import { apiKind } from './api/kind.ts';
import { mcpKind } from './mcp/kind.ts';
import { pythonKind } from './python/kind.ts';
import type { Drafts, ServerKind } from './tool-kind.ts';

/** The server's registry of tool kinds. A kind of `toolKinds` that is missing here does not compile. */
const serverKinds = {
  python: pythonKind,
  api: apiKind,
  mcp: mcpKind,
} satisfies { [Name in ToolKindName]: ServerKind<ToolOfKind<Name>, never> };

type AnyKind = ServerKind<CustomTool, { kind: ToolKindName }>;

export function serverKindOf({ kind }: { kind: ToolKindName }): AnyKind {
  return serverKinds[kind] as ServerKind<CustomTool, never> as AnyKind;
}

export function draftsOf({ kind }: { kind: KindsWith<'review'> }): Drafts<ToolOfKind<typeof kind>> {
  return serverKinds[kind].drafts;
}

export async function afterVariable(scope: Scope, name: string): Promise<void> {
  for (const kind of Object.keys(serverKinds) as ToolKindName[])
    await serverKindOf({ kind }).afterVariable?.(scope, name);
}

/** These versions, each with how it has since changed at its source. */
export async function withDrift<Version extends ToolVersion>(
  data: WorkspaceData,
  versions: Version[],
): Promise<Version[]> {
  let compared = versions;
  for (const kind of new Set(versions.map(({ definition }) => serverKindOf(definition))))
    compared = (await kind.withDrift?.(data, compared)) ?? compared;
  return compared;
}
