import type { z } from 'zod';
import { accessRoutes } from './access.ts';
import { accountRoutes } from './accounts.ts';
import { apiToolRoutes } from './api-tools.ts';
import { auditRoutes } from './audit.ts';
import { chatRoutes } from './chat.ts';
import { customerRoutes } from './customers.ts';
import { debuggingRoutes } from './debugging.ts';
import { flowRoutes } from './flows.ts';
import { mailRoutes } from './mail.ts';
import { mcpServerRoutes } from './mcp-servers.ts';
import { peopleRoutes } from './people.ts';
import { protocolRoutes } from './protocols.ts';
import { providerRoutes } from './providers.ts';
import { retentionRoutes } from './retention.ts';
import { runRoutes } from './runs.ts';
import { scheduleRoutes } from './schedules.ts';
import { secretRoutes } from './secrets.ts';
import { toolRoutes } from './tools.ts';
import { usageRoutes } from './usage.ts';
import { webhookRoutes } from './webhooks.ts';
import { websiteRoutes } from './website.ts';

export * from './access.ts';
export * from './accounts.ts';
export * from './api-tools.ts';
export * from './audit.ts';
export * from './chat.ts';
export * from './customers.ts';
export * from './debugging.ts';
export * from './flows.ts';
export * from './mail.ts';
export * from './mcp-servers.ts';
export * from './people.ts';
export * from './permissions.ts';
export * from './protocols.ts';
export * from './providers.ts';
export * from './retention.ts';
export * from './route.ts';
export * from './runs.ts';
export * from './schedules.ts';
export * from './secrets.ts';
export * from './tools.ts';
export * from './usage.ts';
export * from './webhooks.ts';
export * from './website.ts';

/** Every route of the HTTP API, by method and path. */
export const routes = {
  ...runRoutes,
  ...flowRoutes,
  ...webhookRoutes,
  ...protocolRoutes,
  ...debuggingRoutes,
  ...toolRoutes,
  ...apiToolRoutes,
  ...mcpServerRoutes,
  ...customerRoutes,
  ...chatRoutes,
  ...usageRoutes,
  ...providerRoutes,
  ...secretRoutes,
  ...mailRoutes,
  ...retentionRoutes,
  ...accountRoutes,
  ...peopleRoutes,
  ...accessRoutes,
  ...auditRoutes,
  ...scheduleRoutes,
  ...websiteRoutes,
};

export type RouteName = keyof typeof routes;

type SchemaOf<Name extends RouteName, Part extends string> =
  (typeof routes)[Name] extends Record<Part, infer Schema> ? Schema : undefined;

/** A route's query or body as a client writes it. */
export type Sent<Name extends RouteName, Part extends 'query' | 'body'> =
  SchemaOf<Name, Part> extends z.ZodType ? z.input<SchemaOf<Name, Part>> : undefined;

/** A route's query, body or response once parsed. */
export type Parsed<Name extends RouteName, Part extends 'query' | 'body' | 'response'> =
  SchemaOf<Name, Part> extends z.ZodType ? z.output<SchemaOf<Name, Part>> : undefined;

/** The names of a path's parameters. */
export type PathParameter<Path extends string> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer More}`
    ? Name | PathParameter<`/${More}`>
    : Rest
  : never;
