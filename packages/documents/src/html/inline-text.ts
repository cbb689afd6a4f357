import { centsMark, needsSpace } from './boundaries.ts';
import { type DomDocument, type DomElement, type DomText, isElement } from './dom.ts';
import { mathText } from './math.ts';
import { scriptOf, writeScript } from './raised-text.ts';

/** A text in its line, and the elements that end and begin just before it. */
interface Piece {
  node: DomText;
  closed: DomElement[];
  opened: DomElement[];
  isCode: boolean;
}

/** How much of the text on each side of a boundary is looked at. */
const CONTEXT = 32;

const block =
  /^(address|article|aside|blockquote|body|br|caption|center|d[dlt]|div|fieldset|fig\w+|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|table|t[dhr])$/;
const struckClass =
  /(^|\s)([\w-]*[_-])?(line-?through|strike-?through|text-strike|(old|was)[_-]*price|price[_-]*(old|was))(\s|$)/i;

/** Whether styles cross an element out. A class may also be on the box around an old price and a new one. */
function isStruck(element: DomElement): boolean {
  if (/text-decoration[^;]{0,40}line-through/i.test(element.getAttribute('style') ?? '')) return true;
  return (
    struckClass.test(element.getAttribute('class') ?? '') && (element.textContent.match(/\p{Sc}/gu) ?? []).length < 2
  );
}

/** Replaces what is shown by position or by style with markup that Markdown has. */
function spellOut(root: DomElement, document: DomDocument): void {
  for (const formula of root.querySelectorAll('math'))
    formula.replaceWith(mathText(formula).replace(/ +/g, ' ').trim());
  for (const bracket of root.querySelectorAll('rp')) bracket.remove();
  for (const reading of root.querySelectorAll('rt')) reading.replaceWith(`(${reading.textContent})`);
  for (const element of root.querySelectorAll('[class], [style]').filter(isStruck)) {
    if (element.closest('del, s, strike') || element.querySelector('del, s, strike, p, div, li, td')) continue;
    const struck = document.createElement('del');
    while (element.firstChild) struck.appendChild(element.firstChild);
    element.appendChild(struck);
  }
}

/** The runs of text that Markdown would write with nothing between them. */
function linesOf(root: DomElement): Piece[][] {
  const lines: Piece[][] = [[]];
  let closed: DomElement[] = [];
  let opened: DomElement[] = [];

  function visit(element: DomElement, isCode: boolean): void {
    const isBlock = block.test(element.localName);
    if (isBlock) lines.push([]);
    opened.push(element);
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (isElement(node)) visit(node, isCode || /^(pre|code|script|style)$/.test(node.localName));
      else if (node.textContent !== '') {
        lines.at(-1)?.push({ node: node as DomText, closed, opened, isCode });
        [closed, opened] = [[], []];
      }
    }
    // An element with no text, such as an icon, stands on both sides of its boundary.
    closed.push(element);
    if (isBlock) lines.push([]);
  }

  visit(root, false);
  return lines;
}

function separate(line: Piece[]): void {
  const written = new Set<DomText>();
  let before = '';
  line.forEach(({ node, closed, opened, isCode }, index) => {
    // A soft hyphen only says where a word may be broken.
    if (!isCode && node.data.includes('\u00ad')) node.data = node.data.replaceAll('\u00ad', '');
    if (opened.length + closed.length > 0 && !written.has(node)) {
      const after = line
        .slice(index, index + 3)
        .map((piece) => piece.node.data.slice(0, CONTEXT))
        .join('');
      const raised = opened.find((element) => scriptOf(element) && element.textContent !== '');
      const script = raised && scriptOf(raised);
      const mark = centsMark(before, after, opened);
      if (mark !== undefined) node.data = mark + node.data;
      else if (script) {
        for (const text of writeScript(raised, script, before)) written.add(text);
      } else if (!isCode && needsSpace({ text: before, elements: closed }, { text: after, elements: opened })) {
        node.data = ` ${node.data}`;
      }
    }
    before = (before + node.data.slice(-CONTEXT)).slice(-CONTEXT);
  });
}

/** Changes the text under an element so that, without its markup and styles, it says what the page shows. */
export function clarifyText(root: DomElement, document: DomDocument): DomElement {
  spellOut(root, document);
  for (const line of linesOf(root)) separate(line);
  return root;
}
