import type { Parsed } from '@bridle/api';
import type { ColumnType } from '@bridle/flow/tables';

type Spelling = Pick<Parsed<'POST /api/tables/:name/imports', 'body'>, 'decimalMark' | 'dateOrder'>;

const grouped = {
  '.': /^[+-]?(\d{1,3}(?:[,\s']\d{3})+|\d+)(?:\.\d+)?$/,
  ',': /^[+-]?(\d{1,3}(?:[.\s']\d{3})+|\d+)(?:,\d+)?$/,
};
const localDate = /^(\d\d?)[./-](\d\d?)[./-](\d{4})(?:,? (\d\d?)(:\d\d(?::\d\d)?))?$/;

/** A file's number or date as a table reads it, once its writer has said which of two readings is meant. */
export function respelled(type: ColumnType, text: string, { decimalMark, dateOrder }: Spelling): string {
  if (type === 'number' && decimalMark) {
    const [number, whole = ''] = grouped[decimalMark].exec(text.trim()) ?? [];
    if (number) return number.replace(whole, whole.replace(/\D/g, '')).replace(',', '.');
  }
  const [date, first = '', second = '', year, hour, rest] =
    (type === 'time' && dateOrder && localDate.exec(text.trim())) || [];
  if (!date) return text;
  const [day, month] = dateOrder === 'day-first' ? [first, second] : [second, first];
  return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${hour ? ` ${hour.padStart(2, '0')}${rest}` : ''}`;
}
