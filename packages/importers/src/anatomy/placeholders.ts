import type { ApiParameter } from '@bridle/flow';
import { looksSecret, snakeCase } from '@bridle/flow/credentials';
import { type Stretch, stretchesOf } from '../stretch.ts';

const anywhere = [
  /\{\{ ?[$A-Za-z_][\w. -]{0,63}\}\}/,
  /\$\{[A-Za-z_][\w:.-]{0,63}\}/,
  /\$env:\w+/,
  /\$[A-Z]{2,}(?:_[A-Z\d]+)+\b/,
  /%[A-Z]{2,}(?:_[A-Z\d]+)+%/,
  /<(?:[A-Z]+(?:[_ -][A-Z]+)+|[Yy]our[_ -][\w -]{1,40})>/,
  /(?<![A-Za-z\d])(?:YOUR|INSERT|REPLACE)(?:[_-][A-Z\d]+)+\b/,
].map(({ source }) => source);
const alone =
  /^(?:<[A-Za-z][\w -]{0,40}>|\$[A-Z]{3,}|%[A-Z]{3,}%|\[[A-Z]+(?:[_ ][A-Z]+)+\]|[Yy]our(?:[_-][A-Za-z]+)+|(?:[A-Z]+_)*(?:API_?KEY|TOKEN|SECRET|PASSWORD)(?:_HERE)?|[A-Z_]+_HERE|[xX*]{6,})$/;
/** A value that was blanked out before it was shared: `sk-...`, `••••1234`, `ghp_xxxx`, `[REDACTED]`. */
const blanked =
  /^(?:(?:[a-z]{2,10}[_-]){0,3}(?:\.{3}|…|x{4,})\w{0,4}(?<!^x{4}\w*)|[\w-]{0,12}(?:[•●·∙]{3,}|\*{4,})\w{0,4}|\*{3}|[[(*_]{0,3}redacted[\])*_]{0,3}|\[(?:hidden|filtered|masked|removed|secret|token)\])$/i;
/** Only in a credential's place is `abc...` not a sentence. */
const shortened = /^[\w-]{0,20}(?:\.{3}|…)[\w-]{0,8}$/;
/** GitHub's and Google's docs write a path's variables in capitals. `USD` and `EUR_USD` are values. */
const capitals =
  /^(?:(?:[A-Z]+_)*(?:ID|NUMBER|NAME|SLUG|SHA|KEY|UUID)|OWNER|REPO|ORG|USER(?:NAME)?|BRANCH|REF|PATH|TAG|PROJECT|ENTERPRISE|LOCATION|REGION|BUCKET)$/;
const inBraces = /\{[A-Za-z_][\w-]{0,63}\}/;
const commonWord =
  /_|^(?:id|key|token|secret|password|query|email|phone|name|value|string|text|date|apikey|user(?:name)?)$/;

/** The name inside a placeholder: `API_KEY` in `${YOUR_API_KEY}`. */
export function placeholderName(text: string): string {
  return text.replace(/^\$\{?env:|^\W+|\W+$/g, '').replace(/^(?:your|insert|replace)[_ -]|[_ -]here$/gi, '');
}

/** People leave the brackets around a real key. */
function standsIn(text: string): boolean {
  return looksSecret('', text.replace(/^\W+|\W+$/g, '')) === undefined;
}

/** Recognises what stands in for a value that a person must still supply. */
export class Placeholders {
  /** Matches those that are unmistakable in any text. */
  readonly source: string;
  readonly #inText: RegExp;
  readonly #inPath: RegExp;

  /** `variables` are those that the shell would have expanded. */
  constructor(variables: string[]) {
    const literals = variables.map((variable) => `${RegExp.escape(variable)}${/\w$/.test(variable) ? '(?!\\w)' : ''}`);
    this.source = [...literals, ...anywhere].join('|');
    this.#inText = new RegExp(this.source, 'g');
    this.#inPath = new RegExp(`${this.source}|${inBraces.source}|^:[A-Za-z_]\\w*|<[A-Za-z][\\w -]{0,40}>`, 'g');
  }

  /** Where they stand in a value of that place and name. */
  find(text: string, place: ApiParameter['in'], name = ''): Stretch[] {
    const word = inBraces.exec(text)?.[0] === text ? snakeCase(text) : undefined;
    // Alone, {roads} could as well be data.
    const isBraced =
      word !== undefined && (place === 'header' || commonWord.test(word) || snakeCase(name).endsWith(word));
    const isOwnName = /^[A-Z]+(?:_[A-Z]+)+$/.test(text) && snakeCase(name).endsWith(text.toLowerCase());
    const isInCapitals = place === 'path' ? capitals.test(text) : isOwnName;
    const isBlanked = blanked.test(text) || (shortened.test(text) && looksSecret(name, undefined) !== undefined);
    if (isBlanked || ((isBraced || isInCapitals || alone.test(text)) && standsIn(text)))
      return [{ start: 0, end: text.length }];
    const pattern = place === 'path' || place === 'host' ? this.#inPath : this.#inText;
    return stretchesOf(text, pattern).filter(({ start, end }) => standsIn(text.slice(start, end)));
  }
}
