import type { Part } from '@bridle/flow';
import type { Findings, Spot } from './findings.ts';
import { Span } from './span.ts';
import { around, textParts, valueParts, wholePart } from './text-parts.ts';

const markup =
  /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<!--[\s\S]*?(?:-->|$)|<[?!][^<>]*>|<\/?([^\s<>/]+)(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>/g;
const attribute = /\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;

const localName = (name: string): string => name.replace(/^.*:/, '');

/** No encoding is safe inside a CDATA section, so another value takes the place of the whole section. */
function sectionPart(section: Span, spot: Spot, findings: Findings): Part {
  const text = section.text.slice('<![CDATA['.length, -']]>'.length);
  return wholePart(new Span(text, ['xml'], () => section.pasted), spot, findings);
}

/** The text of each element of an XML body, and each attribute that is not the document's own plumbing. */
export function xmlParts(span: Span, findings: Findings): Part[] {
  const open: { name: string; label: string | undefined }[] = [];
  const path = (): string =>
    open
      .slice(-2)
      .map(({ name }) => name)
      .join('.') || 'body';
  const spot = (): Spot => ({ in: 'body', name: path(), label: open.at(-1)?.label });
  const closed = new Set(span.text.match(/(?<=<\/)[^\s<>]+/g));
  const tags = [...span.text.matchAll(markup)]
    // <YOUR_KEY> reads as a tag, but nothing closes it.
    .filter(([tag, name]) => name === undefined || closed.has(name) || tag.endsWith('/>'))
    .map(({ 0: tag, 1: name, index }) => ({ start: index, end: index + tag.length, name }));

  function tagParts(tag: Span, { name }: { name: string | undefined }): Part[] {
    if (tag.text.startsWith('<![CDATA[')) return [sectionPart(tag, spot(), findings)];
    if (name === undefined) return textParts(tag.decode('xml'), spot(), findings);
    if (tag.text.startsWith('</')) {
      open.pop();
      return [tag.pasted];
    }
    const label = /\s(?:name|key)=["']([^"']+)/i.exec(tag.text)?.[1];
    open.push({ name: localName(name), label });
    const values = [...tag.text.matchAll(attribute)].map(({ 0: all, 1: key = '', 2: quoted = '', index }) => {
      const end = index + all.length - 1;
      return { start: end - quoted.length + 2, end, key };
    });
    const parts = around(tag, values, (value, { key }) => {
      const own: Spot = { in: 'body', name: `${path()}@${localName(key)}`, label: key === 'value' ? label : undefined };
      const isPlumbing = /^(?:xmlns|xsi:|xml:)|encodingStyle$|mustUnderstand$/.test(key);
      return (isPlumbing ? textParts : valueParts)(value.decode('xml'), own, findings);
    });
    if (tag.text.endsWith('/>')) open.pop();
    return parts;
  }

  return around(span, tags, tagParts, (text) => {
    const [start, end] = [text.text.search(/\S/), text.text.trimEnd().length];
    return around(text, start < 0 ? [] : [{ start, end }], (value) =>
      valueParts(value.decode('xml'), spot(), findings),
    );
  });
}
