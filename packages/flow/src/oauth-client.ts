import { z } from 'zod';

export const credentialText = z.string().trim().min(1).max(65_536);

/** With `refreshToken` the grant is that; without, client credentials. */
export const oauthClient = z.strictObject({
  tokenUrl: z.string().max(2000),
  clientId: credentialText,
  clientSecret: credentialText.optional(),
  refreshToken: credentialText.optional(),
  scope: z.string().max(2000).optional(),
  audience: z.string().max(2000).optional(),
  sendAs: z.enum(['basic', 'body']).default('basic').describe('How the token URL wants the client’s id and secret.'),
});
export type OAuthClient = z.output<typeof oauthClient>;
