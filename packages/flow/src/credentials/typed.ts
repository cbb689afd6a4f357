import { formatPath, type Path } from '../json/paths.ts';
import { secretsInPlainText } from './in-plain-text.ts';
import { guessSecret, type SecretGuess } from './looks-secret.ts';
import { credentialShapes } from './secret-values.ts';

/** A credential that someone has typed. */
export interface TypedCredential extends SecretGuess {
  text: string;
}

const markup = /\{[{%][^{}]*\}/g;
const placeholder = /^[$<[]|your|example|placeholder|change_?me|xxxx|\*\*\*|\.\.\./i;

const hasDigitAndLetter = (text: string): boolean => /\d/.test(text) && /[a-z]/i.test(text);

/** The credentials in prose or code. There, only a sure sign counts. */
export function credentialsInText(typed: string, isCode: boolean): TypedCredential[] {
  // People write "the password is …" to a model.
  const text = typed.replaceAll(' is ', ': ');
  return [...secretsInPlainText(text)].flatMap(({ start, end, name, reason, unsure }) => {
    const value = text.slice(start, end).replace(/\.$/, '');
    const hasShape = credentialShapes.some(([, shape]) => shape === reason) && name === undefined;
    const isQuoted = /["'=]/.test(text[start - 1] ?? '') && /["'&]/.test(text[end] ?? '');
    const isValue =
      name === undefined ||
      (value.length >= 8 && !/\s/.test(value) && hasDigitAndLetter(value) && (isQuoted || !isCode));
    const isStandIn = placeholder.test(value) || value.includes('{');
    return hasShape || (!unsure && isValue && !isStandIn) ? [{ text: value, reason, unsure: false }] : [];
  });
}

/** A whole value that is a credential by its name. In a header or a query, a fair guess counts too. */
function inField(path: Path, value: string): TypedCredential[] {
  const isSent = path[0] === 'with' && (path[1] === 'headers' || path[1] === 'params');
  const text = value.replace(/^(?:Basic|Bearer|Token) +/i, '');
  if (/\{[{%]|\s/.test(text) || placeholder.test(text) || text.length < 6) return [];
  const guess = isSent || hasDigitAndLetter(text) ? guessSecret(formatPath(path.slice(-1)), text) : undefined;
  return guess && (isSent || !guess.unsure) ? [{ ...guess, text }] : [];
}

/** The credentials in one text of a node's config, and whether any stands inside a template's markup. */
export function credentialsInSetting(path: Path, text: string): { found: TypedCredential[]; isInMarkup: boolean } {
  // A code node's JavaScript, which holds no template.
  if (path[0] === 'source') return { found: credentialsInText(text, true), isInMarkup: false };
  const inMarkup = credentialsInText(text.match(markup)?.join('\n') ?? '', true);
  const all = [...credentialsInText(text.replace(markup, '{'), false), ...inMarkup, ...inField(path, text)];
  const found = [...new Map(all.toReversed().map((credential) => [credential.text, credential])).values()];
  return { found, isInMarkup: inMarkup.length > 0 };
}
