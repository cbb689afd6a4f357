import { type ApiTool, BridleError, fillRequest, importedText } from '@bridle/flow';
import { apiBehaviour } from '@bridle/tools';
import { importers } from '../../importers.ts';
import type { ServerKind } from '../tool-kind.ts';

export const apiKind = {
  behaviour: apiBehaviour,

  check(tool, { name }) {
    try {
      fillRequest(tool, { slot: importedText, base64: String });
      return tool;
    } catch {
      throw new BridleError('invalid_request', `tools.${name}: Its request does not fit its parameters.`);
    }
  },

  drafts: { edit: async (tool, edit) => (await importers()).editDraft(tool, edit) },
} satisfies ServerKind<ApiTool>;
