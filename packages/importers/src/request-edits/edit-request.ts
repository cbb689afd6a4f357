import type { DraftEdit } from '@bridle/api';
import type { ApiTool } from '@bridle/flow';
import { addField } from './add-field.ts';
import { removeFields, renameField } from './change-field.ts';

/** A tool with fields renamed, then removed, then added, and the added values that must go to the vault. */
export function editRequest(
  before: ApiTool,
  { parameters, remove = [], add = [] }: Pick<DraftEdit, 'parameters' | 'remove' | 'add'>,
): { tool: ApiTool; secrets: Record<string, string> } {
  const request = structuredClone(before.request);
  const tool = { ...before, request, parameters: before.parameters.map((parameter) => ({ ...parameter })) };
  for (const { id, name } of parameters) if (name !== undefined) renameField(tool, id, name);
  if (remove.length > 0) removeFields(tool, remove);
  return { tool, secrets: Object.assign({}, ...add.map((field) => addField(tool, field))) };
}
