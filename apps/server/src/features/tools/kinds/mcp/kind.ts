import type { PublishCheck } from '@bridle/api';
import { type Drift, isServerToken, type McpTool, serverOf, splitAddress, type ToolVersion } from '@bridle/flow';
import { heldBinding, mcpBehaviour } from '@bridle/tools';
import { invalid } from '../../../../platform/http/parse-request.ts';
import { importers } from '../../importers.ts';
import type { ServerKind } from '../tool-kind.ts';
import { adoptServer, writtenAddress } from './server-address.ts';
import { mcpChecks } from './server-checks.ts';
import { withDrift } from './with-drift.ts';

/** The check that a draft fails while its server has removed or loosened its tool. */
function remoteChecks(drift: Drift | undefined): PublishCheck[] {
  const detail = drift?.removed
    ? 'The server no longer lists this tool. If it is back, check the server again.'
    : drift?.loosened && `${drift.loosened} Review the new definition.`;
  return detail ? [{ code: 'remote_changed', ok: false, title: 'The server offers it as reviewed', detail }] : [];
}

export const mcpKind = {
  behaviour: mcpBehaviour,

  check(tool, { name }) {
    const tokens = tool.parameters.filter(isServerToken);
    if (tokens.length > 1 || tokens.some((token) => token.class !== 'secret'))
      invalid(`tools.${name}: Its only header is its server’s token, which is a secret.`);
    return { ...tool, url: writtenAddress(tool.url) };
  },

  adopt: adoptServer,
  withDrift,
  hold: async (tool, { services, owner, binding, step }) =>
    heldBinding(binding, step, await mcpChecks(services).loosening(owner, tool)),

  // Another server may offer other tools than those that were reviewed.
  async afterVariable({ services, principal, data }, name) {
    const moved = (await data.mcpServers.list()).filter(({ url }) => splitAddress(url)?.variable === name);
    await Promise.all(moved.map((server) => mcpChecks(services).check(principal.workspace, server)));
  },

  drafts: {
    edit: async (tool, edit) => (await importers()).editRemoteDraft(tool, edit),
    async state(data, tool) {
      const [compared] = await withDrift<ToolVersion>(data, [{ name: '', version: null, definition: tool }]);
      const server = serverOf(tool, await data.mcpServers.list())?.name ?? null;
      return { fields: { server, drift: compared?.drift }, checks: remoteChecks(compared?.drift) };
    },
  },
} satisfies ServerKind<McpTool>;
