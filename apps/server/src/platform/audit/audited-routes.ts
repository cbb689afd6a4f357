import type { DraftEdit, Parsed, RouteName, ToolDraft } from '@bridle/api';
import type { AuditEvent } from '@bridle/store';
import type { RouteRequest } from '../http/handler.ts';

type Describe<Name extends RouteName> = (
  request: RouteRequest<Name>,
  result: Parsed<Name, 'response'>,
) => AuditEvent | undefined | Promise<AuditEvent>;

function deed(
  action: AuditEvent['action'],
  target: string,
  ...details: (string | false | null | undefined)[]
): AuditEvent {
  return { action, target, detail: details.filter(Boolean).join('; ') };
}

function secretsOf({ parameters }: ToolDraft): string | false {
  const names = new Set(parameters.flatMap(({ secret }) => secret ?? []));
  return names.size > 0 && `Secrets: ${[...names].join(', ')}`;
}

function addsSecret({ add = [] }: DraftEdit, { parameters }: ToolDraft): boolean {
  return parameters.some(({ name, secret }) => secret && add.some((field) => field.name === name));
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
  'POST /api/tools/:name/rename': ({ params }, { name }) => deed('tool.renamed', name, `From ${params.name}`),
  'DELETE /api/tools/:name': ({ params }) => deed('tool.deleted', params.name),
  'PUT /api/mcp-servers/:name': ({ body }, { name, url, secret }) =>
    deed('tool.server_saved', name, new URL(url).origin, secret && `Secret: ${secret}`, body.token && 'new token'),
  'DELETE /api/mcp-servers/:name': ({ params }) => deed('tool.server_deleted', params.name),

  'PUT /api/retention': ({ body: { days, gigabytes, ledgerDays } }) =>
    deed(
      'retention.changed',
      'Retention',
      `Days for runs: ${days ?? 'no limit'}`,
      `GB: ${gigabytes ?? 'no limit'}`,
      `days for charges: ${ledgerDays ?? 'no limit'}`,
    ),
};
