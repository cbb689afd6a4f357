import { type DomElement, isElement } from './dom.ts';

/** Sizes in UTF-8 bytes, which weigh a Chinese character about as much as the letters that say the same. */
export interface TextSizes {
  /** All text outside links. */
  plain: number;
  linked: number;
  /** The plain text that stands in paragraphs. */
  prose: number;
}

const PARAGRAPH_BYTES = 120;
const inlineElements = /^(a|abbr|b|br|cite|code|em|font|i|kbd|mark|q|s|small|span|strong|su[bp]|time|tt|u|var)$/;

export function measureText(root: DomElement): TextSizes {
  const sizes = { plain: 0, linked: 0, prose: 0 };

  /** Returns the plain text that an element adds to the block around it. */
  function visit(element: DomElement, isLinked: boolean): number {
    let run = 0;
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (isElement(node)) {
        run += visit(node, isLinked || (node.localName === 'a' && node.getAttribute('href') !== null));
        continue;
      }
      const bytes = Buffer.byteLength(node.textContent.replace(/\s+/g, ' ').trim());
      sizes[isLinked ? 'linked' : 'plain'] += bytes;
      if (!isLinked) run += bytes;
    }
    if (inlineElements.test(element.localName)) return run;
    if (run >= PARAGRAPH_BYTES) sizes.prose += run;
    return 0;
  }

  visit(root, false);
  return sizes;
}
