import type { DraftEdit, Parsed, RouteName, ToolDraft } from '@bridle/api';
import { formatMoment, mcpNameOfTool } from '@bridle/flow';
import { type Deed, listPeople, type WorkspaceData } from '@bridle/store';
import type { RouteRequest } from '../http/handler.ts';

type Describe<Name extends RouteName> = (
  request: RouteRequest<Name>,
  result: Parsed<Name, 'response'>,
) => Deed | undefined | Promise<Deed>;

function deed(action: Deed['action'], target: string, ...details: (string | false | null | undefined)[]): Deed {
  return { action, target, detail: details.filter(Boolean).join('; ') };
}

function secretsOf({ parameters }: ToolDraft): string | false {
  const names = new Set(parameters.flatMap(({ secret }) => secret ?? []));
  return names.size > 0 && `Secrets: ${[...names].join(', ')}`;
}

function addsSecret({ add = [] }: DraftEdit, { parameters }: ToolDraft): boolean {
  return parameters.some(({ name, secret }) => secret && add.some((field) => field.name === name));
}

/** Also of a key that has just been revoked. */
async function keyName(data: WorkspaceData, id: string): Promise<string> {
  return (await data.usage.names()).get(id)?.name ?? id;
}

async function budgetName({
  data,
  params: { scope, subject },
}: RouteRequest<'PUT /api/budgets/:scope/:subject' | 'DELETE /api/budgets/:scope/:subject'>): Promise<string> {
  return `${scope} ${scope === 'key' ? await keyName(data, subject) : subject}`;
}

/**
 * What the audit log says of a route, once it has succeeded. Each line picks the fields that it records, so that a
 * secret in a body or an answer has no way in. A handler that alone knows what it acted on records that itself.
 */
