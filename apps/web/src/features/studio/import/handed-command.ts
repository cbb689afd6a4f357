import type { Placement } from '../../designer/board/add-node.ts';

/** The flow on whose canvas a command was pasted, and the place there. */
export interface PastedAt {
  slug: string;
  placement: Placement;
}

/** A command that was pasted on a canvas, on its way here. It may hold secrets, so it travels in memory only. */
export const handedCommand: { text: string; from?: PastedAt } = { text: '' };

/** The tools that were made of such commands, by name. Each goes back to its place once it is published. */
export const awaitedTools = new Map<string, PastedAt>();
