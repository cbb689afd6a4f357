import {
  asText,
  holdsMarker,
  isJsonObject,
  type Json,
  type JsonObject,
  mapChildren,
  mapValues,
  marker,
  markerPattern,
  percentDecode,
} from '@bridle/flow';
import { namesCredential } from '@bridle/flow/credentials';
import type { ProtectedValue } from './masking/known-values.ts';

const credentialInJson = /("(?:authorization|proxy-authorization|cookie)"\s*:\s*)"(?:[^"\\]|\\.)*"/gi;
const passwordInUrl = /^(\s*https?:\/\/)(?!\[redacted:)([^/?#]+)@/i;
export const scheme = /^(?:Basic|Bearer|Digest|Token) +/i;
const wholeMarker = new RegExp(`^${markerPattern.source}$`);

function headersOf(value: Json): [string, string][] {
  if (!isJsonObject(value) || !isJsonObject(value.headers)) return [];
  return Object.entries(value.headers)
    .filter(([name, header]) => namesCredential(name, 'standard') && header !== null)
    .map(([name, header]) => [name, asText(header)]);
}

function userInfoOf(value: Json): string | undefined {
  return isJsonObject(value) && typeof value.url === 'string' ? passwordInUrl.exec(value.url)?.[2] : undefined;
}

/** The credentials that a call's masked arguments still hold, because they did not come from the vault. */
export function credentialsIn(values: Json): ProtectedValue[] {
  const userInfo = userInfoOf(values);
  const credentials = headersOf(values).map(([, header]) => header.replace(scheme, ''));
  return [...credentials, ...(userInfo ? [percentDecode(userInfo)] : [])]
    .filter((value) => !holdsMarker(value))
    .map((value) => ({ reference: 'header', value }));
}

/** A call's arguments or result with the credentials in its `headers` and `url` masked, whoever supplied them. */
export function maskCredentials<Value extends Json>(value: Value): Value {
  const credentials = new Map(headersOf(value));
  const hasUserInfo = userInfoOf(value) !== undefined;
  if (credentials.size === 0 && !hasUserInfo) return value;
  const masked = { ...(value as JsonObject) };
  if (hasUserInfo) masked.url = asText(masked.url).replace(passwordInUrl, `$1${marker('header')}@`);
  if (isJsonObject(masked.headers)) {
    masked.headers = mapValues(masked.headers, (header, name) => {
      const credential = credentials.get(name);
      if (credential === undefined || wholeMarker.test(credential.replace(scheme, ''))) return header;
      return `${scheme.exec(credential)?.[0] ?? ''}${marker('header')}`;
    });
  }
  return masked as Json as Value;
}

function maskWithin(value: Json): Json {
  const inner = mapChildren(value, maskWithin);
  if (!isJsonObject(inner)) return inner;
  const masked = inner.headers || inner.url ? maskCredentials(inner) : inner;
  // A model's own call, whose arguments are the text that it wrote.
  if (masked.type !== 'call' || typeof masked.arguments !== 'string') return masked;
  const text = masked.arguments.replace(credentialInJson, `$1"${marker('header')}"`);
  return text === masked.arguments ? masked : { ...masked, arguments: text };
}

/**
 * Part of a run as its history shows it. A credential that a caller or a model supplied must stay in the journal, for
 * the run to be resumed, so it is masked on the way out.
 */
export function maskHistory<Value>(value: Value): Value {
  return maskWithin(value as Json) as Value;
}
