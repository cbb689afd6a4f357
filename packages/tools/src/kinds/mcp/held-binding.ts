import type { ToolBinding } from '@bridle/flow';
import type { CallStep } from '../../gate/seams.ts';

/** A binding whose tool may do more than its reviewer knew. Nothing that they waived holds, and `warning` says why. */
export function heldBinding(binding: ToolBinding, { state }: CallStep, loosened: string | undefined): ToolBinding {
  // A person's answer stands, even if the server has taken its change back since.
  const wasAsked = state.questions?.some(({ kind }) => kind === 'approval');
  if (!loosened) return wasAsked ? { ...binding, approval: 'always' } : binding;
  const warning = `This tool has changed on its MCP server since it was reviewed. ${loosened}`;
  return { ...binding, approval: 'always', effect: 'write', idempotent: false, warning };
}
