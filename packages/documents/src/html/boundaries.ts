import type { DomElement } from './dom.ts';
import { scriptOf } from './raised-text.ts';

/** A text, and the elements that it begins or ends at a boundary. */
interface Side {
  text: string;
  elements: DomElement[];
}

const emphasis = /^(b|strong|i|em|u|mark|font|wbr|nobr)$/;
const priceWithSign = /(\p{Sc}|\b(USD|EUR|GBP|CHF|Rs\.?))\s?\d[\d.,]*$/u;
const centsClass =
  /(^|[\s_-]|[a-z](?=[A-Z]))([Cc]ents?|[Dd]ecimals?|[Ff]raction(al)?|[Mm]inor|[Pp]enny|[Pp]ence)(?![a-z])/;

function classOf(element: DomElement): string {
  return element.getAttribute('class') ?? '';
}

function isSmall(element: DomElement): boolean {
  if (element.localName === 'small' || scriptOf(element)) return true;
  return /font-size:\s*(\d\d%|0?\.\d+r?em|[x-]*small)/i.test(element.getAttribute('style') ?? '');
}

function isResized(element: DomElement): boolean {
  return /font-size/i.test(element.getAttribute('style') ?? '') || element.getAttribute('size') !== null;
}

/** Whether an element only changes how letters look, as a search's highlight and a word processor's runs do. */
function isDecoration(element: DomElement): boolean {
  if (/highlight|search-?match|drop-?cap/i.test(classOf(element))) return true;
  const style = element.getAttribute('style');
  if (classOf(element) || /display|margin|padding|float|position/i.test(style ?? '')) return false;
  return (
    emphasis.test(element.localName) ||
    (element.localName === 'span' && (style ?? element.getAttribute('lang')) !== null)
  );
}

/**
 * The decimal mark that a price leaves out when it only sets its cents smaller, as in `$19<sup>99</sup>`. Undefined if
 * these are not a price's cents, and empty if it has the mark already. `after` is the text from the boundary on.
 */
export function centsMark(before: string, after: string, opened: DomElement[]): string | undefined {
  const whole = /(?<![\d.,])(\d{1,3}(?:([.,])\d{3})+|\d+)([.,]?)$/.exec(before);
  if (!whole || !/^\d\d(?![\d%]|[.,/⁄]\d)/.test(after) || opened.some(({ localName }) => localName === 'a'))
    return undefined;
  const [, , thousands, mark] = whole;
  const hasSignAfter = /^\d\d\s?(\p{Sc}|kr\b|zł|Kč)(?!\d)/u.test(after);
  const isPrice = priceWithSign.test(before) || hasSignAfter;
  if (!(isPrice && opened.some(isSmall)) && !opened.some((element) => centsClass.test(classOf(element))))
    return undefined;
  if (mark) return '';
  return thousands === '.' || (!thousands && hasSignAfter) ? ',' : '.';
}

/**
 * Whether two texts that touch are two things, which the page's styles set apart. Those are not read, so this goes by the
 * elements between the texts and by what joining them would make.
 */
export function needsSpace(left: Side, right: Side): boolean {
  const isPrice = priceWithSign.test(left.text);
  const counts = (element: DomElement): boolean => !isDecoration(element) || (isPrice && isResized(element));
  const [closed, opened] = [left.elements.filter(counts), right.elements.filter(counts)];
  const between = [...closed, ...opened];
  if (between.length === 0) return false;
  const areNeighbours = closed.length > 0 && opened.length > 0;

  if (closed.some(scriptOf) && /[_^]\p{L}$/u.test(left.text)) return /^[\p{L}\d]/u.test(right.text);
  if (/\d$/.test(left.text) && /^\d/.test(right.text)) {
    const isBare = between.every(
      (element) => element.localName === 'span' && !classOf(element) && !element.getAttribute('style'),
    );
    return areNeighbours || isPrice || !isBare;
  }
  if (/\d$/.test(left.text) && /^\p{Sc}/u.test(right.text)) return isPrice || /^.\d/u.test(right.text);
  if (/\d\p{Sc}$/u.test(left.text)) return /^\d/.test(right.text);
  if (/\d\s\p{Sc}$/u.test(left.text)) return /^\d[\d.,]*\s?\p{Sc}/u.test(right.text);
  if (!areNeighbours) return false;
  if (/[\d%]$/.test(left.text) && /^[-−+]\d/.test(right.text)) return isPrice;
  if (/[\d%]$/.test(left.text) && /^\p{Lu}\p{Ll}{2}/u.test(right.text)) return true;
  const isStyled = between.some((element) => classOf(element) || element.localName !== 'span');
  return isStyled && /\p{Ll}{2}$/u.test(left.text) && /^[\p{Lu}\d\p{Sc}]/u.test(right.text);
}
