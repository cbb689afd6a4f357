import { unescape as unescaped } from 'node:querystring';
import type { Json, Part } from '@bridle/flow';
import { type FoundSecret, guessSecret, pathKeys, snakeCase } from '@bridle/flow/credentials';
import { type Stretch, stretchesOf } from '../stretch.ts';
import { classify, type Guess, maybeCustomer, unsure } from './classify.ts';
import { guessCustomer } from './customer-fields.ts';
import type { FoundCustomer } from './customer-values.ts';
import type { Written } from './decoded-text.ts';
import { namesCount } from './example-schema.ts';
import { isAuthorsOwn, isLogin } from './exposed-customers.ts';
import { type Findings, isDistinctive, type Spot, spelling } from './findings.ts';
import { placeholderName } from './placeholders.ts';
import { secretsInText } from './secrets-in-text.ts';
import type { Span } from './span.ts';

type Cut = FoundSecret | Stretch;

const searchName = /(?:^|_)(?:f?q|query|search|filters?|where|criteria|conditions?|formula|statement|[a-z]{1,3}ql)$/;
const repeated = { reason: 'The same value as a secret elsewhere in the request', unsure: false };

function repeats(text: string, { context }: Findings): FoundSecret[] {
  const found: FoundSecret[] = [];
  for (const secret of context.known.filter(isDistinctive)) {
    for (const spelled of new Set([secret, encodeURIComponent(secret.toWellFormed())])) {
      for (let start = text.indexOf(spelled); start >= 0; start = text.indexOf(spelled, start + spelled.length)) {
        found.push({ start, end: start + spelled.length, ...repeated });
      }
    }
  }
  return found;
}

/** The placeholders and secrets in a text, in order and apart. */
export function cutsIn(text: string, spot: Spot, findings: Findings): Cut[] {
  const holes = findings.context.placeholders.find(text, spot.in, spot.name);
  let masked = '';
  for (const { start, end } of holes) masked += text.slice(masked.length, start) + '<'.repeat(end - start);
  masked += text.slice(masked.length);
  const guessed = secretsInText(masked).filter(
    ({ start, end, name = spot.name }) =>
      !guessEncoded(unescaped(masked.slice(start, end)), { ...spot, name }, findings),
  );
  const secrets = [...guessed, ...repeats(masked, findings)].filter(
    ({ start, end }) => holes.length === 0 || !masked.slice(start, end).includes('<<'),
  );
  const cuts: Cut[] = [];
  for (const cut of [...holes, ...secrets].sort((one, other) => one.start - other.start)) {
    const last = cuts.at(-1);
    if (last && cut.start < last.end) last.end = Math.max(last.end, cut.end);
    else cuts.push(cut);
  }
  return cuts;
}

/** A slot for a placeholder, classified by its own name and by that of its spot. */
export function placeholderPart(span: Span, spot: Spot, findings: Findings): Part {
  const own = placeholderName(span.text);
  const { method } = findings.context;
  const guesses = [spot.guess ?? classify({ ...spot, method }), classify({ ...spot, name: own, method })];
  const guess = guesses.find((each) => each.class === 'secret') ?? guesses.find((each) => each.class === 'customer');
  const isNamed = spot.in === 'path' && /[a-z]/i.test(own) && !(own === 'id' && spot.name.endsWith('_id'));
  const name = isNamed ? (/^[a-z]\w*$/.test(own) ? own : snakeCase(own)) : spot.name;
  const unquoted = span.as[0] === 'json' ? ['string', 'number', 'boolean'] : 'string';
  const type = namesCount(name) ? 'integer' : unquoted;
  return findings.placeholder(span, { ...spot, name }, guess ?? (guesses[0] as Guess), { type });
}

