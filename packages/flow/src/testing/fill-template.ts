import type { Json } from '../json/json.ts';
import type { Encoding } from '../templates/encodings.ts';
import { compileCondition, compileTemplate } from '../templates/template.ts';

type Values = Record<string, Json>;

const now = Date.UTC(2027, 0, 2, 3, 4);

export function fill(source: Json, values: Values = {}, encoding?: Encoding): Json {
  return compileTemplate(source, ['value'], encoding).fill({ values, now });
}

export function holds(source: string, values: Values = {}): boolean {
  return compileCondition(source, ['when']).fill({ values, now });
}
