import { filterNames, takingField } from '@bridle/flow';
import { type DataField, fieldAt, glimpseOf, isList, spellPath, spellStep, stepsInside } from './fields.ts';

/** What a text is, which decides how a reference is written into it. */
export type Syntax = 'text' | 'json' | 'condition';

/** Replaces the text from `start` up to `end`, and leaves the caret at `caret`. */
export interface Insertion {
  text: string;
  start: number;
  end: number;
  caret: number;
}

export interface Completion {
  name: string;
  /** A glimpse of a field's value, or an example of a filter's arguments. */
  glimpse: string;
  insertion: Insertion;
}

const MOST_COMPLETIONS = 50;
const quoted = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const step = String.raw`\.[\w-]+|\[(?:-?\d+|${quoted})\]`;
/** A root and its finished steps, then the name that is being typed. Before it stands no filter's bar. */
const unfinishedReference = new RegExp(String.raw`(?<![\w.\]-]|\|\s*)(?:([A-Za-z_][\w-]*)((?:${step})*)\.)?([\w-]*)$`);

/** The Liquid that stands between the last opening braces and the caret, if they are still open. */
function openExpression(before: string, syntax: Syntax): string | undefined {
  const opening = Math.max(before.lastIndexOf('{{'), before.lastIndexOf('{%'));
  if (syntax === 'condition') return before;
  const expression = before.slice(opening + 2);
  if (opening < 0 || /[%}]\}/.test(expression)) return undefined;
  return syntax === 'json' ? expression.replace(/\\(["\\])/g, '$1') : expression;
}

const inJsonString = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Writes a reference over a selection, with the braces and quotes that its place needs. */
export function insertReference(
  text: string,
  start: number,
  end: number,
  reference: string,
  syntax: Syntax,
): Insertion {
  const before = text.slice(0, start);
  let written = openExpression(before, syntax) === undefined ? `{{ ${reference} }}` : reference;
  if (syntax === 'json') {
    const isInString = before.replace(/\\./g, '').split('"').length % 2 === 0;
    written = isInString ? inJsonString(written) : JSON.stringify(written);
  }
  return { text: written, start, end, caret: start + written.length };
}

/** The field inside another that a step, as it was typed, names. */
function follow(field: DataField, typed: string): DataField {
  const inner = typed.startsWith('.') ? typed.slice(1) : typed.slice(1, -1);
  if (/^\[-?\d/.test(typed)) return fieldAt(field, Number(inner));
  const known = stepsInside(field).find((name) => spellStep(name) === typed);
  return fieldAt(field, known ?? inner.replace(/^["']|["']$/g, ''));
}

/** The arguments of the filters that are most used, which are offered first. */
const exampleArguments: Record<string, string> = {
  default: '"none"',
  size: '',
  where: '"status", "paid"',
  map: '"id"',
  sum: '"total"',
  sort: '"name"',
  join: '", "',
  plus: '1',
  minus: '1',
  times: '2',
  divided_by: '2',
  round: '2',
  date: '"%Y-%m-%d"',
  append: '"!"',
  replace: '"old", "new"',
  split: '","',
  truncate: '80',
  money: '"EUR", "de"',
  format_number: '2, "en"',
  parse_number: '"de"',
};

/** The filters whose names hold what is typed, those that begin with it first. */
function filtersLike(typed: string, start: number, end: number, lead: string): Completion[] {
  if (filterNames.includes(typed)) return [];
  return [...new Set([...Object.keys(exampleArguments), ...filterNames])]
    .filter((name) => name.includes(typed))
    .toSorted((a, b) => Number(b.startsWith(typed)) - Number(a.startsWith(typed)))
    .map((name) => ({
      name,
      glimpse: exampleArguments[name] ?? '',
      insertion: { text: lead + name, start, end, caret: start + lead.length + name.length },
    }));
}

/** A list, the filters that leave its items as they are, and the open quotes of a filter that names their field. */
const unfinishedField = new RegExp(
  String.raw`([A-Za-z_][\w-]*)((?:${step})*)\s*(?:\|\s*(?:where|reject|sort|uniq|compact|reverse)[^|]*)*\|\s*(\w+):\s*(["'])([\w -]*)$`,
);

/** The fields of a list's items that could go on in `orders | sum: "to`. */
function itemFieldsLike(
  expression: string,
  roots: readonly DataField[],
): { name: string; glimpse: string; typed: string; quote: string }[] {
  const [, root, steps = '', filter = '', quote = '', typed = ''] = unfinishedField.exec(expression) ?? [];
  const top = takingField.test(filter) && roots.find(({ path }) => path[0] === root);
  const list = top && (steps.match(new RegExp(step, 'g')) ?? []).reduce(follow, top);
  if (!list || !isList(list)) return [];
  const item = fieldAt(list, 0);
  return stepsInside(item)
    .map(String)
    .filter((name) => /^[^"'\\.[{}]+$/.test(name) && name.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, MOST_COMPLETIONS)
    .map((name) => ({ name, glimpse: glimpseOf(fieldAt(item, name).value), typed, quote }));
}

/** What could follow at the caret, best first. Nothing outside braces, and inside quotes only a filter's field. */
export function completionsAt(text: string, caret: number, syntax: Syntax, roots: readonly DataField[]): Completion[] {
  const expression = openExpression(text.slice(0, caret), syntax)?.slice(-1000);
  if (expression === undefined) return [];
  const end = caret + (/^[\w-]*/.exec(text.slice(caret))?.[0].length ?? 0);
  if (/["']/.test(expression.replace(new RegExp(quoted, 'g'), '')))
    return itemFieldsLike(expression, roots).map(({ name, glimpse, typed, quote }) => {
      const closing = /^\\?["']/.test(text.slice(end)) ? '' : quote;
      const written = syntax === 'json' ? inJsonString(name + closing) : name + closing;
      const start = caret - typed.length;
      return { name, glimpse, insertion: { text: written, start, end, caret: start + written.length } };
    });
  const filter = /\|\s*(\w*)$/.exec(expression)?.[1];
  if (filter !== undefined) return filtersLike(filter, caret - filter.length, end, expression.endsWith('|') ? ' ' : '');
  const [found, root, steps = '', typed = ''] = unfinishedReference.exec(expression) ?? [];
  const isJustOpened = syntax !== 'condition' && expression.trim() === '' && /\{\{\s*$/.test(text.slice(0, caret));
  if (found === undefined || (found === '' && !isJustOpened) || (!root && /^[\d-]/.test(typed))) return [];

  const top = roots.find(({ path }) => path[0] === root);
  const parent = top && (steps.match(new RegExp(step, 'g')) ?? []).reduce(follow, top);
  if (root && !parent) return [];
  const names = parent && (isList(parent) ? [0, 'first', 'last', 'size'] : stepsInside(parent));
  const wanted = typed.toLowerCase();
  const placeOf = (name: string | number | undefined): number => String(name).toLowerCase().indexOf(wanted);
  const fitting = (parent && names ? names.map((name) => fieldAt(parent, name)) : roots)
    .filter(({ path }) => (parent ? placeOf(path.at(-1)) >= 0 : placeOf(path[0]) === 0))
    .toSorted((a, b) => Math.sign(placeOf(a.path.at(-1))) - Math.sign(placeOf(b.path.at(-1))));
  if (fitting.some(({ path }) => path.at(-1) === typed) && fitting.length === 1) return [];

  const start = caret - typed.length - (parent ? 1 : 0);
  const isInOutput = text.lastIndexOf('{{', start) > text.lastIndexOf('{%', start);
  const closing = isInOutput && !/^(?:(?!\{[{%]).)*\}\}/.test(text.slice(end)) ? ' }}' : '';
  return fitting.slice(0, MOST_COMPLETIONS).map((field) => {
    const spelled = parent ? spellStep(field.path.at(-1) ?? '') : spellPath(field.path);
    const written = (text[start - 1] === '{' ? ' ' : '') + (syntax === 'json' ? inJsonString(spelled) : spelled);
    const last = field.path.at(-1);
    return {
      name: typeof last === 'number' ? `[${last}]` : String(last),
      glimpse: glimpseOf(field.value),
      insertion: { text: written + closing, start, end, caret: start + written.length },
    };
  });
}
