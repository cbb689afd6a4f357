import { orUndefined } from '@bridle/flow';
import { parseCode } from '@bridle/flow/code';
import { simple } from 'acorn-walk';
import type { Script } from './script.ts';

export const FILE_NAME = 'code';

const reckons = /^(Number|parseFloat|parseInt|BigInt|Decimal|Date)$/;
const searches = /^(includes|indexOf|lastIndexOf|startsWith|endsWith|localeCompare|has|get|test|exec)$/;

/** Passes whatever the code compares or reckons with through `$unmasked`, which fails on a marker. Lines stay. */
function withGuards(source: string): string {
  const program = orUndefined(() => parseCode(source));
  if (!program) return source;
  const insertions: [at: number, text: string][] = [];
  const guard = ({ type, start, end }: { type: string; start: number; end: number }): void => {
    if (!['Literal', 'SpreadElement', 'PrivateIdentifier'].includes(type))
      insertions.push([start, ' $unmasked(('], [end, '))']);
  };
  const isNothing = ({ start, end }: { start: number; end: number }): boolean =>
    /^(null|undefined|''|"")$/.test(source.slice(start, Math.min(end, start + 10)));
  simple(program, {
    BinaryExpression({ operator, left, right }) {
      // Joining texts, and asking whether there is a value, are as true of a marker.
      if (['+', 'instanceof'].includes(operator) || isNothing(left) || isNothing(right)) return;
      guard(left);
      guard(right);
    },
    UnaryExpression: ({ operator, argument }) => '+-~'.includes(operator) && guard(argument),
    SwitchStatement: ({ discriminant }) => guard(discriminant),
    CallExpression({ callee, arguments: [first] }) {
      const name = callee.type === 'MemberExpression' ? callee.property : callee;
      if (first && name.type === 'Identifier' && (reckons.test(name.name) || searches.test(name.name))) guard(first);
    },
  });
  insertions.sort(([left], [right]) => left - right);
  const pieces = insertions.map(([at, text], index) => source.slice(insertions[index - 1]?.[0] ?? 0, at) + text);
  return pieces.join('') + source.slice(insertions.at(-1)?.[0] ?? 0);
}

/** The function of which a script is the body, with the same numbers for its lines. */
export function wrapSource({ source, names }: Script, isMasked: boolean): string {
  return `(async function (${names}) {${isMasked ? withGuards(source) : source}\n})`;
}
