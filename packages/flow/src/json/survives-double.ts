/** Those that a double holds exactly. */
const powersOfTen = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const inverses = powersOfTen.map((power) => 1 / power);
/** Multiplying by this splits a double into halves whose products are exact (Dekker). */
const SPLITTER = 2 ** 27 + 1;
/** Far more than the rounding errors below, in units of the last digit. */
const MARGIN = 1e-6;

function upperHalf(value: number): number {
  const split = SPLITTER * value;
  return split - (split - value);
}

/** What rounding took from `product`, which is `left * right`. */
function productError(left: number, right: number, product: number): number {
  const leftHigh = upperHalf(left);
  const rightHigh = upperHalf(right);
  const leftLow = left - leftHigh;
  const rightLow = right - rightHigh;
  return leftHigh * rightHigh - product + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow;
}

/** Half the distance from a positive double to the next. The sum is rounded up to the next power of two (Rump). */
function halfGap(value: number): number {
  const shifted = value * 2 ** 53;
  return (shifted + value - shifted || 2 * value) * 2 ** -54;
}

/**
 * Whether a decimal of 16 or 17 digits is sure to print as itself after becoming a double. Most floats in JSON are
 * such, and printing each to find out would cost several times its parsing. `high` is its first nine digits, `low` the
 * rest, and `places` how many stand after the point.
 */
export function survivesDouble(high: number, low: number, digits: number, places: number): boolean {
  if (places < 0 || places >= powersOfTen.length) return false;
  const scale = powersOfTen[places] as number;
  const inverse = inverses[places] as number;
  const upper = high * (powersOfTen[digits - 9] as number);
  const estimate = (upper + low) * inverse;
  const product = estimate * scale;
  const remainder = upper - product + low - productError(estimate, scale, product);
  const nearest = estimate + remainder * inverse;
  // A double prints as the shortest decimal that rounds to it, and of those the nearest. Distances are in last digits.
  const error = remainder - (nearest - estimate) * scale;
  const reach = halfGap(nearest) * scale;
  const aboveShorter = (low % 10) - error;
  const isNearest = Math.abs(error) + MARGIN < 0.5 && Math.abs(error) + MARGIN < reach;
  return isNearest && aboveShorter > reach + MARGIN && 10 - aboveShorter > reach + MARGIN;
}
