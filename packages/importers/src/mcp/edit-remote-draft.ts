import { BridleError, isServerToken, type McpTool } from '@bridle/flow';
import { type Edit, type Edited, editParameters, invalid } from '../edit-draft.ts';

export function editRemoteDraft(
  tool: McpTool,
  { parameters: edits, add = [], remove = [], ...settings }: Edit,
): Edited<McpTool> {
  const { parameters, secrets } = editParameters(tool.parameters, edits);
  const opened = parameters.find((parameter) => isServerToken(parameter) && parameter.class !== 'secret');
  if (opened) invalid(opened.id, 'The server’s token can only be a secret.');
  if ('followRedirects' in settings) throw new BridleError('invalid_request', 'An MCP tool has no followRedirects.');
  if (add.length + remove.length > 0 || edits.some(({ name }) => name !== undefined))
    throw new BridleError('invalid_request', 'An MCP tool’s server decides which parameters it has.');
  return { tool: { ...tool, ...settings, parameters }, secrets };
}
