import { asText, type Json } from '../json/json.ts';
import { credentialField } from './credential-names.ts';
import { pathKeys } from './name-words.ts';
import { credentialShapes, looksLikePassword, looksRandom } from './secret-values.ts';

/** Names that a credential often has, and other things too. The value decides. */
const doubtfulName =
  /(?:^|_)(?:key|auth|oauth|sig|sign|pass|pin|session|sess|sid|ssid|app_?id|pat|licen[cs]e|clearance|remember|secret|password|token)(?:_|$)|(?:key|auth|session)$|^code$/;
/** Tokens and keys that open nothing. */
const harmlessName =
  /(?:page|paging|pagination|next|prev|previous|continuation|cursor|sync|idempotency|dedup|sort|partition|cache|object|issue|project|public|publishable|start|foreign|primary|row|group|postman)_?(?:token|key)$|_(?:type|name|url|uri|method|length|count|mode|version|ttl|expiry|at|in)$/;
/** What is random without being a credential. */
const randomName =
  /(?:^|_)(?:ids?|uuid|guid|sid|cursor|offset|page_info|after|before|sha\d*|md5|commit|checksum|digest|etag|match|nonce|traceparent|trace|baggage|revision|tracking|number|sku|slug|ga|gid|fbp|gclid|fbclid|image)$/;

export interface SecretGuess {
  reason: string;
  unsure: boolean;
}

function isTokenLike(text: string): boolean {
  // PROJ-1234 is the key of an issue.
  if (/^[A-Z]{2,10}-\d{1,7}$/.test(text)) return false;
  return (
    /^\S{8,}$/.test(text) &&
    ((/\d/.test(text) && /[a-z]/i.test(text)) || /[a-z][A-Z].*[a-z][A-Z]|^[a-z]{20,}$|^[\w+/-]+==?$/.test(text))
  );
}

function byName(keys: string[], text: string | undefined): SecretGuess | undefined {
  const key = keys.at(-1) ?? '';
  if (credentialField.test(key)) return { reason: 'Its name says that it is a credential', unsure: false };
  const isDoubtful = doubtfulName.test(key) && !/_(?:id|sid)$/.test(key.replace('app_id', 'appid'));
  const parent = keys.at(-2) ?? '';
  if (text === undefined) {
    const isLikely = /^(?:key|auth|sig|pass|pin|session|appid|pat)$/.test(key);
    return isLikely ? { reason: 'A name that credentials often have', unsure: true } : undefined;
  }
  if (/^(?:pass|pin|pin_code|sig)$/.test(key) || (key === 'value' && credentialField.test(parent))) {
    return { reason: 'A name that credentials often have', unsure: true };
  }
  const fits = key === 'code' ? text.length >= 16 && isTokenLike(text) : isTokenLike(text);
  if (fits && (isDoubtful || credentialField.test(parent) || parent === 'auth')) {
    return { reason: 'Its name and its value could be those of a key', unsure: true };
  }
  return undefined;
}

/** Whether a part of a request is a credential, by its name or its value. With no value, by its name alone. */
export function guessSecret(name: string, value: Json | undefined): SecretGuess | undefined {
  if (value === '' || value === null || typeof value === 'boolean') return undefined;
  const text = value === undefined ? undefined : asText(value);
  const shape = credentialShapes.find(([pattern]) => text !== undefined && text.search(pattern) >= 0);
  const keys = pathKeys(name);
  const key = keys.at(-1) ?? '';
  if (harmlessName.test(key) && /token$|key$/.test(key)) return shape && { reason: shape[1], unsure: true };
  if (shape) return { reason: shape[1], unsure: false };
  if (text !== undefined && /^(?:true|false|null|none|include|same-origin)$/i.test(text)) return undefined;
  const named = harmlessName.test(key) ? undefined : byName(keys, text);
  if (named || text === undefined) return named;
  if (/^(?:Bearer|Basic) (?=\S*[\dA-Z=])[\w.~+/=-]{12,}$/.test(text)) return { reason: 'A token', unsure: false };
  // Odoo's calls begin with the database, the user and the password.
  if (/(?:^|\.)params\.args\[2\]$/.test(name) && typeof value === 'string')
    return { reason: 'Stands where an RPC call has its password', unsure: true };
  if (looksLikePassword(text) && !namesOrdinaryValue(key)) return { reason: 'Made as passwords are', unsure: true };
  return looksRandom(text) && !(randomName.test(key) && namesOrdinaryValue(key))
    ? { reason: 'Long and random, as a key is', unsure: true }
    : undefined;
}

/** Whether a name says that its random value is an id, a cursor or a digest. */
export function namesOrdinaryValue(key: string): boolean {
  return (randomName.test(key) || harmlessName.test(key)) && !/(?:^|_)(?:auth|access)_/.test(key);
}

/** Why a value looks like a credential, or undefined if it does not. The reason never quotes the value. */
export function looksSecret(name: string, value: Json | undefined): string | undefined {
  return guessSecret(name, value)?.reason;
}
