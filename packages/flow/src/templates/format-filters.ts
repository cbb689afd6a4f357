import { orUndefined } from '../error.ts';
import { asText, type Json } from '../json/json.ts';
import { isNumber, readNumber } from '../values/numeral.ts';
import { assertUnmasked, describeValue } from '../values/refusals.ts';
import type { Filter } from './filter.ts';
import { toNumber, toPlaces } from './number-filters.ts';

const DEFAULT_LOCALE = 'en-US';
/** The most that `Intl` writes. */
const MOST_PLACES = 100;
const KEPT_FORMATS = 200;
const LONGEST_AMOUNT = 400;

/** Making one costs as much as using it a hundred times. */
const formats = new Map<string, Intl.NumberFormat>();

/** `Intl` would fall back on the machine's own locale. */
function checkLocale(locale: string): void {
  // A malformed one throws, and gets the same answer.
  if (orUndefined(() => Intl.NumberFormat.supportedLocalesOf(locale))?.length) return;
  throw new Error(`There is no locale ${describeValue(locale)}. Write one such as "en-GB" or "de"`);
}

function formatFor(locale: Json | undefined, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const name = asText(locale ?? DEFAULT_LOCALE).replaceAll('_', '-');
  const key = JSON.stringify([name, options]);
  const known = formats.get(key);
  if (known) return known;
  checkLocale(name);
  if (formats.size >= KEPT_FORMATS) formats.clear();
  const format = new Intl.NumberFormat(name, options);
  formats.set(key, format);
  return format;
}

/** A filter's arguments, given in the order of `names` or by them. */
function settingsOf(filter: string, names: string[], given: Json[]): Record<string, Json | undefined> {
  const pairs = given.map((argument, index) => (Array.isArray(argument) ? argument : [names[index], argument]));
  if (pairs.every(([name]) => names.includes(name as string))) return Object.fromEntries(pairs);
  throw new Error(`"${filter}" takes ${names.join(', ')}`);
}

function write(filter: string, value: Json, settings: ReturnType<typeof settingsOf>, style: object): string {
  const number = toNumber(value, filter);
  if (!Number.isFinite(Number(number))) throw new Error(`"${filter}" cannot write out ${describeValue(number)}`);
  const places = (settings.places ?? undefined) === undefined ? undefined : toPlaces(settings.places, filter);
  if (places !== undefined && (places < 0 || places > MOST_PLACES))
    throw new Error(`"${filter}" writes 0 to ${MOST_PLACES} places`);
  const fixed = places !== undefined && { minimumFractionDigits: places, maximumFractionDigits: places };
  // As text, the number is rounded by its digits: 1.005 becomes 1.01.
  const digits = String(number) as Intl.StringNumericLiteral;
  return formatFor(settings.locale, { signDisplay: 'negative', ...style, ...fixed }).format(digits);
}

/** One amount with its sign, and perhaps a currency before or after it. */
const amount =
  /^(?<before>[-−+]?\s?(?:\p{L}{1,3}\.?)?\p{Sc}?\s?[-−+]?)(?<figures>[\d.,](?:[\d\s.,'’]*\d)?)\s?(?:\p{Sc}|%|[A-Z]{3}|kr\.?|zł|Kč|Ft|lei)?$/u;

function readAs(text: string, locale: Json | undefined): Json | undefined {
  const format = formatFor(locale, { numberingSystem: 'latn', useGrouping: 'always' });
  const [, group, , point] = format.formatToParts(1000.5).map(({ value }) => value);
  const { before = '', figures = '' } = amount.exec(text)?.groups ?? {};
  const [whole = '', ...fractions] = figures.split(point as string);
  const digits = whole.replace(/\D/g, '');
  // Groups must stand where the locale puts them, so that "1.5" is not read as a German 15.
  const spaced = (written: string): string => written.replaceAll(group as string, ' ').replace(/[\s'’]/g, ' ');
  if (digits !== whole && spaced(whole) !== spaced(format.format(BigInt(digits)))) return undefined;
  return readNumber(`${/[-−]/.test(before) ? '-' : ''}${[digits, ...fractions].join('.')}`);
}

/** The filters that write numbers for people, and read what people wrote. */
export const formatFilters: Record<string, Filter> = {
  money(value, ...given) {
    const settings = settingsOf('money', ['currency', 'locale', 'places'], given);
    const currency = asText(settings.currency);
    assertUnmasked(currency);
    if (!/^[a-z]{3}$/i.test(currency)) throw new Error('"money" needs the code of a currency, as in money: "EUR"');
    return write('money', value, settings, { style: 'currency', currency });
  },
  format_number(value, ...given) {
    const settings = settingsOf('format_number', ['places', 'locale', 'grouping'], given);
    return write('format_number', value, settings, {
      maximumFractionDigits: MOST_PLACES,
      useGrouping: settings.grouping === false ? false : 'auto',
    });
  },
  parse_number(value, ...given) {
    const { locale } = settingsOf('parse_number', ['locale'], given);
    if (!locale) throw new Error('"parse_number" needs the locale that the number is written in, such as "en" or "de"');
    if (isNumber(value)) return value;
    assertUnmasked(value);
    const number =
      typeof value === 'string' && value.length <= LONGEST_AMOUNT ? readAs(value.trim(), locale) : undefined;
    if (number !== undefined) return number;
    throw new Error(`The value ${describeValue(value)} is not a number as ${describeValue(locale)} writes one`);
  },
};
