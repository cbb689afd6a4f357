import { orUndefined } from '@bridle/flow';
import { parseCode } from '@bridle/flow/code';
import { simple } from 'acorn-walk';
import type { Script } from './script.ts';

export const FILE_NAME = 'code';

type Program = ReturnType<typeof parseCode>;
type Part = Pick<Program, 'start' | 'end'> & { type: string };
type Insertion = [at: number, text: string];

const reckons = /^(Number|parseFloat|parseInt|BigInt|Decimal|Date)$/;
const searches = /^(includes|indexOf|lastIndexOf|startsWith|endsWith|localeCompare|has|get|test|exec)$/;

const passed = (name: string, { start, end }: Part): Insertion[] => [
  [start, ` ${name}((`],
  [end, '))'],
];

/** QuickJS notes no line for a declaration, a loop or a thrown text, and would blame an earlier one. */
function lineMarks(program: Program): Insertion[] {
  const insertions: Insertion[] = [];
  const mark = (statements: Part[]): void => {
    for (const { type, start } of statements) {
      if (type === 'VariableDeclaration') insertions.push([start, ';0;']);
      // An interrupt tells the place of the latest call.
      else if (/^(For|While|DoWhile|Labeled)Statement$/.test(type)) insertions.push([start, ';$here();']);
    }
  };
  simple(program, {
    Program: ({ body }) => mark(body),
    BlockStatement: ({ body }) => mark(body),
    SwitchCase: ({ consequent }) => mark(consequent),
    ThrowStatement: ({ argument }) => insertions.push(...passed('$thrown', argument)),
  });
  return insertions;
}

/** Passes whatever the code compares or reckons with through `$unmasked`, which fails on a marker. */
function markerGuards(program: Program, source: string): Insertion[] {
  const insertions: Insertion[] = [];
  const guard = (part: Part): void => {
    if (!['Literal', 'SpreadElement', 'PrivateIdentifier'].includes(part.type))
      insertions.push(...passed('$unmasked', part));
  };
  const isNothing = ({ start, end }: Part): boolean =>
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
  return insertions;
}

/** A function that gives the one of which a script is the body. Its lines keep their numbers. */
export function wrapSource({ source, names }: Script, isMasked: boolean): string {
  // What does not parse is left for QuickJS to refuse.
  const program = orUndefined(() => parseCode(source));
  const insertions = program ? [...lineMarks(program), ...(isMasked ? markerGuards(program, source) : [])] : [];
  insertions.sort(([left], [right]) => left - right);
  const pieces = insertions.map(([at, text], index) => source.slice(insertions[index - 1]?.[0] ?? 0, at) + text);
  const body = pieces.join('') + source.slice(insertions.at(-1)?.[0] ?? 0);
  return `(($thrown, $unmasked, $here = () => {}) => async function (${names}) {${body}\n})`;
}
