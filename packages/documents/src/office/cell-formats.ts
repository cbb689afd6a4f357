import type { Json } from '@bridle/flow';
import { format, isDateFormat, isPercentFormat, isValidFormat } from 'numfmt';
import { childAt, childrenOf, type XmlElement } from '../xml/parse-xml.ts';

/** Gives the value of a cell that holds a number. */
export type ReadNumber = (value: number) => Json;

const DAY_SECONDS = 86_400;
const UNIX_EPOCH_DAY = 25_569;
const DAYS_FROM_1900_TO_1904 = 1462;
/** 31 December 9999. */
const LAST_DAY = 2_958_465;

/** Of the formats that a file need not spell out, what matters here. Those from 27 on are East Asian and Thai. */
function builtInFormat(id: number): string {
  if (id === 9 || id === 10) return id === 9 ? '0%' : '0.00%';
  if (id === 46) return '[h]:mm:ss';
  if ((id >= 18 && id <= 21) || [32, 33, 45, 47].includes(id)) return 'h:mm:ss';
  if (id === 22) return 'yyyy-mm-dd h:mm';
  const isDate = (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
  return isDate ? 'yyyy-mm-dd' : 'General';
}

/** Excel works to 15 digits, and stores 0.1 + 0.2 with the noise of 17. */
function plainNumber(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function clock(days: number): string {
  const seconds = Math.round(Math.abs(days) * DAY_SECONDS);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (days < 0 ? '-' : '') + parts.map((part) => String(part).padStart(2, '0')).join(':');
}

/** In ISO 8601 with no zone, since a workbook has none. */
function dateReader(pattern: string, from1904: boolean): ReadNumber {
  const codes = pattern.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]|am\/pm/gi, '');
  const showsTime = /[hs]/i.test(codes);
  const showsDate = /[dy]|mmm/i.test(codes) || !showsTime;
  if (/\[[hms]+\]/i.test(codes)) return clock;
  return (value) => {
    if (value < 0 || value > LAST_DAY) return plainNumber(value);
    if (value < 1 && showsTime) return clock(value);
    // Excel counts a 29 February 1900.
    const days = from1904 ? value + DAYS_FROM_1900_TO_1904 : value < 60 ? value + 1 : value;
    const time = new Date(Math.round((days - UNIX_EPOCH_DAY) * DAY_SECONDS) * 1000).toISOString();
    return time.slice(0, showsTime || !showsDate ? 19 : 10);
  };
}

function readerOf(pattern: string, from1904: boolean, isForText: boolean): ReadNumber {
  if (!isValidFormat(pattern)) return plainNumber;
  if (isDateFormat(pattern)) return dateReader(pattern, from1904);
  // A postcode, a phone or an account number, whose format supplies its leading zeros.
  const isCode = /^[^#.,;?%]*0[^#.,;?%]*0[^#.,;?%]*(;@)?$/.test(pattern) && !/e[+-]/i.test(pattern);
  if (isCode) return (value) => (Number.isSafeInteger(value) ? format(pattern, value) : plainNumber(value));
  return isForText && isPercentFormat(pattern) ? (value) => `${plainNumber(value * 100)}%` : plainNumber;
}

/** How to read a number under each of a workbook's styles. */
export function numberReaders(styles: XmlElement | undefined, from1904: boolean, isForText: boolean): ReadNumber[] {
  const own = new Map(
    childrenOf(childAt(styles, 'numFmts')).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const readers = new Map<string, ReadNumber>();
  const byStyle = childrenOf(childAt(styles, 'cellXfs')).map(({ attributes: { numFmtId } }) =>
    readers.getOrInsertComputed(own.get(numFmtId) ?? builtInFormat(Number(numFmtId)), (pattern) =>
      readerOf(pattern, from1904, isForText),
    ),
  );
  return byStyle.length > 0 ? byStyle : [plainNumber];
}
