/** The forms of values that are mostly digits. */
export const decimal = /^[+-]?\d+[.,]\d+$/;
export const date =
  /^(?:(?:19|20)\d\d([./-])[01]?\d\1[0-3]?\d|[0-3]?\d([./-])[0-3]?\d\2(?:19|20)?\d\d)(?:$|[T ]\d\d?:)/;
export const ipAddress = /^\d{1,3}(?:\.\d{1,3}){3}$/;

/** Fewer digits are no phone number. */
export const PHONE_DIGITS = 7;

/** The ITU's codes have one digit, or two if they are listed here, or else three. */
const countryCode = /^(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})/;

/** Whether it is an integer or a phone number, so that only its digits matter. */
export function isDigitsAlone(value: string): boolean {
  return /^[+(]{0,2}[\d\s()./\p{Pd}]+$/u.test(value) && ![decimal, date, ipAddress].some((form) => form.test(value));
}

/** The digits by which such a number is known: its own, and for an international one those that are dialled at home. */
export function significantDigits(value: string): string[] {
  const digits = value.replace(/(?<=\d\s?)\(0\)|\D/g, '').replace(/^0+(?=\d)/, '');
  const country = /^\(?(?:\+|00)/.test(value) ? countryCode.exec(digits)?.[0] : undefined;
  const national = digits.slice(country?.length).replace(/^0/, '');
  return country && national.length > PHONE_DIGITS ? [digits, national] : [digits];
}

/** A number without its sign and the zeros that say nothing. Other text is left as it is. */
export function plainNumber(value: string): string {
  const [, whole, fraction = ''] = /^[+-]?0*(\d{1,40})(\.\d{1,40})?$/.exec(value) ?? [];
  return whole === undefined ? value : whole + fraction.replace(/\.?0*$/, '');
}
