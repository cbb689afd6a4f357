import type { pythonPackageRoutes } from '@bridle/api';
import { limits } from '@bridle/flow';
import type { Handlers } from '../../platform/http/handler.ts';
import { withBody } from '../../platform/http/read-body.ts';
import { importsInUse, toolsImporting } from './package-uses.ts';

const changing = (): Promise<typeof import('./change-packages.ts')> => import('./change-packages.ts');

export const pythonPackageHandlers: Handlers<typeof pythonPackageRoutes> = {
  async 'GET /api/python-packages'({ data }) {
    const all = await data.pythonPackages.list();
    const imports = all.length > 0 ? await importsInUse(data) : [];
    const items = all.map(({ requires: _, extras: __, dependencies: ___, compiledFor: ____, ...shown }) => ({
      ...shown,
      neededBy: all.filter(({ dependencies }) => dependencies.includes(shown.name)).map(({ name }) => name),
      usedBy: toolsImporting(imports, shown),
    }));
    return { items, next: null };
  },

  async 'POST /api/python-packages'(request) {
    const { requirement, changeOthers } = request.body;
    return { changes: await (await changing()).addPackage(request, requirement, changeOthers) };
  },

  'POST /api/python-wheels'(request) {
    const { services, principal, incoming, query } = request;
    const add = async (wheel: Buffer) => {
      services.openRequests.assertStillAllowed(incoming);
      return { changes: await (await changing()).addWheel(request, wheel, query.changeOthers === 'true') };
    };
    return withBody(incoming, services.load.bodies, principal.workspace, add, { mostBytes: limits.wheelBytes });
  },

  async 'DELETE /api/python-packages/:name'(request) {
    return { changes: await (await changing()).removePackage(request, request.params.name) };
  },
};
