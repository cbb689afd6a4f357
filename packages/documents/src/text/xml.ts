import { checkMarkupSize } from '../failures.ts';
import { escapeText } from '../markdown.ts';
import type { DocumentSource, ReadOptions } from '../options.ts';
import { giveText, type Reader } from '../reader.ts';
import { type Feed, feedOf } from '../xml/feed.ts';
import { childrenOf, parseXml, type XmlElement } from '../xml/parse-xml.ts';
import { fieldsOf } from '../xml/xml-data.ts';
import { decodeText, withUnixLines } from './decode.ts';
import { addListOf } from './json.ts';

const DECLARATION_BYTES = 200;

function markupOf(source: DocumentSource, options: ReadOptions): string {
  const start = Buffer.from(source.bytes.subarray(0, DECLARATION_BYTES)).toString('latin1');
  // A declaration that reads as ASCII is not in UTF-16, whatever it says.
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w.:-]+)/i.exec(start)?.[1];
  return withUnixLines(decodeText(source, { ...options, encoding: options.encoding ?? declared }));
}

function rootOf(source: DocumentSource, options: ReadOptions): XmlElement {
  checkMarkupSize(source.bytes.length, 'The XML');
  return parseXml(markupOf(source, options));
}

async function feedText({ title, description, items }: Feed): Promise<string> {
  const { htmlToMarkdown } = await import('../html/whole-document.ts');
  const articles = items.flatMap((item) => [
    `## ${escapeText(item.title ?? '')}`,
    escapeText([item.published, item.author, item.link].filter(Boolean).join(' · ')),
    htmlToMarkdown(item.content ?? item.summary ?? ''),
  ]);
  return [`# ${escapeText(title ?? '')}`, escapeText(description ?? ''), ...articles].filter(Boolean).join('\n\n');
}

export const xml: Reader = {
  async text(source, options, result) {
    const markup = markupOf(source, options);
    const feed = /<(rss|feed|rdf:RDF)[\s>]/.test(markup.slice(0, 4096)) && feedOf(rootOf(source, options));
    giveText(result, feed ? await feedText(feed) : markup);
  },
  rows(source, options, result) {
    const root = rootOf(source, options);
    const children = childrenOf(root);
    // A list of one is a list too.
    const isList = new Set(children.map(({ name }) => name)).size <= 1;
    const listed = children.flatMap((child) => Object.values(fieldsOf([child])));
    const holdsList = children.length === 1 && Object.values(listed[0] ?? {}).some(Array.isArray);
    addListOf(feedOf(root)?.items ?? (isList && !holdsList ? listed : fieldsOf([root])), options, result);
  },
  data(source, options, result) {
    const root = rootOf(source, options);
    result.add('data', feedOf(root) ?? fieldsOf([root]));
  },
};
