import { type CurlOption, curlOptions } from './option-table.ts';
import { refuse } from './refusal.ts';

/** One use of an option. A URL that stands alone is a use of `url`. */
export interface Given {
  name: string;
  /** As a message names it: `-d` or `--data`. */
  spelled: string;
  value: string;
  /** False for a `--no-` form. */
  on: boolean;
}

/** The options of a command, in order. */
export class Options {
  readonly notes: Set<string>;
  readonly #given: Given[] = [];
  /** The options that are left out, by the reason. */
  readonly #leftOut = new Map<string, Set<string>>();

  constructor(args: string[], notes: string[]) {
    this.notes = new Set(notes);
    const rest = args.values();
    let ended = false;
    for (const arg of rest) {
      const word = ended ? arg : straightenDashes(arg);
      if (ended || !/^-./s.test(word)) this.#given.push({ name: 'url', spelled: '--url', value: word, on: true });
      else if (word === '--') ended = true;
      else if (word.startsWith('--')) this.#readLong(word, rest);
      else this.#readCluster(word, rest);
    }
    for (const [why, names] of this.#leftOut)
      this.notes.add(`${[...names].join(', ')} ${names.size > 1 ? 'are' : 'is'} left out: ${why}.`);
  }

  all(...names: string[]): Given[] {
    return this.#given.filter(({ name }) => names.includes(name));
  }

  /** The value of an option for which the last use wins. */
  last(name: string): string | undefined {
    const uses = this.all(name);
    const { spelled, value } = uses.at(-1) ?? {};
    if (uses.some((use) => use.value !== value))
      this.notes.add(`${spelled} is given more than once. Only the last is used, as in curl.`);
    return value;
  }

  isOn(...names: string[]): boolean {
    return this.all(...names).at(-1)?.on ?? false;
  }

  #readLong(word: string, rest: Iterator<string, undefined>): void {
    const [spelled = ''] = word.split('=', 1);
    const attached = word.length > spelled.length ? word.slice(spelled.length + 1) : undefined;
    const negated = spelled.startsWith('--no-') ? curlOptions.get(`--${spelled.slice(5)}`) : undefined;
    if (negated?.takesValue === false) {
      if (negated.note) this.#leaveOut(spelled, negated.note);
      this.#given.push({ name: negated.name, spelled, value: '', on: false });
      return;
    }
    if (spelled.startsWith('--expand-'))
      refuse("--expand- options use curl's own variables. Put their values in the command.");
    const option = curlOptions.get(spelled) ?? abbreviated(spelled) ?? refuseUnknown(spelled);
    if (attached !== undefined && !option.takesValue)
      refuse(`${spelled} takes no value. Remove the = and what follows.`);
    this.#add(option, spelled, attached, rest);
  }

  #readCluster(word: string, rest: Iterator<string, undefined>): void {
    for (let at = 1; at < word.length; at++) {
      const spelled = `-${word[at]}`;
      const option = curlOptions.get(spelled) ?? refuseUnknown(spelled);
      this.#add(option, spelled, word.slice(at + 1) || undefined, rest);
      if (option.takesValue) return;
      if (at > 100) refuse('More than 100 short options are joined in one word. Check the quotes around each value.');
    }
  }

  #add(option: CurlOption, spelled: string, attached: string | undefined, rest: Iterator<string, undefined>): void {
    const { name, takesValue, refusal, note } = option;
    if (refusal) refuse(`${spelled}${spelled === `--${name}` ? '' : ` (--${name})`} ${refusal}.`);
    const value = takesValue ? (attached ?? rest.next().value) : '';
    if (value === undefined) refuse(`${spelled} has no value. Add it, or copy the whole command.`);
    if (note) this.#leaveOut(spelled, note);
    this.#given.push({ name, spelled, value, on: true });
  }

  #leaveOut(spelled: string, why: string): void {
    this.#leftOut.getOrInsertComputed(why, () => new Set()).add(spelled);
  }
}

/** Editors turn both `-` and `--` into one long dash, so the name decides which it was. */
function straightenDashes(word: string): string {
  const dashes = /^[-‐-―−]{1,2}/.exec(word)?.[0] ?? '';
  if (/^-*$/.test(dashes)) return word;
  const rest = word.slice(dashes.length);
  const long = dashes.length > 1 || /^[a-z\d]+-[a-z\d-]+$/.test(rest) || curlOptions.has(`--${rest.split('=', 1)[0]}`);
  return `${long ? '--' : '-'}${rest}`;
}

/** Before 8.8, curl takes the beginning of a name when only one option has it. */
function abbreviated(spelled: string): CurlOption | undefined {
  const matches = [...curlOptions].filter(([name]) => name.startsWith(spelled));
  return matches.length === 1 ? matches[0]?.[1] : undefined;
}

function refuseUnknown(spelled: string): never {
  // A value may be stuck to the name.
  const stuckTo = [...curlOptions].find(([name, { takesValue }]) => takesValue && spelled.startsWith(name))?.[0];
  const shown = stuckTo ?? /^--?[A-Za-z][a-z-]{0,23}/.exec(spelled)?.[0] ?? spelled.slice(0, 2);
  refuse(`${shown}${shown === spelled ? '' : '…'} is not an option of curl. Check its spelling, or remove it.`);
}
