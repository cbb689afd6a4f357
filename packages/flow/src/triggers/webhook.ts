import { z } from 'zod';
import { limits } from '../limits.ts';
import { triggerFields } from './trigger-fields.ts';

/** How a sender signs its deliveries. `standard` is Standard Webhooks. */
export const signatureSchemes = ['none', 'github', 'stripe', 'standard'] as const;
export type SignatureScheme = (typeof signatureSchemes)[number];

export const DEFAULT_WEBHOOK_RATE = 600;

const credentialName =
  /authori[sz]ation|authentication|cookie|signature|hmac|token|secret|passw|credential|jwt|(?:api|access|private|subscription|functions)[-_]?key|(?:^|[-_])(?:o?auth|sig)(?:$|[-_])/;

const headerName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d][\w-]{0,99}$/, 'Must be the name of a header, such as x-github-event')
  .refine((name) => !credentialName.test(name), 'This header holds a credential, so Bridle never keeps it');

/** A URL that starts the published flow without a key. The URL and the signing secret are not in the flow file. */
export const webhook = z.strictObject({
  kind: z.literal('webhook'),
  ...triggerFields,
  signature: z.enum(signatureSchemes).default('none'),
  /** Answers with the run's output, instead of a 202. */
  wait: z.boolean().default(false),
  /** Those that templates may read. */
  headers: z.array(headerName).max(50).default([]),
  /** Takes the place of the scheme's own way to tell a repeated delivery. */
  deliveryHeader: headerName.optional(),
  /** Takes a known body for a repeat, whatever its id: a guard against replays where the id is not signed. */
  onceForEachBody: z.boolean().optional(),
  /** Runs a minute. */
  rate: z.int().min(1).max(limits.runsPerMinute).default(DEFAULT_WEBHOOK_RATE),
});
export type Webhook = z.output<typeof webhook>;

/** The valid webhooks among a start node's `triggers`, which may be those of a draft with errors. */
export function webhooksIn(triggers: unknown): Webhook[] {
  return Array.isArray(triggers) ? triggers.flatMap((trigger) => webhook.safeParse(trigger).data ?? []) : [];
}
