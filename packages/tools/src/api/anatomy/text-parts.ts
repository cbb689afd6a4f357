import type { Json, Part } from '@bridle/flow';
import { classify, type Guess } from './classify.ts';
import { namesCount } from './example-schema.ts';
import { type Findings, isDistinctive, type Spot, spelling } from './findings.ts';
import { guessSecret } from './looks-secret.ts';
import { snakeCase } from './name-words.ts';
import { placeholderName } from './placeholders.ts';
import { type FoundSecret, secretsInText } from './secrets-in-text.ts';
import type { Span } from './span.ts';

type Cut = FoundSecret | { start: number; end: number };

const repeated = { reason: 'The same value as a secret elsewhere in the request', unsure: false };

function repeats(text: string, { circumstances }: Findings): FoundSecret[] {
  const found: FoundSecret[] = [];
  for (const secret of circumstances.known.filter(isDistinctive)) {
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
  const holes = findings.circumstances.placeholders.find(text, spot.in, spot.name);
  let masked = '';
  for (const { start, end } of holes) masked += text.slice(masked.length, start) + '<'.repeat(end - start);
  masked += text.slice(masked.length);
  const secrets = [...secretsInText(masked), ...repeats(masked, findings)].filter(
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
  const { method } = findings.circumstances;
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
  const cuts = [...span.text.matchAll(/[^\s,;:./\\]+/g)].map(({ 0: piece, index }) => ({
    start: index,
    end: index + piece.length,
  }));
  return around(span, cuts, (piece) => [findings.value(piece, spot, guess, piece.text)]);
}

/** Parts for some stretches of a span, and for the text between them, which by default stays as pasted. */
export function around<Stretch extends { start: number; end: number }>(
  span: Span,
  stretches: Stretch[],
  inside: (span: Span, stretch: Stretch) => Part[],
  between = (rest: Span): Part[] => [rest.pasted],
): Part[] {
  const parts = stretches.flatMap((stretch, index) => [
    ...between(span.slice(stretches[index - 1]?.end ?? 0, stretch.start)),
    ...inside(span.slice(stretch.start, stretch.end), stretch),
  ]);
  return [...parts, ...between(span.slice(stretches.at(-1)?.end ?? 0))].filter((part) => part !== '');
}

/** Text that is sent as it was pasted, but for the secrets and placeholders in it. */
export function textParts(span: Span, spot: Spot, findings: Findings, between?: (rest: Span) => Part[]): Part[] {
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
export function guessFor(value: Json, spot: Spot, { circumstances }: Findings): Guess {
  const guess = spot.guess ?? classify({ ...spot, value, method: circumstances.method });
  if (guess.class === 'secret' || typeof value === 'boolean') return guess;
  const labelled = spot.label === undefined ? undefined : guessSecret(spot.label, value);
  if (labelled) return { class: 'secret', ...labelled };
  const text = String(value);
  const isRepeat = typeof value === 'string' ? text.length >= 4 : isDistinctive(text);
  return isRepeat && circumstances.known.includes(text) ? { class: 'secret', ...repeated } : guess;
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
        ? secretParts(piece, spot, { class: 'secret', reason: 'Part of a credential', unsure: true }, findings)
        : [piece.pasted];
    return textParts(span, spot, findings, rest);
  }
  const isOneWord = !/[\s?&]|:\/\//.test(text) && spot.in !== 'path';
  if (guess.class === 'secret' && (cuts.length === 0 || isOneWord || holdsSecret(spot))) {
    return secretParts(span, spot, guess, findings);
  }
  if (cuts.length > 0) return textParts(span, spot, findings);
  const isCount = namesCount(spot.name) && /^(?:0|[1-9]\d{0,8})$/.test(text);
  return [findings.value(span, spot, guess, isCount ? Number(text) : text)];
}
