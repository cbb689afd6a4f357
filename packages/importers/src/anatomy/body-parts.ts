import { type Part, refusal } from '@bridle/flow';
import { looksSecret } from '@bridle/flow/credentials';
import { stretchesOf } from '../stretch.ts';
import { unsure } from './classify.ts';
import { codeParts } from './code-parts.ts';
import { pairGroup } from './field-parts.ts';
import type { Findings, Spot } from './findings.ts';
import { graphqlParts } from './graphql-parts.ts';
import { isJson, jsonParts } from './json-parts.ts';
import { withoutAnnotations, withPlainSpaces } from './loose-json.ts';
import { Span } from './span.ts';
import { around, valueParts } from './text-parts.ts';
import { xmlParts } from './xml-parts.ts';

/** A body that begins as JSON does, and is not one JSON value. */
function looseParts(span: Span, contentType: string, findings: Findings): Part[] {
  const spot: Spot = { in: 'body', name: '' };
  const lines = stretchesOf(span.text, /\S.*/g);
  if (lines.every(({ start, end }) => isJson(span.text.slice(start, end), findings)))
    return around(span, lines, (line) => jsonParts(line, spot, findings) as Part[]);
  const spaced = withPlainSpaces(span.text);
  const strict = withoutAnnotations(spaced);
  const tidied = jsonParts(new Span(strict), spot, findings);
  if (tidied) {
    if (spaced !== span.text) findings.notes.add('The odd spaces between the body’s values are sent as plain ones.');
    if (strict !== spaced)
      findings.notes.add('The body’s comments and trailing commas are left out, as JSON allows neither.');
    return tidied;
  }
  if (/json/i.test(contentType)) {
    const causes = 'a missing comma or bracket, a name or text without double quotes, or a “...” that stands for more';
    throw refusal('invalid_curl', `The body is sent as JSON, but is not valid JSON. Look for ${causes}.`);
  }
  findings.notes.add(
    'The body is not valid JSON, so it is sent as pasted, but for its secrets, placeholders and customer’s values.',
  );
  return codeParts(span, { ...spot, name: 'body' }, findings);
}

/** A body, read by what it holds: curl calls everything a form unless it is told otherwise. */
export function bodyParts(body: string, contentType: string, findings: Findings): Part[] {
  if (body === '') return [];
  const span = new Span(body);
  const spot: Spot = { in: 'body', name: 'body' };
  const json = jsonParts(span, { in: 'body', name: '' }, findings);
  if (json) return json;
  if (/graphql/i.test(contentType)) return graphqlParts(span, spot, findings);
  if (/^\s*<[?!\w][\s\S]*(?:<\/|\/>)/.test(body)) return xmlParts(span, findings);
  if (/^[\s\p{DI}]*(?:\[|\{(?!\{)|\/[/*])/u.test(body)) return looseParts(span, contentType, findings);
  if (/urlencoded|^$/i.test(contentType) && /^[^\s=]+=/.test(body)) return [pairGroup(span, 'form', findings)];
  if (!looksSecret('', body)) spot.guess = unsure('fixed', 'Text of no known format');
  return valueParts(span, spot, findings);
}
