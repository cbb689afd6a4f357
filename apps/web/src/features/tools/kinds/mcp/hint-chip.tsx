import type { RemoteTool } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Chip } from '../../../../ui/chip.tsx';

/** What a server says its tool does to the world. It never spares a call its approval. */
export function HintChip({ tool: { annotations } }: { tool: RemoteTool }): ReactNode {
  if (annotations?.destructiveHint === true) return <Chip tone="waiting">Says it may destroy data</Chip>;
  return annotations?.readOnlyHint === true && <Chip>Says it only reads</Chip>;
}
