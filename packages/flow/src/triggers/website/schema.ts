import { z } from 'zod';
import { limits } from '../../limits.ts';
import { triggerFields } from '../trigger-fields.ts';

export const DEFAULT_WEBSITE_RATE = 60;

/** An origin as a browser sends it, unless the text is more or less than one. */
function originIn(text: string): string | undefined {
  const url = URL.parse(text.includes('://') ? text : `https://${text.trim()}`);
  const isOne = url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !/\*|%2a/i.test(url.host);
  return isOne ? url.origin : undefined;
}

export const pageOrigin = z
  .string()
  .max(300)
  .refine(originIn, 'Must be a scheme and one host, with no path or wildcard, such as https://www.example.com')
  .overwrite((text) => originIn(text) ?? text);

export const website = z.strictObject({
  kind: z
    .literal('website')
    .describe('Lets a site’s server mint tokens, with which its visitors’ browsers talk to the published flow.'),
  ...triggerFields,
  origins: z
    .array(pageOrigin)
    .max(limits.siteOrigins)
    .default([])
    .describe('Those whose pages may call the flow. Scheme, host and port must match, and there are no wildcards.'),
  // Of all visitors together, since anyone can become a new visitor.
  rate: z
    .int()
    .min(1)
    .max(limits.runsPerMinute)
    .default(DEFAULT_WEBSITE_RATE)
    .describe('The most runs in any 60 seconds, of all visitors together, on each server. Beyond it they get a 503.'),
});
export type WebsiteTrigger = z.output<typeof website>;
