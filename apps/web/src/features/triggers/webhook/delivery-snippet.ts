import type { Json } from '@bridle/flow';
import type { SignatureScheme, Webhook } from '@bridle/flow/triggers/webhook';
import { quote } from '../../endpoint/snippets/curl.ts';

export const SECRET_VARIABLE = 'WEBHOOK_SECRET';

const hexDigest = `openssl dgst -sha256 -hmac "$${SECRET_VARIABLE}" -r | cut -c 1-64`;

/** How a shell signs `$body` as each sender does. */
const signing: Record<SignatureScheme, { steps: string[]; headers: string[] }> = {
  none: { steps: [], headers: [] },
  github: {
    steps: [`signature=$(printf %s "$body" | ${hexDigest})`],
    headers: ['X-Hub-Signature-256: sha256=$signature'],
  },
  stripe: {
    steps: ['now=$(date +%s)', `signature=$(printf %s "$now.$body" | ${hexDigest})`],
    headers: ['Stripe-Signature: t=$now,v1=$signature'],
  },
  standard: {
    steps: [
      'now=$(date +%s)',
      `key=$(printf %s "\${${SECRET_VARIABLE}#whsec_}" | base64 -d | od -An -v -tx1 | tr -d ' \\n')`,
      'signature=$(printf %s "try_$now.$now.$body" | openssl dgst -sha256 -mac HMAC -macopt "hexkey:$key" -binary | base64)',
    ],
    headers: ['webhook-id: try_$now', 'webhook-timestamp: $now', 'webhook-signature: v1,$signature'],
  },
};

/** A delivery as a curl command, signed if the webhook wants that. */
export function deliverySnippet(url: string, webhook: Webhook, input: Json): string {
  const { steps, headers } = signing[webhook.signature];
  const body = quote(JSON.stringify(input));
  const chosen = webhook.headers.filter((name) => !/^(?:content-|host$|user-agent$|webhook-)/.test(name));
  const curl = [
    `curl -sS --fail-with-body ${quote(url)}`,
    ...['Content-Type: application/json', ...headers, ...chosen.map((name) => `${name}: example`)].map(
      (header) => `-H "${header}"`,
    ),
    `-d ${steps.length > 0 ? '"$body"' : body}`,
  ].join(' \\\n  ');
  return steps.length > 0 ? [`body=${body}`, ...steps, curl].join('\n') : curl;
}
