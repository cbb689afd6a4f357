import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { finalFailure } from '../error.ts';
import { limits } from '../limits.ts';
import type { Json } from './json.ts';
import { parseForeignNumber, parseNumber } from './number-text.ts';
import { parseExactly } from './parse-exactly.ts';
import { scanJson } from './scan-json.ts';

/** Parses JSON that Bridle wrote itself. No number loses a digit. */
export function parseJson<Value = Json>(text: string): Value {
  return parseExactly(text, scanJson(text).longNumbers, parseNumber) as Value;
}

/** What people often write where JSON allows none of it, by the text at the fault. */
const slips: [RegExp, string][] = [
  [/^```/, 'Remove the Markdown fence'],
  [/^\/[/*]/, 'JSON has no comments'],
  [/^-?(NaN|Infinity)/, 'JSON has no NaN or Infinity'],
  [/^(True|False|None)/, 'Write true, false or null'],
  [/^['‘’“”]/, 'Use straight double quotes'],
  [/^\u00a0/, 'That is a no-break space'],
  [/^\0/, 'It looks like UTF-16: save it as UTF-8'],
];

function slipAt(text: string, offset: number): string | undefined {
  const rest = text.slice(offset, offset + 10);
  if (/^[\]}]/.test(rest) && text.slice(0, offset).trimEnd().endsWith(',')) return 'Remove the comma before it';
  return slips.find(([pattern]) => pattern.test(rest))?.[1];
}

/** What is wrong, and where. V8's message often lacks the place, and quotes the text, which may hold a secret. */
function syntaxFault(text: string, { message }: SyntaxError): string {
  let fault = message;
  const onError = (code: ParseErrorCode, offset: number, _length: number, line: number, column: number): never => {
    const words = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const slip = slipAt(text, offset);
    fault = `${words} at line ${line + 1} column ${column + 1}${slip ? `. ${slip}` : ''}`;
    throw new SyntaxError(fault);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Only a throw stops the visitor.
  }
  return fault.includes('"') ? 'it cannot be read' : fault;
}

/** Parses JSON from outside. `subject` opens the error's sentence, as in "The body". */
export function parseForeignJson(text: string, subject: string, readNumber = parseForeignNumber): Json {
  const json = text.startsWith('\uFEFF') ? text.slice(1) : text;
  try {
    const { depth, longNumbers } = scanJson(json);
    if (depth <= limits.jsonDepth) return parseExactly(json, longNumbers, readNumber);
  } catch (error) {
    if (error instanceof SyntaxError)
      throw finalFailure('invalid_json', `${subject} is not valid JSON: ${syntaxFault(json, error)}.`);
  }
  throw finalFailure('too_deep', `${subject} is nested deeper than the limit of ${limits.jsonDepth} levels.`);
}

/** The same where a text need not be JSON at all: undefined if it is not. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return parseForeignJson(text, 'The text');
  } catch {
    return undefined;
  }
}
