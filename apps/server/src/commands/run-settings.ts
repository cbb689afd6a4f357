import { customerRoutes, settingsRoutes } from '@bridle/api';
import { BridleError, formatPath, isJsonObject, type Json, mapValues, type Path } from '@bridle/flow';
import { z } from 'zod';
import { customerHandlers } from '../features/customers/routes.ts';
import { settingsHandlers } from '../features/settings/routes.ts';
import type { Scope } from '../platform/http/handler.ts';
import { parseRequest } from '../platform/http/parse-request.ts';

/** What an account would hold, each thing as its route takes it. */
const runSettings = z.strictObject({
  providers: z.record(z.string(), settingsRoutes['PUT /api/providers/:name'].body).default({}),
  secrets: z.record(z.string(), settingsRoutes['PUT /api/secrets/:name'].body).default({}),
  customer: customerRoutes['PUT /api/customers/:id'].body.partial().extend({ id: z.string() }).optional(),
  visibleFields: z.array(z.string()).default([]),
});
export type RunSettings = z.output<typeof runSettings>;

/** `{"env": "NAME"}` stands for that variable's value, so that the file need hold no secret. */
function withVariables(value: Json, variables: NodeJS.ProcessEnv, path: Path): Json {
  if (Array.isArray(value)) return value.map((item, index) => withVariables(item, variables, [...path, index]));
  if (!isJsonObject(value)) return value;
  if (typeof value.env !== 'string' || Object.keys(value).length > 1)
    return mapValues(value, (item, key) => withVariables(item, variables, [...path, key]));
  const found = variables[value.env];
  if (found) return found;
  throw new BridleError('invalid_settings', `${formatPath(path)}: The environment variable ${value.env} is not set.`);
}

export function readRunSettings(given: Json, variables: NodeJS.ProcessEnv): RunSettings {
  return parseRequest(runSettings, withVariables(given, variables, []), 'The settings');
}

/** Stores the settings through their routes' handlers, so that the same checks hold. */
export async function storeRunSettings(scope: Scope, settings: RunSettings): Promise<void> {
  async function put<Request>(
    handler: (request: Request) => Promise<unknown>,
    place: string,
    params: object,
    body: object,
  ): Promise<void> {
    try {
      await handler({ ...scope, params, body } as Request);
    } catch (error) {
      throw error instanceof BridleError ? error.with({}, `${place}: ${error.message}`) : error;
    }
  }
  for (const [name, body] of Object.entries(settings.providers))
    await put(settingsHandlers['PUT /api/providers/:name'], `providers.${name}`, { name }, body);
  for (const [name, body] of Object.entries(settings.secrets))
    await put(settingsHandlers['PUT /api/secrets/:name'], `secrets.${name}`, { name }, body);
  if (settings.customer) {
    const { id, fields = {} } = settings.customer;
    await put(customerHandlers['PUT /api/customers/:id'], 'customer', { id }, { fields });
  }
  for (const name of settings.visibleFields)
    await put(customerHandlers['PUT /api/visible-fields/:name'], 'visibleFields', { name }, {});
  await scope.services.welcome(scope.principal);
}
