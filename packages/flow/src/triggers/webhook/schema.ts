import { z } from 'zod';
import { namesCredential } from '../../credentials/credential-names.ts';
import { limits } from '../../limits.ts';
import { triggerFields, triggerId } from '../trigger-fields.ts';

/** How a sender signs its deliveries. `standard` is Standard Webhooks. */
export const signatureSchemes = ['none', 'github', 'stripe', 'standard'] as const;
export type SignatureScheme = (typeof signatureSchemes)[number];

export const DEFAULT_WEBHOOK_RATE = 600;

const headerName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d][\w-]{0,99}$/, 'Must be the name of a header, such as x-github-event')
  .refine((name) => !namesCredential(name, 'likely'), 'This header holds a credential, so Bridle never keeps it');

/** The URL and the signing secret are not in the flow file. */
export const webhook = z.strictObject({
  kind: z.literal('webhook').describe('An unguessable URL that starts the published flow without a key.'),
  ...triggerFields,
  firstId: triggerId
    .optional()
    .describe('Its id before it was first renamed, under which it keeps its URL and secret. The designer sets it.'),
  signature: z
    .enum(signatureSchemes)
    .default('none')
    .describe('How the sender signs. `standard` is Standard Webhooks.'),
  wait: z.boolean().default(false).describe('Answers with the run’s output, instead of a 202.'),
  headers: z.array(headerName).max(50).default([]).describe('The headers that templates may read.'),
  deliveryHeader: headerName
    .optional()
    .describe(
      'The header that holds a delivery’s id, such as `x-shopify-webhook-id`. It replaces the scheme’s own way to tell a repeat.',
    ),
  onceForEachBody: z.boolean().optional().describe('Takes a body that has come before for a repeat, whatever its id.'),
  rate: z
    .int()
    .min(1)
    .max(limits.runsPerMinute)
    .default(DEFAULT_WEBHOOK_RATE)
    .describe('The most runs in any 60 seconds. The flow’s own `rate` holds too.'),
});
export type Webhook = z.output<typeof webhook>;
