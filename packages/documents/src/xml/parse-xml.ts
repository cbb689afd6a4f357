/// <reference path="./saxen.d.ts" />
import { finalFailure, limits } from '@bridle/flow';
import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: (XmlElement | string)[];
}

export interface XmlHandlers {
  /** The attributes are not decoded, and can be asked for only during the call. */
  open(name: string, attributes: () => Record<string, string>): void;
  close(name: string): void;
  text(text: string): void;
}

/** A streaming parser that expands no entity but XML's own, and so fetches and multiplies nothing. */
export function createXmlParser({ open, close, text }: XmlHandlers): Parser {
  return new Parser()
    .on('openTag', open)
    .on('closeTag', close)
    .on('text', (value) => text(value.includes('&') ? decodeXML(value) : value))
    .on('cdata', text)
    .on('attention', (declaration) => {
      if (!declaration.includes('<!ENTITY')) return;
      throw finalFailure(
        'invalid_xml',
        'The XML declares entities, which are not expanded. Save it without its DOCTYPE.',
      );
    })
    .on('error', ({ message }, context) => {
      throw finalFailure('invalid_xml', `The file is not valid XML: ${message} in line ${context().line + 1}.`);
    });
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The root of a document. `rename` is applied to the names of elements. */
export function parseXml(xml: string, rename = (name: string): string => name): XmlElement {
  const document: XmlElement = { name: '', attributes: {}, children: [] };
  const open = [document];
  createXmlParser({
    open(name, attributesOf) {
      const attributes = { ...attributesOf() };
      for (const [key, value] of Object.entries(attributes)) attributes[key] = decodeXML(value);
      const element = { name: rename(name), attributes, children: [] };
      open.at(-1)?.children.push(element);
      // In JSON, a level may take both an object and a list.
      const most = limits.jsonDepth / 2;
      if (open.push(element) > most)
        throw finalFailure('too_deep', `The XML is nested deeper than the limit of ${most} levels.`);
    },
    close: () => void open.pop(),
    text: (text) => void open.at(-1)?.children.push(text),
  }).parse(xml);
  const roots = childrenOf(document);
  if (roots.length === 1 && open.length === 1) return roots[0] as XmlElement;
  throw finalFailure('invalid_xml', 'The file is not valid XML: it must be one element, which is closed at its end.');
}

export function childrenOf(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child): child is XmlElement => typeof child !== 'string' && (name === undefined || child.name === name),
  );
}

/** The first element at a path of names. */
export function childAt(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((element, name) => childrenOf(element, name)[0], parent);
}

/** The elements of a name at any depth, but not those inside another. */
export function findAll(parent: XmlElement | undefined, name: string): XmlElement[] {
  return childrenOf(parent).flatMap((child) => (child.name === name ? [child] : findAll(child, name)));
}

export function textOf(node: XmlElement | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textOf).join('') ?? '');
}