function secretParts(span: Span, spot: Spot, guess: Guess, findings: Findings): Part[] {
  if (spelling(span.as, span.text) !== undefined) return [findings.value(span, spot, guess, span.text)];
  // Its slot refuses it whole, as a cookie's does a comma, so what is refused stays as text between secrets.
  const cuts = stretchesOf(span.text, /[^\s,;:./\\]+/g);
  return around(span, cuts, (piece) => [findings.value(piece, spot, guess, piece.text)]);
}

/** Parts for some stretches of a span, and for the text between them, which by default stays as pasted. */
export function around<Found extends Stretch>(
  span: Span,
  stretches: Found[],
  inside: (span: Span, stretch: Found) => Part[],
  between = (rest: Span): Part[] => [rest.pasted],
): Part[] {
  const parts = stretches.flatMap((stretch, index) => [
    ...between(span.slice(stretches[index - 1]?.end ?? 0, stretch.start)),
    ...inside(span.slice(stretch.start, stretch.end), stretch),
  ]);
  return [...parts, ...between(span.slice(stretches.at(-1)?.end ?? 0))].filter((part) => part !== '');
}

function customersAt(text: string, spot: Spot, findings: Findings): (FoundCustomer & Written)[] {
  return isAuthorsOwn(spot) ? [] : findings.customersIn(text);
}

/** Base64 cannot be taken apart, so all of it is a field of its own. */
function inBase64(field: string): Guess {
  const reason = `Holds a customer’s ${field} in base64, so each customer needs a value of their own`;
  return maybeCustomer(`${field.slice(0, 50)}_base64`, reason);
}

/** The guess for a value that is nothing but base64 of a customer's data, which only looks like a key. */
function guessEncoded(text: string, spot: Spot, findings: Findings): Guess | undefined {
  if (!/^[\w+/-]{8,}=*$/.test(text) || holdsSecret(spot)) return undefined;
  const found = customersAt(text, spot, findings).find(({ isInBase64 }) => isInBase64);
  const decoded = Buffer.from(text, 'base64').toString();
  const mayBeSigned = /\ufffd|[\w+-]{20}/.test(decoded) || isLogin(text) || secretsInText(decoded).length > 0;
  return found && !mayBeSigned ? inBase64(found.field) : undefined;
}

/** Text that is sent as it was pasted, but for a customer's values, with which every run would ask for that customer. */
export function customerParts(span: Span, spot: Spot, findings: Findings): Part[] {
  return around(span, customersAt(span.text, spot, findings), (written, { field, as, isInBase64 }) => {
    const piece = as.reduceRight((outer, encoding) => outer.decode(encoding), written);
    const own: Spot = { in: spot.in, name: `${spot.name}.${field}` };
    if (isInBase64) return [findings.value(piece, own, inBase64(field), piece.text)];
    const guess = maybeCustomer(field, 'Stands in a longer text, and seems to name a customer');
    // The text's language is not known, so nothing can be escaped in it, unless the pasted value shows how.
    const isEscaped = as[0] === 'url' && spelling(['term'], piece.text) === undefined;
    return [findings.value(isEscaped ? piece : piece.decode('term'), own, guess, piece.text)];
  });
}

/** Text that is sent as it was pasted, but for the secrets, placeholders and customer's values in it. */
export function textParts(
  span: Span,
  spot: Spot,
  findings: Findings,
  between = (rest: Span): Part[] => customerParts(rest, spot, findings),
): Part[] {
  const cut = (piece: Span, found: Cut): Part[] => {
    const isWhole = piece.text === span.text;
    if (!('reason' in found)) {
      const isOwn = isWhole || spot.in === 'path' || spot.guess?.class === 'secret';
      return [placeholderPart(piece, isOwn ? spot : { in: spot.in, name: placeholderName(piece.text) }, findings)];
    }
    const name = found.name && found.name !== spot.name ? `${spot.name}.${found.name}` : spot.name;
    return secretParts(
      piece,
      { ...spot, name },
      { class: 'secret', reason: found.reason, unsure: found.unsure },
      findings,
    );
  };
  return around(span, cutsIn(span.text, spot, findings), cut, between);
}

