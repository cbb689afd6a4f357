import { z } from 'zod';
import type { RunError } from '../error.ts';
import { fileValue } from '../files/file-value.ts';
import { anyJson } from '../json/json.ts';
import type { ModelReply } from '../model/model.ts';

/** How a call was made, beside its tool and its arguments. */
const callTerms = z.strictObject({
  effect: z.enum(['read', 'write']),
  asks: z.literal(true).optional().describe('It needed approval.'),
  behindApproval: z.literal(true).optional().describe('It came after an approval node.'),
  idempotent: z.literal(true).optional(),
  masked: z.record(z.string(), z.string()).optional().describe('The templates behind its markers, by place.'),
  allow: z.array(z.string()).optional(),
  destinations: z.record(z.string(), z.boolean()).optional().describe('Where it went on to, or was kept from.'),
  accepted: z.int().optional().describe('The error status that it took as an answer.'),
  parameters: z.string().optional().describe('Of a call that reached nobody: a digest of its node’s parameters.'),
});
export type CallTerms = z.output<typeof callTerms>;

/** What a model, a tool or a person once answered. */
const recordedAnswer = z.strictObject({
  key: z.string(),
  request: z.string().describe('A digest of all that was asked.'),
  terms: callTerms.optional(),
  reply: (z.looseObject({ parts: z.array(z.looseObject({})) }) as unknown as z.ZodType<ModelReply>).optional(),
  value: anyJson.optional(),
  error: (z.looseObject({ code: z.string(), detail: z.string() }) as unknown as z.ZodType<RunError>).optional(),
  refused: z.literal(true).optional(),
});
export type RecordedAnswer = z.output<typeof recordedAnswer>;

/** What a replay needs of a run. */
export const recording = z.strictObject({
  run: z.string(),
  times: z.record(z.string(), z.number()).describe('When each step began, by key, so that "now" means what it meant.'),
  seeds: z.record(z.string(), z.string()).optional().describe('Of the random numbers that code drew, by key.'),
  files: z
    .array(fileValue)
    .optional()
    .describe('Those that an agent with memory handed to tools, since a replay recalls none.'),
  answers: z.array(recordedAnswer),
});
export type Recording = z.output<typeof recording>;

export interface ReplayRequest {
  recording: Recording;
  /** Whether a model request with no recorded answer is put to the real model. */
  liveModel: boolean;
}
