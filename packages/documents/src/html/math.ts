import type { DomElement } from './dom.ts';

function grouped(text = ''): string {
  return /^([\d.]+|\p{L}|\(.*\))$/u.test(text) ? text : `(${text})`;
}

/** What MathML shows by position alone. */
const layouts: Record<string, (parts: string[]) => string> = {
  mfrac: ([above, below]) => ` ${grouped(above)}/${grouped(below)} `,
  msup: ([base, power]) => `${grouped(base)}^${grouped(power)} `,
  msub: ([base, index]) => `${base}_${grouped(index)} `,
  msubsup: ([base, index, power]) => `${base}_${grouped(index)}^${grouped(power)} `,
  munderover: ([base, from, to]) => `${base}_${grouped(from)}^${grouped(to)} `,
  msqrt: (parts) => `√${grouped(parts.join(''))} `,
  mroot: ([base, degree]) => `${grouped(base)}^(1/${grouped(degree)}) `,
  mtr: (cells) => `[${cells.join(', ')}]`,
  // The others are the same formula in other notations.
  semantics: ([shown = '']) => shown,
};

/** A MathML formula as one line of text. */
export function mathText(element: DomElement): string {
  const { children, localName } = element;
  if (children.length === 0) return element.textContent.trim();
  const parts = children.map(mathText);
  const layout = Object.hasOwn(layouts, localName) && layouts[localName];
  return layout ? layout(parts.map((part) => part.trim())) : parts.join('');
}
