import type { Egress } from '@bridle/egress';
import type { Cluster } from '@bridle/engine';
import type { OAuthClient } from '@bridle/flow';
import type { Sandbox } from '@bridle/sandbox';
import type { Store } from '@bridle/store';
import { AccessTokens, type GateServices, McpSessions, type Vault } from '@bridle/tools';
import { withExampleShop } from '../features/example-shop/in-process.ts';
import type { Services } from '../platform/services.ts';

interface Parts extends Pick<GateServices, 'onMcpCall' | 'mcpLoosening'> {
  store: Store;
  egress: Egress;
  sandbox: Sandbox;
  cluster: Cluster;
}

/** All that a tool's call can reach. */
export function createGateServices(
  { store, egress, sandbox, cluster, onMcpCall, mcpLoosening }: Parts,
  { search, mail }: Pick<Services, 'search' | 'mail'>,
): GateServices {
  const vault: Vault = {
    exclusively: (name, work) => cluster.exclusively(name, work),
    secrets: (owner, names) => store.of(owner).secrets.open(names),
    renewRefreshToken: (owner, name, secret, refreshToken) =>
      store.of(owner).secrets.renew(name, { ...secret, value: { ...(secret.value as OAuthClient), refreshToken } }),
    customer: (owner, id) => store.of(owner).customers.open(id),
    visibleFields: (owner) => store.of(owner).customers.visibleFields(),
    seal: (owner, text) => store.of(owner).secrets.sealForRun(text),
    unseal: (owner, sealed) => store.of(owner).secrets.openForRun(sealed),
  };
  return {
    egress: withExampleShop(egress),
    sandbox,
    vault,
    mcp: new McpSessions(egress),
    onMcpCall,
    mcpLoosening,
    accessTokens: new AccessTokens(egress, vault),
    countNotes: async (owner) => (await store.of(owner).notes.list()).length,
    // On PostgreSQL, notes that are saved at once would each find the last free place.
    saveNote: (owner, ...note) => cluster.exclusively(`notes/${owner}`, () => store.of(owner).notes.save(...note)),
    saveDownload: (owner, ...download) => store.of(owner).downloads.save(...download),
    searchSettings: () => search.settings(),
    mailSettings: () => mail.settings(),
  };
}
