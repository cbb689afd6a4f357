import { asText, isFile, type Json } from '@bridle/flow';
import type { SignatureScheme, Webhook } from '@bridle/flow/triggers/webhook';
import { withoutFiles } from '../../../file-schemas.ts';
import { formArguments, quote } from '../../endpoint/snippets/curl.ts';
import { type FormPart, formParts } from '../../endpoint/snippets/files.ts';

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

/** A signature is of the whole body, so a signed form is written out, with a line of text in each file. */
function formText(parts: FormPart[]): string {
  const lines = parts.flatMap(({ name, value }) => [
    '--part',
    `Content-Disposition: form-data; name="${name}"${isFile(value) ? '; filename="example.txt"' : ''}`,
    '',
    isFile(value) ? 'example' : asText(value),
  ]);
  return `$(printf '%s\\r\\n' ${lines.map(quote).join(' ')})$(printf '\\n--part--')`;
}

/** A delivery as a curl command, signed if the webhook wants that. */
export function deliverySnippet(url: string, webhook: Webhook, input: Json): string {
  const { steps, headers } = signing[webhook.signature];
  const form = formParts(input);
  const isSigned = steps.length > 0;
  const body = form ? formText(form) : quote(JSON.stringify(withoutFiles(input) ?? {}));
  const formType = isSigned ? ['Content-Type: multipart/form-data; boundary=part'] : [];
  const chosen = webhook.headers.filter((name) => !/^(?:content-|host$|user-agent$|webhook-)/.test(name));
  const curl = [
    `curl -sS --fail-with-body ${quote(url)}`,
    ...[
      ...(form ? formType : ['Content-Type: application/json']),
      ...headers,
      ...chosen.map((name) => `${name}: example`),
    ].map((header) => `-H "${header}"`),
    ...(form && !isSigned ? formArguments(form) : [`-d ${isSigned ? '"$body"' : body}`]),
  ].join(' \\\n  ');
  return isSigned ? [`body=${body}`, ...steps, curl].join('\n') : curl;
}
