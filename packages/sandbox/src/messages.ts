import { type JsonObject, jsonObject } from '@bridle/flow';
import { z } from 'zod';
import { sandboxLimits } from './limits.ts';

/** What passes between the server and Python: a line of JSON, then any bytes. */
export interface Message<Head> {
  head: Head;
  body: Buffer;
}

/** The parts of a message, to be sent in order. */
export function writeMessage(head: JsonObject, ...body: Uint8Array[]): Uint8Array[] {
  return [Buffer.from(`${JSON.stringify(head)}\n`), ...body];
}

const headBytes = 512 * 1024;

/** Reads a message from a worker, which is never trusted. Throws unless it has the given shape. */
export function readMessage<Head>(payload: Buffer, shape: z.ZodType<Head>): Message<Head> {
  const end = payload.subarray(0, headBytes).indexOf('\n');
  if (end < 0) throw new Error('a message has no head');
  return { head: shape.parse(JSON.parse(payload.toString('utf8', 0, end))), body: payload.subarray(end + 1) };
}

export const requestHead = z.strictObject({
  method: z.string(),
  url: z.string(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  timeout: z.number().nullable(),
});
export type RequestHead = z.infer<typeof requestHead>;

const returnedFile = z.strictObject({ name: z.string(), type: z.string(), bytes: z.int().min(0) });

export const outcomeHead = z.strictObject({
  files: z
    .strictObject({
      mark: z.string().regex(/^[\da-f]{32}$/),
      list: z.array(returnedFile).max(sandboxLimits.returnedFiles),
    })
    .optional(),
  failure: z
    .strictObject({
      code: z.enum([
        'python_error',
        'python_memory',
        'invalid_arguments',
        'invalid_result',
        'result_too_large',
        'invalid_wheel',
      ]),
      detail: z.string().max(10_000),
      traceback: z.string().max(50_000).optional(),
      line: z.int().optional(),
    })
    .optional(),
});

/** What a tool's source says of itself, read from its syntax tree. Nothing of it is run. */
export const inspectionShape = z.object({
  /** Why it cannot be used: a syntax error, something that screening rejects, no usable `run`. Empty if it can. */
  faults: z.array(z.object({ line: z.int(), reason: z.string() })),
  /** From the docstring, without its list of arguments. */
  description: z.string(),
  /** An object schema with one property for each parameter of `run`. */
  parameters: jsonObject,
  /** Its imports of top-level modules that only a package could provide. An optional one may fail, or never runs. */
  imports: z.array(z.object({ module: z.string(), line: z.int(), isOptional: z.boolean() })),
  /** The import statements that it begins with. */
  openingImports: z.string(),
});
export type Inspection = z.output<typeof inspectionShape>;

/** What a wheel says of itself, as it is written there. */
export const wheelShape = z.object({
  name: z.string(),
  version: z.string(),
  summary: z.string(),
  requiresPython: z.string(),
  requires: z.array(z.string()),
  extras: z.array(z.string()),
  tags: z.array(z.string()),
  /** The top-level modules that it provides. */
  modules: z.array(z.string()),
  /** One of its compiled libraries, if it has any. */
  nativeFile: z.string().nullable(),
});
export type WheelDescription = z.output<typeof wheelShape>;
