import { DOMParser } from 'linkedom';
import { type DefaultTreeAdapterTypes, parse } from 'parse5';

/** The little of the DOM that scraping uses. The server is compiled without a browser's types. */
export interface DomNode {
  readonly nodeType: number;
  readonly nodeName: string;
  readonly textContent: string;
  readonly firstChild: DomNode | null;
  readonly nextSibling: DomNode | null;
}

export interface DomText extends DomNode {
  data: string;
}

export interface DomElement extends DomNode {
  readonly localName: string;
  readonly parentElement: DomElement | null;
  readonly children: DomElement[];
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  closest(selector: string): DomElement | null;
  querySelector(selector: string): DomElement | null;
  querySelectorAll(selector: string): DomElement[];
  appendChild(child: DomNode): void;
  append(text: string): void;
  replaceWith(text: string): void;
  remove(): void;
  cloneNode(deep: true): DomElement;
}

export interface DomDocument extends DomElement {
  readonly body: DomElement;
  createElement(name: string): DomElement;
  createTextNode(text: string): DomNode;
}

/** A page as a browser would parse it, from which documents are made. */
export type ParsedHtml = DefaultTreeAdapterTypes.Document;

/** Deeper elements give only their text, since later stages recurse and rescan at each level. */
const MAX_DEPTH = 200;

export function isElement(node: DomNode): node is DomElement {
  return node.nodeType === 1;
}

/** linkedom's own parser supplies no missing `<body>` or `<tbody>`, and keeps the case of `HREF`. */
export function parseHtml(html: string): ParsedHtml {
  return parse(html, { scriptingEnabled: false });
}

/** A new document, without comments and the elements named in `skipped`. */
export function buildDocument(parsed: ParsedHtml, skipped: ReadonlySet<string> = new Set()): DomDocument {
  const document = new DOMParser().parseFromString('', 'text/html') as unknown as DomDocument;
  const open = [{ parent: document as DomElement, rest: parsed.childNodes.values() }];
  for (let level = open.at(-1); level; level = open.at(-1)) {
    const node = level.rest.next().value;
    if (!node) open.pop();
    else if ('value' in node) level.parent.appendChild(document.createTextNode(node.value));
    else if ('tagName' in node && !skipped.has(node.tagName)) {
      const element = document.createElement(node.tagName);
      for (const { name, value } of node.attrs) element.setAttribute(name, value);
      level.parent.appendChild(element);
      open.push({ parent: open.length < MAX_DEPTH ? element : level.parent, rest: node.childNodes.values() });
    } else if (node.nodeName === 'svg') {
      // An icon keeps the numbers on its two sides apart.
      level.parent.appendChild(document.createTextNode(' '));
    }
  }
  return document;
}