export const auditedRoutes: { [Name in RouteName]?: Describe<Name> } = {
  'POST /api/flows/:slug/publish': ({ params, body }, { version, opens }) =>
    deed('flow.published', params.slug, `Version ${version}`, body.skipTests && 'tests skipped', ...opens),
  'POST /api/flows/:slug/rollback': ({ params }, { version, opens }) =>
    deed('flow.rolled_back', params.slug, `To version ${version}`, ...opens),
  'DELETE /api/flows/:slug': ({ params }) => deed('flow.deleted', params.slug),
  'PUT /api/flows/:slug/approvers': ({ params }, { approvers }) =>
    deed('flow.approvers_set', params.slug, approvers.join(', ') || 'None'),
  'POST /api/flow-imports': (_, { slug, tools }) =>
    deed('flow.imported', slug, ...tools.map(({ name, outcome }) => outcome === 'added' && `Added the tool ${name}`)),
  'PUT /api/flow-imports/:slug': ({ query }, { slug, outcome, tools }) =>
    outcome === 'unchanged'
      ? undefined
      : deed(
          'flow.imported',
          slug,
          ...tools.map((tool) => /^(added|updated)$/.test(tool.outcome) && `The tool ${tool.name} was ${tool.outcome}`),
          query.acceptFindings === 'true' && 'findings accepted',
          query.skipTests === 'true' && 'tests skipped',
        ),
  'POST /api/examples/shop': (_, { flow }) => deed('flow.imported', flow, 'The example shop, with its tools'),

  'PUT /api/tools/:name': (_, { name, version }) => deed('tool.published', name, `Version ${version}`),
  'POST /api/tools/:name/import': (_, draft) => deed('tool.imported', draft.name, secretsOf(draft)),
  'PATCH /api/tools/:name': ({ body }, draft) =>
    body.parameters.some(({ value }) => value) || addsSecret(body, draft)
      ? deed('secret.stored', draft.name, secretsOf(draft))
      : undefined,
  'POST /api/tools/:name/review': (_, { name, revision }) => deed('tool.reviewed', name, `Revision ${revision}`),
  'POST /api/tools/:name/publish': ({ params }, { version }) =>
    deed('tool.published', params.name, `Version ${version}`),
  'PUT /api/tools/:name/mcp': ({ params }, { offered }) =>
    deed(offered ? 'tool.offered' : 'tool.withdrawn', params.name, 'Over MCP'),
  'POST /api/tools/:name/rename': ({ params }, { name }) => deed('tool.renamed', name, `From ${params.name}`),
  'DELETE /api/tools/:name': ({ params }) => deed('tool.deleted', params.name),
  'PUT /api/mcp-servers/:name': ({ body }, { name, url, secret }) =>
    deed('tool.server_saved', name, new URL(url).origin, secret && `Secret: ${secret}`, body.token && 'new token'),
  'DELETE /api/mcp-servers/:name': ({ params }) => deed('tool.server_deleted', params.name),

  'PUT /api/secrets/:name': (_, { name, origins }) => deed('secret.stored', name, `For ${origins.join(', ')}`),
  'DELETE /api/secrets/:name': ({ params }) => deed('secret.deleted', params.name),
  'PUT /api/providers/:name': ({ body }, { name, kind, baseUrl }) =>
    deed('provider.saved', name, kind, baseUrl && new URL(baseUrl).origin, body.apiKey && 'new key'),
  'PUT /api/providers/:name/sharing': ({ params, body }) =>
    deed(body.shared ? 'provider.shared' : 'provider.unshared', params.name),
  'DELETE /api/providers/:name': ({ params }) => deed('provider.deleted', params.name),
  'PUT /api/mail': ({ body }) => deed('mail.saved', 'Mail server', `From ${body.from}`),
  'DELETE /api/mail': () => deed('mail.deleted', 'Mail server'),
  'PUT /api/retention': ({ body: { days, gigabytes, ledgerDays } }) =>
    deed(
      'retention.changed',
      'Retention',
      `Days for runs: ${days ?? 'no limit'}`,
      `GB: ${gigabytes ?? 'no limit'}`,
      `days for charges: ${ledgerDays ?? 'no limit'}`,
    ),
  'PUT /api/search-key': () => deed('secret.stored', 'Web search key'),
  'DELETE /api/search-key': () => deed('secret.deleted', 'Web search key'),
  'DELETE /api/customers/:id': ({ params }) => deed('customer.erased', params.id),
  'PUT /api/visible-fields/:name': ({ params }) => deed('customer.field_shown', params.name),
  'DELETE /api/visible-fields/:name': ({ params }) => deed('customer.field_hidden', params.name),

  'POST /api/keys': (_, { name, flows, tools, expiresAt }) =>
    deed(
      'key.created',
      name,
      flows ? `Runs ${[...flows, ...(tools ?? []).map(mcpNameOfTool)].join(', ')}` : 'Full key',
      expiresAt && `expires ${formatMoment(expiresAt)}`,
    ),
  'POST /api/keys/:id/rotate': (_, { name, expiresAt, oldSecretExpiresAt }) =>
    deed(
      'key.rotated',
      name,
      oldSecretExpiresAt
        ? `The old secret works until ${formatMoment(oldSecretExpiresAt)}`
        : 'The old secret stopped at once',
      expiresAt && `expires ${formatMoment(expiresAt)}`,
    ),
  'DELETE /api/keys/:id': async ({ data, params }) => deed('key.revoked', await keyName(data, params.id)),

  'POST /api/flows/:slug/webhooks/:webhook/url': ({ params }) =>
    deed('webhook.url_created', params.slug, params.webhook),
  'PUT /api/flows/:slug/webhooks/:webhook/secret': ({ params }) =>
    deed('webhook.secret_set', params.slug, params.webhook),
  'DELETE /api/flows/:slug/webhooks/:webhook/secret': ({ params }) =>
    deed('webhook.secret_removed', params.slug, params.webhook),
  'DELETE /api/flows/:slug/webhooks/:webhook': ({ params }) => deed('webhook.revoked', params.slug, params.webhook),

  'PUT /api/budgets/:scope/:subject': async (request, { budget }) =>
    deed('budget.set', await budgetName(request), JSON.stringify(budget)),
  'DELETE /api/budgets/:scope/:subject': async (request) => deed('budget.removed', await budgetName(request)),
  async 'POST /api/accounts/:id/grants'({ services, params: { id }, body }, { balance }) {
    const email = (await listPeople(services.store.database)).find((person) => person.id === id)?.email ?? id;
    return { ...deed('credits.granted', email, `${body.credits}, for a balance of ${balance}`), owner: id };
  },

  'POST /api/invites': ({ body: { email, admin, credits } }) =>
    deed('account.invited', email, admin ? 'Admin' : 'Member', credits === null ? 'no cap' : `${credits} credits`),
  'DELETE /api/invites/:id': (_, { email }) => deed('account.invite_withdrawn', email),
  'PATCH /api/accounts/:id'({ body }, { id, email, admin, disabled }) {
    const switched = disabled ? 'account.disabled' : 'account.enabled';
    const role = body.admin !== undefined && (admin ? 'Admin' : 'Member');
    if (body.disabled === undefined && !role) return undefined;
    return { ...deed(body.disabled === undefined ? 'account.role_changed' : switched, email, role), owner: id };
  },
  'POST /api/accounts/:id/reset': ({ params }, { email }) => ({ ...deed('account.reset', email), owner: params.id }),

  'POST /api/setup': (_, { email }) => deed('account.created', email, 'The first admin'),
  'POST /api/auth/use-link': (_, { email }) => deed('account.password_set', email, 'With an invite or reset link'),
  'POST /api/auth/change-password': ({ principal }) => deed('account.password_set', principal.user.email),
};
