import {
  type ApiParameter,
  asText,
  isContainer,
  isIdempotencyHeader,
  type Json,
  type ParameterClass,
} from '@bridle/flow';
import { guessSecret, isOpaque, looksRandom, namesOrdinaryValue, pathKeys, snakeCase } from '@bridle/flow/credentials';
import { guessCustomer, namesPeople, ofSeveral } from './customer-fields.ts';
import { singular, withoutEquals } from './name-forms.ts';

/** One part of a request. */
export interface RequestPart {
  in: ApiParameter['in'];
  /** In a body, its path, such as `customer.id`. */
  name: string;
  /** Left out when there is only a name: a placeholder, or a parameter of an OpenAPI document. */
  value?: Json | undefined;
  description?: string | undefined;
  /** The path segment before it. */
  after?: string | undefined;
  /** The keys around it, outermost first, where `name` does not hold them. */
  parents?: string[] | undefined;
  method?: string | undefined;
}

/** A class with its reason. The reason does not say "unsure": whoever shows it does. */
export interface Guess {
  class: ParameterClass;
  field?: string;
  reason: string;
  unsure: boolean;
}

export const sure = (as: ParameterClass, reason: string): Guess => ({ class: as, reason, unsure: false });
export const unsure = (as: ParameterClass, reason: string): Guess => ({ class: as, reason, unsure: true });
export const fileGuess = sure('ai', 'A file, which comes with each call');
export const maybeCustomer = (field: string, reason: string): Guess => ({
  class: 'customer',
  field,
  reason,
  unsure: true,
});

const clientHeader =
  /^(?:sec_.*|accept_(?:language|encoding|charset)|user_agent|referer|origin|priority|pragma|cache_control|connection|te|dnt|upgrade_insecure_requests|requested_with)$/;
const perCall = /^(?:client_|ms_client_)?(?:request|correlation|trace)_?id$|^(?:traceparent|nonce)$/;
const setting =
  /^(?:(?:api_)?version|v|format|output|alt|pretty|grant_type|response_type|client_id|scope|redirect_uri|model|stream|temperature|max_tokens|jsonrpc|method|operation_name|encoding|callback|utm_.*|(?:callback|webhook|return|notify)_ur[li])$/;
const choice =
  /^(?:expand|include|fields|select|embed|sort(?:_?(?:by|order))?|order(?:_?by)?|units|mode|type|role|force|action)$/;

/** Whether an API tells a repeated write by this part. */
export function isRepeatKey({ name, value }: Pick<RequestPart, 'name' | 'value'>): boolean {
  const key = pathKeys(name).at(-1) ?? '';
  return /idempoten|^(?:pay_?pal|repeatability)_request_?id$/.test(key) && !/^(?:true|false)$/.test(asText(value));
}

/** Whether a path segment reads as a value, such as an id or a date, and not as a word of the API's own. */
export function isPathValue(text: string): boolean {
  return (
    !/^(?:v\d[\w.]{0,10}|\d\.\d+|[a-z_.-]{1,30}\d{1,2}[a-z]{0,8}|2fa|[A-Za-z_.:$-]*)$/.test(text) || looksRandom(text)
  );
}

function pathSegment({ after = '' }: RequestPart, text: string): Guess | undefined {
  const before = snakeCase(after);
  const isCollection = singular(before) !== before;
  if (/^(?:tokens?|keys?|secrets?|api_?keys?|auth|.*hooks?)$/.test(before) && isOpaque(text)) {
    return unsure('secret', `Follows /${before}/ in the path, so it may be what gives access`);
  }
  // Notion and Cloudflare write their ids as UUIDs without the hyphens.
  const isHexId =
    /^[\da-f]{32}$/.test(text) && /^(?:databases|data_sources|pages|blocks|zones|dns_records)$/.test(before);
  if (isHexId) return unsure('ai', `Follows /${before}/, so it is probably an id and not a key`);
  const isRandom = text.length >= 20 && looksRandom(text) && !/^(?:commit|blob|tree|sha)/.test(before);
  if (isRandom || (/^v\d+$/.test(before) && isOpaque(text))) return unsure('secret', 'Long and random, as a key is');
  if (!isPathValue(text) && !(isCollection && /\d/.test(text) && !/^v\d/.test(text))) {
    const mayBeName = isCollection && namesPeople(before) && !/^(?:me|self|current|search|list|batch|new)$/.test(text);
    return mayBeName
      ? unsure('fixed', `Follows /${before}/, so it could name one customer`)
      : sure('fixed', 'A word of the API’s address');
  }
  if (namesPeople(before) && !text.includes('@')) {
    const reason = `Follows /${before}/ in the path and looks like an id`;
    return { class: 'customer', field: 'id', reason, unsure: /account|contact/.test(before) };
  }
  if (/^(?:api|rest|)$/.test(before) && /^(?:\d{1,2}|\d{4}-\d\d(?:-\d\d)?)$/.test(text)) {
    return sure('fixed', 'The version of the API');
  }
  return undefined;
}

