import { finalFailure, isJsonObject, type Json, parseForeignJson, tryParseJson } from '@bridle/flow';
import { checkMarkupSize } from '../failures.ts';
import type { DocumentSource, ReadOptions } from '../options.ts';
import type { PieceWriter } from '../pieces.ts';
import type { Reader } from '../reader.ts';
import { RowList } from '../tables/row-list.ts';
import { decodeText, withoutFence } from './decode.ts';
import { readAsWritten } from './plain.ts';

/** One value, or a list of those on each line. */
function parse(source: DocumentSource, options: ReadOptions): Json {
  checkMarkupSize(source.bytes.length, 'The JSON');
  const text = withoutFence(decodeText(source, options));
  const firstLine = /^\s*([{[][^\n]*)\n\s*\S/.exec(text)?.[1];
  if (firstLine === undefined || tryParseJson(firstLine) === undefined) {
    const value = parseForeignJson(text, 'The file');
    return /\.(jsonl|ndjson)$/i.test(source.name ?? '') ? [value] : value;
  }
  return text.split('\n').flatMap((line, index) => (line.trim() ? [parseForeignJson(line, `Line ${index + 1}`)] : []));
}

/** Gives a list of objects as rows. It may be wrapped, as in `{"items": […]}`. */
export function addListOf(data: Json, options: ReadOptions, result: PieceWriter): void {
  const isRows = (value: Json): value is Json[] => Array.isArray(value) && value.every(isJsonObject);
  const listsIn = (value: Json): Json[][] =>
    isRows(value) ? [value] : isJsonObject(value) ? Object.values(value).flatMap(listsIn) : [];
  const lists = listsIn(data);
  const filled = lists.filter((list) => list.length > 0);
  if (lists.length === 0 || filled.length > 1) {
    const found = lists.length === 0 ? 'no list of objects' : 'several lists of objects';
    throw finalFailure('no_table', `The file has ${found}. Read it as data.`);
  }
  const rows = new RowList(result, options);
  filled[0]?.every((row) => rows.add(row, JSON.stringify));
  rows.finish();
}

export const json: Reader = {
  text: readAsWritten(),
  rows: (source, options, result) => addListOf(parse(source, options), options, result),
  data: (source, options, result) => result.add('data', parse(source, options)),
};
