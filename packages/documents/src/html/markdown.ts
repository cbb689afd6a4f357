import TurndownService from 'turndown';
import type { DomElement } from './dom.ts';
import { isDataTable, markdownTable } from './tables.ts';

type Replace = (content: string, element: DomElement) => string;

/** A link's whole address, or nothing for one that leads to no page, such as `javascript:` or `data:`. */
function absolute(reference: string | null, base: string | undefined): string | undefined {
  const url = reference === null ? null : URL.parse(reference, base);
  if (!url || !/^(https?|mailto|tel|ftp):$/.test(url.protocol)) return undefined;
  return url.href.replace(/[()]/g, '\\$&').replaceAll(' ', '%20');
}

function codeBlock(element: DomElement): string {
  const code = element.textContent.replace(/\n$/, '');
  const classes = `${element.getAttribute('class')} ${element.querySelector('code')?.getAttribute('class')}`;
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `\n\n${fence}${/\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? ''}\n${code}\n${fence}\n\n`;
}

/** Counts as it goes: Turndown's own rule searches the list for each item's number. */
function listItems(): Replace {
  const nextNumbers = new Map<DomElement, number>();
  return (content, { parentElement: list }) => {
    let marker = '- ';
    if (list?.localName === 'ol') {
      const number = nextNumbers.get(list) ?? (Number(list.getAttribute('start')) || 1);
      nextNumbers.set(list, number + 1);
      marker = `${number}. `;
    }
    return `${marker}${content.trim().replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)}\n`;
  };
}

/** Writes what is inside an element as Markdown, with links resolved against `base`. */
export function toMarkdown(root: DomElement, base: string | undefined): string {
  const service = new TurndownService({ headingStyle: 'atx', hr: '---', emDelimiter: '*' });
  // Turndown would let a page's text about a tag become that tag.
  service.escape = (text) => TurndownService.prototype.escape(text).replace(/<(?=[a-z/!?]|$)|&(?=#?\w+;)/gi, '\\$&');
  const rule = (names: string, replace: Replace): void => {
    const filter = names.split(' ') as never;
    service.addRule(names, { filter, replacement: (content, node) => replace(content, node as unknown as DomElement) });
  };
  const cellTexts = new Map<DomElement, string>();

  rule('script style template svg', () => '');
  rule('del s strike', (content) => content.replace(/\S(.*\S)?/g, '~~$&~~'));
  rule('details summary legend dialog', (content) => `\n\n${content}\n\n`);
  rule('button label option', (content) => `${content} `);
  rule('li', listItems());
  rule('pre', (_content, element) => codeBlock(element));
  rule('a', (content, link) => {
    const address = absolute(link.getAttribute('href'), base);
    const text = content
      .trim()
      .split(/\n+/)
      .map((line) => line.replace(/^#+ /, '').trim())
      .join(' ');
    if (!address || !text) return content;
    return content.includes('\n\n') ? `\n\n[${text}](${address})\n\n` : `[${text}](${address})`;
  });
  rule('img', (_content, image) => {
    const address = absolute(image.getAttribute('src') || null, base);
    const description = service.escape((image.getAttribute('alt') ?? '').replace(/\s+/g, ' ').trim());
    return address ? `![${description}](${address})` : description;
  });
  rule('td th caption', (content, cell) => {
    cellTexts.set(cell, content);
    return `\n\n${content}\n\n`;
  });
  rule('table', (content, table) => {
    const text = isDataTable(table) ? markdownTable(table, (cell) => cellTexts.get(cell) ?? '') : content;
    return `\n\n${text}\n\n`;
  });
  // A <pre> keeps its line breaks only as text.
  for (const lineBreak of root.querySelectorAll('pre br')) lineBreak.replaceWith('\n');
  return service.turndown(root as never);
}