function byRole(part: RequestPart, key: string, text: string | undefined): Guess {
  if (part.in === 'path') return sure('ai', 'Names the thing to look up, so it changes with each call');
  if (part.in === 'auth') return sure('fixed', 'The user that goes with the password');
  if (/^(?:header|cookie)$/.test(part.in) && isOpaque(text ?? '') && !namesOrdinaryValue(key)) {
    return unsure('secret', `A random value in a ${part.in} is often what gives access`);
  }
  if (part.in === 'cookie') return sure('fixed', 'A cookie that does not look like a session');
  if (part.in === 'header') return sure('fixed', 'A header that is the same on each call');
  if (setting.test(key)) return sure('fixed', 'A setting of the API, the same on each call');
  if (/^(?:from|sender|reply_to)$/.test(key) && !/^\d{4}-/.test(text ?? '')) {
    if (/@|^\+/.test(text ?? '')) return unsure('fixed', 'The sender is usually your own');
  }
  if (/^currency(?:_code)?$/.test(key)) return unsure('fixed', 'A currency code may differ by customer');
  if (/^(?:lang|language|locale|time_?zone)$/.test(key)) return unsure('fixed', 'It may differ by customer');
  if (/^(?:tenant|org|organi[sz]ation|workspace|store|shop|merchant)(?:_id)?$/.test(key)) {
    return unsure('fixed', 'Probably names your own account');
  }
  if (text === undefined) return sure('ai', 'An input that changes with each call');
  if (text === '' || text === '{}' || text === '[]') return unsure('fixed', 'Empty in the example');
  if (choice.test(key) || /^(?:true|false)$/.test(text)) {
    return unsure('fixed', 'Could be a constant or a choice for the model');
  }
  if (/(?:^|_)(?:amount|price|total|discount)$/.test(key) && part.method !== 'GET') {
    return unsure('ai', 'The model would choose an amount of money, so give it a range');
  }
  if (/^\s*select\b/i.test(text) && /\bfrom\b/i.test(text))
    return unsure('ai', 'The model would write the whole query, and could ask for anybody’s data');
  if (/(?:^|_)ur[li]$/.test(key)) return unsure('ai', 'The model would choose an address for the API to use');
  return sure(
    'ai',
    part.in === 'query' ? 'Says what to look for, so it changes with each call' : 'Data that changes with each call',
  );
}

/** Guesses who supplies a part of a request. */
export function classify(part: RequestPart): Guess {
  const { value } = part;
  if (part.in === 'host') return sure('fixed', 'The address of the API');
  const path = [...(part.parents ?? []), part.name].join('.');
  const keys = pathKeys(withoutEquals(path));
  const key = keys.at(-1) ?? '';
  const text = value === undefined ? undefined : asText(value);
  const isLeaf = !isContainer(value);

  if (part.in === 'header' && clientHeader.test(key)) return sure('fixed', 'Describes the client');
  if (part.in === 'header' && text !== undefined && text !== '*') {
    if (/^if_(?:none_match|modified_since)$/.test(key))
      return unsure('fixed', 'Asks whether anything has changed. While nothing has, the result is null');
    if (/^if_(?:match|unmodified_since)$/.test(key))
      return unsure('ai', 'Names the version to change, which is another on each call');
  }
  if (part.in === 'header' && /^(?:accept|content_type)$/.test(key)) return sure('fixed', 'Says which format is used');
  if (isIdempotencyHeader(part))
    return sure('fixed', 'Replaced by a new key on each call, while the tool is idempotent');
  if (isRepeatKey(part) || (perCall.test(key) && (part.in === 'header' || key === 'nonce'))) {
    return unsure('fixed', 'Meant to be new on each call: sent fixed, the API may take later calls for repeats');
  }
  // A pasted segment's name is our own guess, so only its value counts.
  const isSegment = part.in === 'path' && text !== undefined && part.after !== undefined;
  const secret = isLeaf ? guessSecret(isSegment ? 'id' : path, value) : undefined;
  if (secret) return { class: 'secret', ...secret };
  const segment = isSegment ? pathSegment(part, text) : undefined;
  if (segment) return segment;
  if (
    text === undefined &&
    /^(?:your|the|an?) (?:\w+ )?(?:api key|access token|secret key)\b/i.test(part.description ?? '')
  ) {
    return unsure('secret', 'Its description speaks of a credential');
  }
  if (part.in === 'path' && text === undefined && namesPeople(snakeCase(part.after ?? '')))
    keys.splice(0, keys.length, snakeCase(part.after ?? ''), 'id');
  const mayBeTheirs = isLeaf && part.in !== 'auth' && typeof value !== 'boolean';
  const asItem = /\[\d*\]$/.test(path) && namesPeople(key) ? ofSeveral(guessCustomer([key, 'id'], text)) : undefined;
  const customer = mayBeTheirs ? (guessCustomer(keys, text) ?? asItem) : undefined;
  return customer ? { class: 'customer', ...customer } : byRole(part, key, text);
}
