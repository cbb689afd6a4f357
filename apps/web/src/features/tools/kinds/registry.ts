import type { ToolDraft } from '@bridle/api';
import type { ToolKindName } from '@bridle/flow';
import { apiKind } from './api/kind.tsx';
import { mcpKind } from './mcp/kind.tsx';
import { pythonKind } from './python/kind.tsx';
import type { AppKind, DraftOf } from './tool-kind.ts';

const kinds: { [Name in ToolKindName]: AppKind<DraftOf<Name>> } = {
  python: pythonKind,
  mcp: mcpKind,
  api: apiKind,
};

/** The app's registry of tool kinds, in the order of the Tools page. */
export const appKinds = new Map(Object.entries(kinds) as [string, AppKind<ToolDraft>][]);
