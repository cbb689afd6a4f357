import type { flowFileRoutes, Parsed } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';
import { jsonHeaders } from '../../platform/http/problem.ts';
import { fileOfVersion } from '../flows/reused-names.ts';
import { packagesUsedBy } from '../python-packages/package-uses.ts';
import { withFiles } from './bundled-files.ts';
import { exportFlow } from './export-flow.ts';
import { exportText } from './export-text.ts';
import { exportedDependencies } from './exported-dependencies.ts';
import { assertNoCredentials } from './exposed-credentials.ts';
import { type ImportOptions, importFlow } from './import-flow.ts';
import { importReport, updateReport } from './import-reports.ts';

function acceptingOf({ acceptFindings, reason }: Parsed<'POST /api/flow-imports', 'query'>): ImportOptions {
  return acceptFindings === 'true' ? { acceptFindings: reason ?? 'Accepted with an import' } : {};
}

export const flowFileHandlers: Handlers<typeof flowFileRoutes> = {
  async 'GET /api/flows/:slug/export'(request) {
    const { data, params, query } = request;
    const stored = await data.flows.get(params.slug, query);
    const flow = query.version === undefined ? stored.draft : await fileOfVersion(data, stored, query.version);
    const kept = query.tests === 'true' ? await data.testCases.list(stored.id) : undefined;
    const tests = kept?.map(({ id: _, createdAt: __, ...testCase }) => testCase);
    const dependencies = await exportedDependencies(data, flow);
    const bundle = {
      ...exportFlow(flow, dependencies, tests),
      packages: await packagesUsedBy(data, dependencies.tools),
    };
    if (query.allowCredentials !== 'true') assertNoCredentials(bundle, [flow, ...Object.values(dependencies.flows)]);
    return new Response(exportText(await withFiles(request, bundle)), { headers: jsonHeaders });
  },

  async 'POST /api/flow-imports'(request) {
    return importReport(request, await importFlow(request, request.body, acceptingOf(request.query)));
  },

  async 'PUT /api/flow-imports/:slug'(request) {
    const { params, query, body } = request;
    const options = { ...acceptingOf(query), slug: params.slug, skipTests: query.skipTests === 'true' };
    return updateReport(request, await importFlow(request, body, options));
  },
};
