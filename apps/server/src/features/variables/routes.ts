import type { variableRoutes } from '@bridle/api';
import type { Handlers } from '../../platform/http/handler.ts';
import { deleteVariable, setVariable } from './change-variable.ts';
import { variableUses } from './variable-uses.ts';

export const variableHandlers: Handlers<typeof variableRoutes> = {
  async 'GET /api/variables'({ data }) {
    return { items: await data.variables.list(), next: null };
  },

  async 'GET /api/variable-uses'({ data }) {
    return { items: await variableUses(data), next: null };
  },

  'PUT /api/variables/:name': (request) => setVariable(request, request.params.name, request.body),

  'DELETE /api/variables/:name': (request) => deleteVariable(request, request.params.name),
};
