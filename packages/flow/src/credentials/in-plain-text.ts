import { guessSecret, type SecretGuess } from './looks-secret.ts';
import { credentialShapes, looksRandom } from './secret-values.ts';

export interface FoundSecret extends SecretGuess {
  start: number;
  end: number;
  /** What the text calls it. */
  name?: string;
}

/** `name=value`, `name: value`, `"name": "value"` and `<name>value<`. The look-ahead lets one hold another. */
const named =
  /(?<![\w.-])([A-Za-z_][\w.-]{0,63})(?:["']? ?[:=] ?|>)(?:(?:Bearer|Basic|Token) )?(?=(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s&;,"'<>#{}[\]()]{1,4096})))/dg;
const urlPassword = /:\/\/[^\s/:@]{0,256}:([^\s/@]{1,256})@/dg;
const bearer = /\bBearer ((?=[\w.~+/-]{0,64}\d)[\w.~+/-]{8,}=*)/dg;

/** Where the last group that took part in a match stands. */
function captured({ indices }: RegExpExecArray): [start: number, end: number] {
  return indices?.findLast(Boolean) ?? [0, 0];
}

/** The credentials that show in a text as it stands. `inUrls` adds those that only a URL's path gives away. */
export function* secretsInPlainText(text: string, inUrls: Iterable<FoundSecret> = []): Generator<FoundSecret> {
  for (const [pattern, reason] of credentialShapes) {
    for (const { 0: found, index } of text.matchAll(pattern)) {
      yield { start: index, end: index + found.length, reason, unsure: false };
    }
  }
  for (const match of [...text.matchAll(urlPassword), ...text.matchAll(bearer)]) {
    const [start, end] = captured(match);
    yield { start, end, reason: 'A credential inside a longer value', unsure: false };
  }
  let [outerEnd, depth] = [0, 0];
  for (const match of text.matchAll(named)) {
    const [start, end] = captured(match);
    depth = start < outerEnd ? depth + 1 : 0;
    if (match[4] !== undefined && depth === 0) outerEnd = end;
    // Text such as a=a=a=… would be read again for each of its names.
    if (depth > 8) continue;
    const [name, value] = [match[1] as string, text.slice(start, end)];
    // "Forgot password: please help" is a sentence.
    const isProse =
      match[4] !== undefined &&
      match[0].endsWith(': ') &&
      /^\p{L}?\p{Ll}+\W?$/u.test(value) &&
      /^ \w/.test(text.slice(end, end + 2));
    const guess = isProse || /[?=]./.test(value.replace(/=+$/, '')) ? undefined : guessSecret(name, value);
    if (guess) yield { start, end, name, ...guess };
  }
  yield* inUrls;
  for (const { 0: word, index } of text.matchAll(/(?<=^|\s)[\w+/-]{24,}=*(?=[.,]?(?:\s|$))/g)) {
    if (word.length < text.length && looksRandom(word)) {
      yield { start: index, end: index + word.length, reason: 'Long and random, as a key is', unsure: true };
    }
  }
}
