import type { Json, JsonObject } from '@bridle/flow';
import { childrenOf, textOf, type XmlElement } from './parse-xml.ts';

/** Elements by their names. Those that share one make a list. */
export function fieldsOf(elements: XmlElement[]): JsonObject {
  const byName = Map.groupBy(elements, ({ name }) => name);
  return Object.fromEntries(
    byName
      .entries()
      .map(([name, alike]) => [name, alike.length > 1 ? alike.map(dataOf) : dataOf(alike[0] as XmlElement)]),
  );
}

/** An element as JSON: its text if it has nothing else, and otherwise `@attribute`s, children and `#text`. */
function dataOf(element: XmlElement): Json {
  const attributes = Object.entries(element.attributes).filter(([name]) => !/^xmlns(:|$)/.test(name));
  const children = childrenOf(element);
  const hasText = element.children.some((child) => typeof child === 'string' && /\S/.test(child));
  // Text around elements is given with theirs, so that a sentence stays whole.
  const text = hasText ? textOf(element).trim() : '';
  if (attributes.length === 0 && children.length === 0) return text;
  return {
    ...Object.fromEntries(attributes.map(([name, value]) => [`@${name}`, value])),
    ...fieldsOf(children),
    ...(text && { '#text': text }),
  };
}
