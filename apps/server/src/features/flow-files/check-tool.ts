import { BridleError, type CustomTool, fillRequest, importedText, isServerToken } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';
import { parseServerUrl } from '../mcp-servers/server-address.ts';
import { readPythonTool } from '../tools/python-source.ts';
import { checkToolName } from '../tools/tool-name.ts';

/** A file may say anything, so Python is screened and read again, and a request must hang together. */
export async function checked({ services, principal }: Scope, name: string, tool: CustomTool): Promise<CustomTool> {
  checkToolName(name);
  if (tool.kind === 'python') return readPythonTool(services.sandbox, principal.workspace, tool);
  if (tool.kind === 'mcp') {
    const tokens = tool.parameters.filter(isServerToken);
    if (tokens.length > 1 || tokens.some((token) => token.class !== 'secret'))
      throw new BridleError(
        'invalid_request',
        `tools.${name}: Its only header is its server’s token, which is a secret.`,
      );
    return { ...tool, url: parseServerUrl(tool.url).href };
  }
  try {
    fillRequest(tool, { slot: importedText, base64: String });
    return tool;
  } catch {
    throw new BridleError('invalid_request', `tools.${name}: Its request does not fit its parameters.`);
  }
}