/** The class of a whole value, given what else is known about the request. */
export function guessFor(value: Json, spot: Spot, findings: Findings): Guess {
  const { context } = findings;
  const guess = spot.guess ?? classify({ ...spot, value, method: context.method });
  const encoded = typeof value === 'string' && guess.class !== 'customer' && guessEncoded(value, spot, findings);
  if (encoded) return encoded;
  if (guess.class === 'secret' || typeof value === 'boolean') return guess;
  const labelled = spot.label === undefined ? undefined : guessSecret(spot.label, value);
  if (labelled) return { class: 'secret', ...labelled };
  const text = String(value);
  const isRepeat = typeof value === 'string' ? text.length >= 4 : isDistinctive(text);
  if (isRepeat && context.known.includes(text)) return { class: 'secret', ...repeated };
  if (guess.class === 'customer' || typeof value === 'object' || spot.in === 'auth') return guess;
  const theirs = spot.label === undefined ? undefined : guessCustomer(pathKeys(spot.label), text);
  if (theirs) return { class: 'customer', ...theirs };
  const [inside] = customersAt(text, spot, findings);
  if (!inside) return guess;
  return inside.end - inside.start === text.length && inside.as.length === 0 && !inside.isInBase64
    ? maybeCustomer(inside.field, 'The same value as the customer’s elsewhere in the request')
    : unsure(guess.class, 'Seems to name a customer, so it may decide whose data this is');
}

/** One parameter for a text that cannot be taken apart, whatever is inside it. */
export function wholePart(whole: Span, spot: Spot, findings: Findings): Part {
  const cuts = cutsIn(whole.text, spot, findings);
  const secret = cuts.find((cut) => 'reason' in cut);
  if (!secret && cuts.length > 0) return placeholderPart(whole, spot, findings);
  const guess: Guess = secret ? unsure('secret', secret.reason) : guessFor(whole.text, spot, findings);
  return findings.value(whole, spot, guess, whole.text);
}

/** Whether its place or its name makes a secret of whatever stands in a spot. */
export function holdsSecret(spot: Spot): boolean {
  return spot.guess?.class === 'secret' || (spot.in !== 'path' && guessSecret(spot.name, undefined)?.unsure === false);
}

/** One text value: a single parameter, unless it has secrets or placeholders inside it. */
export function valueParts(span: Span, spot: Spot, findings: Findings): Part[] {
  const { text } = span;
  const guess = guessFor(text, spot, findings);
  const cuts = cutsIn(text, spot, findings);
  if (cuts.some((cut) => !('reason' in cut))) {
    // What stands beside a placeholder in a secret's spot may be the rest of the secret.
    const rest = (piece: Span): Part[] =>
      holdsSecret(spot) && isDistinctive(piece.text) && /\d/.test(piece.text)
        ? secretParts(piece, spot, unsure('secret', 'Part of a credential'), findings)
        : customerParts(piece, spot, findings);
    return textParts(span, spot, findings, rest);
  }
  const isOneWord = !/[\s?&]|:\/\//.test(text) && spot.in !== 'path';
  const isAllOfIt = cuts.every(({ start, end }) => end - start === text.length);
  if (guess.class === 'secret' && (isAllOfIt || isOneWord || holdsSecret(spot))) {
    return secretParts(span, spot, guess, findings);
  }
  if (cuts.length > 0) return textParts(span, spot, findings);
  // A model that wrote the whole of a search could ask for anybody.
  const isSearch = spot.in === 'path' || pathKeys(spot.name).some((key) => searchName.test(key));
  const staysOrSelects = guess.class === 'fixed' || (guess.class === 'ai' && isSearch);
  if (staysOrSelects && customersAt(text, spot, findings).length > 0) return customerParts(span, spot, findings);
  const isCount = namesCount(spot.name) && /^(?:0|[1-9]\d{0,8})$/.test(text);
  return [findings.value(span, spot, guess, isCount ? Number(text) : text)];
}
