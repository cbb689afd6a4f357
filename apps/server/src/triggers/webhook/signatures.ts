import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { BridleError, limits } from '@bridle/flow';
import type { SignatureScheme } from '@bridle/flow/triggers/webhook';

export type SignedScheme = Exclude<SignatureScheme, 'none'>;

/** What a delivery's headers say of it. */
interface Claim {
  /** Signed with the body, in front of it. */
  prefix: string;
  timestamp?: string;
  /** Several, while the sender changes its secret. One must fit. */
  signatures: string[];
}

interface Scheme {
  /** The headers that it needs, in words. */
  needs: string;
  encoding: 'hex' | 'base64';
  claimOf(headers: IncomingHttpHeaders): Claim;
}

function following(label: string, parts: string[]): string[] {
  return parts.flatMap((part) => (part.startsWith(label) ? part.slice(label.length) : []));
}

/** Svix, which many services send through, has the same headers under its own name. */
export function standardHeader(headers: IncomingHttpHeaders, name: 'id' | 'timestamp' | 'signature'): string {
  return String(headers[`webhook-${name}`] ?? headers[`svix-${name}`] ?? '');
}

const schemes: Record<SignedScheme, Scheme> = {
  github: {
    needs: 'X-Hub-Signature-256',
    encoding: 'hex',
    claimOf: (headers) => ({ prefix: '', signatures: following('sha256=', [String(headers['x-hub-signature-256'])]) }),
  },
  stripe: {
    needs: 'Stripe-Signature, with t and v1',
    encoding: 'hex',
    claimOf(headers) {
      const parts = String(headers['stripe-signature']).split(/, ?/);
      const [timestamp = ''] = following('t=', parts);
      return { prefix: `${timestamp}.`, timestamp, signatures: following('v1=', parts) };
    },
  },
  standard: {
    needs: 'webhook-id, webhook-timestamp and a webhook-signature of version v1',
    encoding: 'base64',
    claimOf(headers) {
      const [id, timestamp] = [standardHeader(headers, 'id'), standardHeader(headers, 'timestamp')];
      const signatures = id ? following('v1,', standardHeader(headers, 'signature').split(' ')) : [];
      return { prefix: `${id}.${timestamp}.`, timestamp, signatures };
    },
  },
};

/** The HMAC's key, unless the secret is not one of this scheme. Stripe signs with `whsec_` and all; Standard Webhooks does not. */
export function signingKey(scheme: SignedScheme, secret: string): Buffer | undefined {
  if (scheme !== 'standard') return Buffer.from(secret);
  const encoded = /^(?:whsec_)?([A-Za-z\d+/]{8,}={0,2})$/.exec(secret)?.[1];
  return encoded === undefined ? undefined : Buffer.from(encoded, 'base64');
}

function refuse(detail: string): never {
  throw new BridleError('invalid_signature', detail);
}

/**
 * Refuses what the headers alone give away, before the body is read. What it returns refuses a body that was not
 * signed in any of its forms: some senders sign before they compress, and some after.
 */
export function signatureCheck(
  name: SignedScheme,
  secret: string | undefined,
  headers: IncomingHttpHeaders,
): (forms: Buffer[]) => void {
  const { needs, encoding, claimOf } = schemes[name];
  const key = secret && signingKey(name, secret);
  if (!key) refuse('This webhook has no signing secret for its scheme. Its owner sets one in the Endpoint tab.');
  const { prefix, timestamp, signatures } = claimOf(headers);
  if (signatures.length === 0 || !/^\d+$/.test(timestamp ?? '0')) refuse(`A delivery must be signed: send ${needs}.`);
  const tolerance = limits.webhookToleranceSeconds;
  if (timestamp && Math.abs(Math.floor(Date.now() / 1000) - Number(timestamp)) > tolerance)
    refuse(`The signature’s timestamp is more than ${tolerance} seconds from this server’s clock.`);

  const isSigned = (body: Buffer): boolean => {
    // Node reads a header's bytes as Latin-1.
    const expected = Buffer.from(createHmac('sha256', key).update(prefix, 'latin1').update(body).digest(encoding));
    const fits = (given: Buffer): boolean => given.length === expected.length && timingSafeEqual(given, expected);
    return signatures.some((signature) => fits(Buffer.from(signature)));
  };
  return (forms) => {
    if (!forms.some(isSigned))
      refuse('The signature does not fit. Check the signing secret, and that nothing changes the body on its way.');
  };
}
