import type { Part } from '@bridle/flow';
import type { PastedRequest } from '../curl/pasted-request.ts';
import { type Guess, sure } from './classify.ts';
import { bareParts } from './field-parts.ts';
import { type Findings, spelling } from './findings.ts';
import { nestedParts } from './json-parts.ts';
import { Span } from './span.ts';
import { valueParts } from './text-parts.ts';

function cookieParts(header: Span, findings: Findings): Part[] {
  const join = /;(?! )/.test(header.text) ? ';' : '; ';
  const items = header.split(join).map((cookie) => {
    const equals = cookie.text.indexOf('=');
    if (equals < 0) return bareParts(cookie.decode('cookie'), 'cookie', findings);
    const raw = cookie.slice(equals + 1);
    const decoded = raw.decode('url');
    // Not every server decodes cookies, so one is decoded only if it would be written back the same.
    const isEncoded = raw.text.includes('%') && spelling(decoded.as, decoded.text) === raw.text;
    const spot = { in: 'cookie', name: cookie.text.slice(0, equals).trim() } as const;
    const value = isEncoded ? nestedParts(decoded, spot, findings) : valueParts(raw.decode('cookie'), spot, findings);
    return [...bareParts(cookie.slice(0, equals).decode('cookie'), 'cookie', findings), '=', ...value];
  });
  return [{ join, items }];
}

/** A header's value. The scheme before a credential stays as text. */
export function headerParts(name: string, value: string, findings: Findings): Part[] {
  const span = new Span(value);
  if (/^cookie$/i.test(name)) return cookieParts(span, findings);
  const isAuthorization = /authorization$/i.test(name);
  const scheme =
    (isAuthorization ? /^(?:[A-Za-z][A-Za-z-]{1,19}|AWS4-[\w-]+) +(?=\S)/ : /^(?:Bearer|Basic) +(?=\S)/i).exec(
      value,
    )?.[0] ?? '';
  if (value === '' || !(scheme || isAuthorization)) return nestedParts(span, { in: 'header', name }, findings);
  const guess = sure('secret', /^bearer/i.test(scheme) ? 'A bearer token' : 'The credential that signs the request in');
  const parts = valueParts(span.slice(scheme.length), { in: 'header', name, guess }, findings);
  return scheme ? [scheme, ...parts] : parts;
}

/** The `Authorization` header for a user and a password. */
export function basicParts({ user, password }: NonNullable<PastedRequest['basic']>, findings: Findings): Part[] {
  const isFiller = user !== '' && /^(?:x?|x-oauth-basic|api_token)$/i.test(password);
  const userGuess = isFiller ? sure('secret', 'A key given as the user, with no real password') : undefined;
  const passwordGuess: Guess =
    isFiller || password === ''
      ? sure('fixed', 'Stands in for a password, as the key is the user')
      : sure('secret', 'The password of Basic authentication');
  const name = valueParts(new Span(user, ['user']), { in: 'auth', name: 'user', guess: userGuess }, findings);
  const spot = {
    in: 'auth',
    name: passwordGuess.class === 'secret' ? 'password' : 'filler',
    guess: passwordGuess,
  } as const;
  return [
    'Basic ',
    { base64: [...name, ':', ...(password === '' ? [] : valueParts(new Span(password), spot, findings))] },
  ];
}
