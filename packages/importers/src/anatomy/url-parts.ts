import { originPlaceholder, type Part, splitAddress } from '@bridle/flow';
import { snakeCase } from '@bridle/flow/credentials';
import { classify, isPathValue, unsure } from './classify.ts';
import { pairGroup } from './field-parts.ts';
import type { Findings, Spot } from './findings.ts';
import { singular } from './name-forms.ts';
import { Span } from './span.ts';
import { around, guessFor, valueParts } from './text-parts.ts';

/** The paths of incoming webhooks, whose last segment is all that it takes to post. */
const webhook = /hook|\/trigger\/.*\/key\/|\/services\/T\w+\/B\w+\//i;

function originPart(text: string, findings: Findings): Part {
  const span = new Span(text, ['origin']);
  const spot: Spot = { in: 'host', name: 'origin' };
  const variable = splitAddress(text)?.variable;
  if (variable)
    return { ...findings.value(span, spot, classify(spot), originPlaceholder(variable)), spelled: undefined };
  return findings.context.placeholders.find(text, 'host').length > 0 || !text.includes('://')
    ? findings.placeholder(span, spot, classify(spot), { type: 'string' })
    : findings.value(span, spot, classify(spot), text);
}

function segmentSpot(text: string, after: string, position: number, findings: Findings): Spot {
  const spot: Spot = { in: 'path', name: `segment_${position}`, after };
  const isOpen = findings.context.placeholders.find(text, 'path').length > 0;
  const guess = guessFor(text, spot, findings);
  if (!isOpen && guess.class === 'fixed') return spot;
  // A random value after /tracks/ may turn out to be an id, so it keeps the name that it would then need.
  const mayBeId = guess.unsure && singular(after) !== after && !/hook|token|key|secret/i.test(after);
  if (!isOpen && guess.class === 'secret' && !mayBeId) return { ...spot, name: 'path_token' };
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return { ...spot, name: 'date' };
  if (guess.field && guess.field !== 'id') return { ...spot, name: guess.field };
  const isNoun = /^[A-Za-z][A-Za-z_-]+$/.test(after) && after !== 'api' && !isPathValue(after);
  return isNoun ? { ...spot, name: `${singular(snakeCase(after))}_id` } : spot;
}

function pathParts(path: string, origin: string, findings: Findings): Part[] {
  const segments = new Span(path).split('/').map((segment) => segment.decode('segment'));
  return segments.slice(1).flatMap((segment, index) => {
    const extension = /(?<=.)(?:\.(?:json|xml|csv|pdf|ics|html)|:[a-z][A-Za-z]{2,19})$/.exec(segment.text)?.index;
    const end = segment.text.startsWith('$env:') ? segment.text.length : (extension ?? segment.text.length);
    if (end === 0) return ['/'];
    const text = segment.text.slice(0, end);
    const spot = segmentSpot(text, segments[index]?.text ?? '', index + 1, findings);
    const isLast = index >= segments.length - (path.endsWith('/') ? 3 : 2);
    const isToken = /^(?!v?\d+$)[\w-]{6,}$/.test(text) && /\d|[a-z][A-Z].*[a-z][A-Z].*[A-Z]/.test(text);
    if (isLast && isToken && findings.context.method === 'POST' && webhook.test(origin + path)) {
      spot.name = 'path_token';
      spot.guess = unsure('secret', 'Ends a webhook’s address, which is all that it takes to post');
    }
    // Bitrix24's webhooks are /rest/USER/TOKEN/METHOD.
    if (
      !isLast &&
      segments[index - 1]?.text === 'rest' &&
      /^\d+$/.test(spot.after ?? '') &&
      /^(?=.*\d)[a-z\d]{10,}$/.test(text)
    ) {
      spot.name = 'path_token';
      spot.guess = unsure('secret', 'Stands where a webhook’s address has its token');
    }
    return ['/', ...around(segment, [{ start: 0, end }], (value) => valueParts(value, spot, findings))];
  });
}

/** A URL's origin, each segment of its path and each pair of its query. */
export function urlParts(url: string, findings: Findings): Part[] {
  const [, origin = '', path = '', query] = /^((?:[^/?]*:\/\/)?[^/?]*)([^?]*)(?:\?(.*))?$/s.exec(url) as string[];
  const parts = [originPart(origin, findings), ...pathParts(path, origin, findings)];
  return query === undefined ? parts : [...parts, { ...pairGroup(new Span(query), 'query', findings), before: '?' }];
}
