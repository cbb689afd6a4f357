import { type DomElement, type DomText, isElement } from './dom.ts';

/** How text above or below the line is written as plain text. */
interface Script {
  forms: string;
  sign: string;
}

const plainForms = '0123456789+-−–=()';
const superscript: Script = { forms: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾', sign: '^' };
const subscript: Script = { forms: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎', sign: '_' };

/** The raised endings of ordinals and abbreviations, as in 1st, 2e, 3o and Mme. */
const wordEnding = /^(st|nd|rd|th|e|es|ers?|res?|[èi]{0,2}re|i?[èe]mes?|[oa]s?|mes?|lles?|d?r|de|ste|TM|SM|MD|MC)$/;
/** A mark that cannot be taken for a part of what it follows: ®, *, [1], $, or the ".99" of a price. */
const standsApart = /^([^\p{L}\p{N}]*|\[.*\]|[.,]\d\d\D*|\p{Sc}\s?\d\d)$/u;

/** Whether an element's text is above or below the line. */
export function scriptOf(element: DomElement): Script | undefined {
  const position = /vertical-align:\s*(super|sub)/i.exec(element.getAttribute('style') ?? '')?.[1] ?? element.localName;
  if (/^sup(er)?$/i.test(position)) return superscript;
  return /^sub$/i.test(position) ? subscript : undefined;
}

/** An element's texts, without those that are raised or lowered again. */
function ownTexts(element: DomElement): DomText[] {
  const texts: DomText[][] = [];
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (!isElement(node)) texts.push([node as DomText]);
    else if (!scriptOf(node)) texts.push(ownTexts(node));
  }
  return texts.flat();
}

/**
 * Rewrites raised or lowered text so that it stays apart from the text `before` it: 10⁶, H₂O, 2^(n+1). Gives the texts that
 * it has dealt with.
 */
export function writeScript(element: DomElement, { forms, sign }: Script, before: string): DomText[] {
  const texts = ownTexts(element);
  const [first] = texts;
  const shown = element.textContent;
  const text = shown.trim();
  if (!first || standsApart.test(text)) return texts;
  if (/^[\d\s+−–=(),-]+$/.test(text) && texts.map(({ data }) => data).join('') === shown) {
    for (const node of texts) node.data = node.data.replace(/./g, (plain) => forms[plainForms.indexOf(plain)] ?? plain);
    // Two footnotes' marks are not one number.
    if (/\d/.test(text.charAt(0)) && before && forms.slice(0, 10).includes(before.slice(-1)))
      first.data = ` ${first.data}`;
    return texts;
  }
  const touches = /[\p{L}\p{N})]$/u.test(before) && shown.startsWith(text);
  if (!touches || (sign === '^' && wordEnding.test(text))) return texts;
  first.data = `${sign}${text.length > 1 ? '(' : ''}${first.data}`;
  if (text.length > 1) element.append(')');
  return texts;
}
