import type { SignatureScheme } from '@bridle/flow';

export const signatureNames: Record<SignatureScheme, string> = {
  none: 'None',
  github: 'GitHub',
  stripe: 'Stripe',
  standard: 'Standard Webhooks',
};
