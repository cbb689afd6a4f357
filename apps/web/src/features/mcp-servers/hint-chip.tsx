import type { RemoteTool } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Chip } from '../../ui/chip.tsx';

/** What a server says its tool does to the world. Nothing is decided by it. */
export function HintChip({ tool: { annotations } }: { tool: RemoteTool }): ReactNode {
  if (annotations?.readOnlyHint === true) return <Chip>Says it only reads</Chip>;
  return annotations?.destructiveHint === true && <Chip tone="waiting">Says it may destroy data</Chip>;
}
