import { asText, ExactNumber, type Json } from '@bridle/flow';
import mysql, { type FieldPacket, type TypedParameterValue } from 'mysql2';
import { readJson, readNumeral } from '../row-collector.ts';

export type Bound = string | null | TypedParameterValue;

const { Types, TypedParameter } = mysql;

/** The shortest decimal that is the same single-precision number. */
function readFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

function readOther(value: Json | Buffer): Json {
  return value instanceof Buffer ? `\\x${value.toString('hex')}` : (value as Json);
}

/** Reads what the driver gives for a column. A TIMESTAMP is in the session's zone, which only `isUtc` names. */
export function readerOf(field: FieldPacket, isUtc: boolean): (value: never) => Json {
  if (field.extendedFormat === 'json') return readJson;
  switch (field.columnType) {
    case Types.JSON:
      return readJson;
    case Types.LONGLONG:
    case Types.DECIMAL:
    case Types.NEWDECIMAL:
      return readNumeral;
    case Types.FLOAT:
      return readFloat;
    case Types.BIT:
      return (bits: Buffer) => readNumeral(BigInt(`0x0${bits.toString('hex')}`).toString());
    case Types.DATETIME:
    case Types.TIMESTAMP: {
      const zone = isUtc && field.columnType === Types.TIMESTAMP ? 'Z' : '';
      return (text: string) => text.replace(' ', 'T').replace(/\.0*$|(\.\d*?)0+$/, '$1') + zone;
    }
    default:
      return readOther;
  }
}

/** A number is never bound as a double, which would make inexact all that it is compared or reckoned with. */
export function writeValue(value: Json): Bound {
  if (value === null) return null;
  if (typeof value === 'boolean') return TypedParameter.TINY(Number(value));
  if (typeof value !== 'number' && !(value instanceof ExactNumber)) return asText(value);
  const text = String(value);
  if (/^-?\d{1,18}$/.test(text)) return TypedParameter.LONGLONG(text);
  // A decimal has at most 65 digits, 30 of them after the point.
  const isDecimal = text.length <= 67 && /^-?\d{1,65}(\.\d{1,30})?$|^-?\d(\.\d+)?e-[1-9]$/.test(text);
  if (isDecimal) return TypedParameter.NEWDECIMAL(text);
  return typeof value === 'number' ? TypedParameter.DOUBLE(value) : text;
}
