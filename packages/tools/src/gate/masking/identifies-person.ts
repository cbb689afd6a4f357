import { date, decimal, ipAddress, isDigitsAlone, PHONE_DIGITS } from './numerals.ts';

/** No address, number or id is longer. */
const LONGEST = 320;

const mailAddress = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
const street =
  /\b(?:st|street|ave|avenue|rd|road|lane|drive|way|blvd|boulevard|place|court|square|rue|via|calle|rua|box)\b|(?:stra(?:ß|ss)e|str\.|weg|straat|laan|gatan?|gate|gade|vägen|veien|vej)(?![a-z])/i;
const inGroups = /^[A-Z\d]{1,4}(?: [A-Z\d]{1,4}){2,}$/i;
const holdsDate = /(?<!\d)(?:19|20)\d\d-?(?:0\d|1[0-2])-?[0-3]\d(?!\d)/;
const period = /^(?:FY ?)?(?:19|20)\d\d[ /-]?(?:[QHW]\d\d?|(?:19|20)\d\d)$/i;
const withUnit = /^[\d.,]+ ?(?:[kmgt]i?b|k?g|[kcm]?m|lbs?|pts?)$/i;

/** Bare digits may be a phone number, a sum in cents or a time. Then the field's name decides. */
const namesQuantity =
  /\b(?:amount|balance|total|price|cost|limit|quota|spent?|value|revenue|credits?|cents|points|count|bytes|date|time|timestamp|at|on|since|until|expires|created|updated)\b/;
const namesId = /\b(?:id|no|nr|number|account|phone|mobile|tel|ssn|passport)$/;
const namesAddress = /\b(?:address|street)/;

let currencies: Set<string> | undefined;

function isAmount(value: string): boolean {
  const [, before, after] = /^([A-Z]{3}|\p{Sc})? ?[\d., ]+?([A-Z]{3}|\p{Sc})?$/u.exec(value) ?? [];
  const unit = before ?? after;
  currencies ??= new Set(Intl.supportedValuesOf('currency'));
  return unit === undefined
    ? withUnit.test(value) || /^-?[\d.]+,[\d.,]+$/.test(value)
    : unit.length < 3 || currencies.has(unit);
}

function isNumberOfSomeone(value: string, name: string, digits: number): boolean {
  if (namesId.test(name)) return digits >= 5;
  const isThousands = /^\d{1,3}(?:[. ]\d{3})+$/.test(value) && value.endsWith('000');
  const isDate = value.length === 8 && holdsDate.test(value);
  return digits >= PHONE_DIGITS && !/^-/.test(value) && !isThousands && !isDate && !namesQuantity.test(name);
}

function isCodeOfSomeone(value: string, name: string, digits: number): boolean {
  if (/\s/.test(value)) return inGroups.test(value) && digits >= 6;
  if (value.length < 6 || /^v?\d+(?:\.\d+)+/.test(value)) return false;
  if (namesId.test(name) && digits > 0) return true;
  if (/^[a-z]+_(?=\w*[a-z])(?=\w*[A-Z])[A-Za-z\d]{12,}$/.test(value)) return true;
  const alternations = value.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0;
  return (digits >= 5 && !holdsDate.test(value)) || (value.length >= 8 && alternations >= 3);
}

/**
 * Whether a customer's value points to one person by its form: a mail or street address, a phone number, an account's
 * id. Plain words, dates and amounts do not, and turn up in other data.
 */
export function identifiesPerson(field: string, stored: string): boolean {
  const value = stored.trim();
  if (value.length > LONGEST) return !/\s/.test(value);
  if (mailAddress.test(value) || ipAddress.test(value)) return true;
  if (date.test(value) || period.test(value) || decimal.test(value) || isAmount(value)) return false;
  const name = field.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ').toLowerCase();
  const digits = value.replace(/\D/g, '').length;
  if (isDigitsAlone(value)) return isNumberOfSomeone(value, name, digits);
  const isStreet = digits > 0 && (namesAddress.test(name) || (/\s/.test(value) && street.test(value)));
  return isStreet || isCodeOfSomeone(value, name, digits);
}
