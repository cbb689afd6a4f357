import type { Part } from '@bridle/flow';
import { codeParts, graphqlParts } from './code-parts.ts';
import { pairGroup } from './field-parts.ts';
import type { Findings, Spot } from './findings.ts';
import { jsonParts } from './json-parts.ts';
import { looksSecret } from './looks-secret.ts';
import { Span } from './span.ts';
import { valueParts } from './text-parts.ts';
import { xmlParts } from './xml-parts.ts';

/** A body, read by what it holds: curl calls everything a form unless it is told otherwise. */
export function bodyParts(body: string, contentType: string, findings: Findings): Part[] {
  if (body === '') return [];
  const span = new Span(body);
  const spot: Spot = { in: 'body', name: 'body' };
  const json = jsonParts(span, { in: 'body', name: '' }, findings);
  if (json) return json;
  if (/graphql/i.test(contentType)) return graphqlParts(span, spot, findings);
  if (/^\s*<[?!\w][\s\S]*(?:<\/|\/>)/.test(body)) return xmlParts(span, findings);
  if (/^\s*(?:\[|\{(?!\{))/.test(body)) return codeParts(span, spot, findings);
  if (/urlencoded|^$/i.test(contentType) && /^[^\s=]+=/.test(body)) return [pairGroup(span, 'form', findings)];
  if (!looksSecret('', body)) spot.guess = { class: 'fixed', reason: 'Text of no known format', unsure: true };
  return valueParts(span, spot, findings);
}
