import { type DataField, fieldAt, isList } from '../data/fields.ts';

const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*`;
/** Brackets, with one more level inside. */
const ARGUMENTS = String.raw`\((?:[^()]|\([^()]*\))*\)`;
const STEP = String.raw`\s*\??\.${NAME}(?:${ARGUMENTS})?|(?:\?\.)?\[[^\[\]]*\]`;
/** A name and what follows it, as in `order.lines[0]` or `rows.filter(…).at(0)`. */
export const CHAIN = `(?<![\\p{L}\\d_$.])${NAME}(?:${STEP})*`;

const steps = new RegExp(STEP, 'gu');
const keepsList = /^(filter|slice|sort|toSorted|reverse|toReversed|concat)\(/;
const picksItem = /^(find|findLast|at|pop|shift)\(/;
const DEEPEST = 8;

function follow(field: DataField, step: string): DataField | undefined {
  const key = step.trim().replace(/^\??\./, '');
  const [, quoted] = /^\[["'](.*)["']\]$/.exec(key) ?? [];
  if (!isList(field)) return fieldAt(field, quoted ?? key);
  if (keepsList.test(key)) return field;
  return picksItem.test(key) || key.startsWith('[')
    ? fieldAt(field, Number(/^\[(\d+)\]$/.exec(key)?.[1] ?? 0))
    : undefined;
}

/** Where a name was last given a value: the chain that it comes from, and the step from that to the name. */
function bindingOf(name: string, before: string): { at: number; chain: string } | undefined {
  const own = `${name.replaceAll('$', '\\$')}(?![\\p{L}\\d_$])`;
  const each = 'map|flatMap|filter|forEach|find|findLast|findIndex|some|every|sort|toSorted';
  const opening = String.raw`\(\s*(?:async\s*)?(?:function\s*)?\(?\s*`;
  const forms: [pattern: string, step: string][] = [
    [String.raw`(?:const|let|var)\s+${own}\s*=\s*(${CHAIN})`, ''],
    [String.raw`(?:const|let|var)\s*\{(?:[^{}]*,)?\s*${own}[^{}:]*\}\s*=\s*(${CHAIN})`, `.${name}`],
    [String.raw`${own}\s+of\s+(${CHAIN})`, '[0]'],
    [String.raw`(${CHAIN})\s*\??\.(?:${each})${opening}${own}`, '[0]'],
    [String.raw`(${CHAIN})\s*\??\.(?:reduce|sort|toSorted)${opening}${NAME}\s*,\s*${own}`, '[0]'],
    [String.raw`groupBy\(\s*(${CHAIN})\s*,\s*\(?\s*${own}`, '[0]'],
  ];
  const found = forms.flatMap(([pattern, step]) =>
    Array.from(before.matchAll(new RegExp(pattern, 'gu')), (match) => ({ at: match.index, chain: match[1] + step })),
  );
  return found.sort((left, right) => left.at - right.at).at(-1);
}

/**
 * The data that a chain stands for, as far as it can be traced to a variable through assignments, loops and callbacks.
 * It goes by the text `before` it, since code that is being typed does not parse.
 */
export function fieldOf(chain: string, before: string, variables: DataField[], depth = 0): DataField | undefined {
  const [name = ''] = new RegExp(NAME, 'u').exec(chain) ?? [];
  const binding = depth < DEEPEST ? bindingOf(name, before) : undefined;
  let field = binding
    ? fieldOf(binding.chain, before.slice(0, binding.at), variables, depth + 1)
    : variables.find(({ path }) => path[0] === name);
  for (const [step] of chain.slice(name.length).matchAll(steps)) field &&= follow(field, step);
  return field;
}
