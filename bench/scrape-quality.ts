// Scores Web Scrape on saved pages: node bench/scrape-quality.ts FOLDER
// Each subfolder holds source.html and expected.html, as in the test pages of mozilla/readability.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDocument, type DomNode, isElement, parseHtml } from '../packages/documents/src/html/dom.ts';
import { extractPage } from '../packages/documents/src/html/extract-page.ts';

const TARGET = 0.95;

/** Words, with each Chinese or Japanese character counted as one. */
function wordsOf(text: string): string[] {
  const spaced = text.toLowerCase().replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, ' $& ');
  return spaced.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function textOf(node: DomNode | null): string {
  let text = '';
  for (let next = node; next; next = next.nextSibling) {
    text += isElement(next) ? ` ${textOf(next.firstChild)} ` : next.textContent;
  }
  return text;
}

/** The words that a reader sees: no images, link targets or tags. */
function visibleText(markdown: string): string {
  return markdown.replace(/(!\[(\\.|[^\]\\])*)?\]\((\\.|[^)\\])*\)|<br>/g, ' ');
}

function score(found: string[], expected: string[]): { precision: number; recall: number; f1: number } {
  const unmatched = Map.groupBy(expected, (word) => word);
  const shared = found.filter((word) => unmatched.get(word)?.pop()).length;
  const f1 = (2 * shared) / (found.length + expected.length);
  return { precision: shared / found.length, recall: shared / expected.length, f1 };
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder of saved pages: node bench/scrape-quality.ts FOLDER');
const names = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'source.html')));

const results = names.map((name) => {
  const read = (file: string): string => readFileSync(join(folder, name, file), 'utf8');
  const html = read('source.html');
  const started = performance.now();
  const markdown = extractPage({ html, url: 'https://example.com/page' })?.markdown ?? '';
  const milliseconds = performance.now() - started;
  const expected = textOf(buildDocument(parseHtml(read('expected.html'))).body);
  return { name, milliseconds, ...score(wordsOf(visibleText(markdown)), wordsOf(expected)) };
});

for (const { name, precision, recall, f1, milliseconds } of results) {
  const figures = `precision ${precision.toFixed(3)}  recall ${recall.toFixed(3)}  F1 ${f1.toFixed(3)}`;
  console.log(`${name.padEnd(20)}${figures}  ${milliseconds.toFixed(0)} ms`);
}
const mean = results.reduce((sum, { f1 }) => sum + f1, 0) / results.length;
console.log(`Mean F1 over ${results.length} pages: ${mean.toFixed(3)}`);
process.exitCode = mean >= TARGET ? 0 : 1;
