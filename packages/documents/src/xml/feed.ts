import { escapeHtml, type JsonObject } from '@bridle/flow';
import { childAt, childrenOf, localName, textOf, type XmlElement } from './parse-xml.ts';
import { fieldsOf } from './xml-data.ts';

export type FeedItem = JsonObject &
  Record<'id' | 'title' | 'link' | 'published' | 'author' | 'summary' | 'content', string | null>;
export type Feed = JsonObject & Record<'title' | 'link' | 'description', string | null> & { items: FeedItem[] };

function markupOf(node: XmlElement | string): string {
  if (typeof node === 'string') return escapeHtml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
  const name = localName(node.name);
  return `<${name}${attributes.join('')}>${node.children.map(markupOf).join('')}${name === 'br' ? '' : `</${name}>`}`;
}

/** In ISO 8601 and UTC. A time that names no zone, or cannot be read, stays as it was written. */
function timeOf(text: string | null): string | null {
  const time = text && /(z|gmt|utc?|[ecmp][sd]t|[+-]\d\d:?\d\d)$/i.test(text) ? Date.parse(text) : Number.NaN;
  return Number.isNaN(time) ? text : new Date(time).toISOString();
}

/** Takes the known fields out of an element, so that the others can be given as they are. */
class Fields {
  readonly #left: Set<XmlElement>;

  constructor(elements: XmlElement[]) {
    this.#left = new Set(elements);
  }

  takeAll(name: string): XmlElement[] {
    return [...this.#left].filter((element) => element.name === name && this.#left.delete(element));
  }

  /** The text of the first of these that is there. */
  text(...names: string[]): string | null {
    const element = this.#take(names);
    return element ? textOf(childAt(element, 'name') ?? element).trim() : null;
  }

  html(...names: string[]): string | null {
    const element = this.#take(names);
    if (!element) return null;
    const isPlain =
      element.attributes.type === 'text' || (/^(summary|content)$/.test(element.name) && !element.attributes.type);
    return (
      isPlain || childrenOf(element).length > 0 ? element.children.map(markupOf).join('') : textOf(element)
    ).trim();
  }

  link(): string | null {
    const link = this.#left
      .values()
      .find(({ name, attributes }) => name === 'link' && (attributes.rel ?? 'alternate') === 'alternate');
    if (!link) return null;
    this.#left.delete(link);
    return link.attributes.href ?? textOf(link).trim();
  }

  with<Known extends JsonObject>(known: Known): Known {
    return { ...known, ...fieldsOf([...this.#left].filter(({ name }) => !Object.hasOwn(known, name))) };
  }

  #take(names: string[]): XmlElement | undefined {
    const [element] = names.flatMap((name) => this.#left.values().find((left) => left.name === name) ?? []);
    if (element) this.#left.delete(element);
    return element;
  }
}

function itemOf(element: XmlElement): FeedItem {
  const fields = new Fields(childrenOf(element));
  const link = fields.link();
  const authors = [...fields.takeAll('author'), ...fields.takeAll('dc:creator')];
  return fields.with({
    id: fields.text('guid', 'id') ?? link,
    title: fields.text('title'),
    link,
    published: timeOf(fields.text('pubDate', 'published', 'dc:date', 'updated')),
    author: authors.map((author) => textOf(childAt(author, 'name') ?? author).trim()).join(', ') || null,
    summary: fields.html('description', 'summary'),
    content: fields.html('content:encoded', 'content'),
    categories: fields.takeAll('category').map((category) => category.attributes.term ?? textOf(category).trim()),
  });
}

/** RSS 1 and 2 and Atom in one shape, or undefined for other XML. */
export function feedOf(root: XmlElement): Feed | undefined {
  const isAtom = root.name === 'feed' && root.attributes.xmlns?.toLowerCase().includes('atom');
  const channel = isAtom ? root : /^(rss|rdf:RDF)$/.test(root.name) ? childAt(root, 'channel') : undefined;
  if (!channel) return undefined;
  const fields = new Fields(childrenOf(channel));
  const items = [...fields.takeAll(isAtom ? 'entry' : 'item'), ...(isAtom ? [] : childrenOf(root, 'item'))];
  return fields.with({
    title: fields.text('title'),
    link: fields.link(),
    description: fields.text('description', 'subtitle'),
    items: items.map(itemOf),
  });
}
