import { BridleError, describeIssue, formatPath, parseEditedJson, parseForeignJson } from '@bridle/flow';
import type { z } from 'zod';

/** Parses what a caller sent, or refuses it with the place and the cause of each fault. */
export function parseRequest<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  subject: string,
): z.output<Schema> {
  const parsed = schema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map((issue) => `${formatPath(issue.path) || subject}: ${describeIssue(issue)}`);
  throw new BridleError('invalid_request', faults.join(' '));
}

/** A JSON body. An empty one is an empty object. */
export function parseBody<Schema extends z.ZodType>(text: string, schema: Schema, isFile?: boolean): z.output<Schema> {
  const parse = isFile ? parseEditedJson : parseForeignJson;
  return parseRequest(schema, text.trim() === '' ? {} : parse(text, 'The body'), 'The body');
}

export function invalid(detail: string): never {
  throw new BridleError('invalid_request', detail);
}
