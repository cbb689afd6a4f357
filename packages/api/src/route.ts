import { z } from 'zod';
import type { Permission } from './permissions.ts';

/** One route of the API. The server's checks, the OpenAPI document and the client's types derive from it. */
export interface Route {
  summary: string;
  permission: Permission;
  /** A key that is limited to chosen flows may call it too. */
  takesLimitedKey?: true;
  /** It acts in the workspace whose `:id` is in its path, whichever the session or the full key is in. */
  inNamedWorkspace?: true;
  /** Of a public route whose path is its credential: it answers under any Host, and to any site. */
  fromAnywhere?: true;
  /** For a URL that people paste into other programs, which may add one. */
  takesTrailingSlash?: true;
  query?: z.ZodObject;
  /** The request headers that it reads, each with what it means. */
  headers?: Record<string, string>;
  body?: z.ZodType;
  /** The body need not be JSON, so the handler reads it. */
  readsOwnBody?: true;
  /** The body is a file that people edit, so a key that stands twice is refused. */
  takesFile?: true;
  /** Absent for a 204. */
  response?: z.ZodType;
  /** On success. 200, if left out. */
  status?: 201 | 202;
  /** The response is a stream of server-sent events, each of that shape. */
  streams?: true;
}

export const timestamp = z.iso.datetime();

/** A time that a caller gives, in any zone. */
export const givenTime = z.iso.datetime({ offset: true });

export const paging = {
  cursor: z.string().max(200).optional(),
  limit: z.coerce.number<number | undefined>().int().min(1).max(200).default(50),
};

/** A shape that TypeScript describes in full, and the OpenAPI document only as an object. */
export function described<Shape>(description: string): z.ZodType<Shape> {
  return z.looseObject({}).describe(description) as unknown as z.ZodType<Shape>;
}

/** The body of every error. */
export const httpProblem = z.looseObject({
  status: z.int(),
  title: z.string(),
  code: z.string(),
  detail: z.string(),
  run: z.string().optional(),
});
export type HttpProblem = z.output<typeof httpProblem>;
