import { credentialShapes, guessSecret, secretsInPlainText } from '../../credentials/index.ts';
import { isJsonObject, type Json, type JsonObject, mapStrings } from '../../json/json.ts';
import { formatPath, type Path } from '../../json/paths.ts';
import type { Fix } from '../finding.ts';
import type { Rule, Verdict } from './rule.ts';

interface Credential {
  text: string;
  reason: string;
  unsure: boolean;
}

const markup = /\{[{%][^{}]*\}/g;
const placeholder = /^[$<[]|your|example|placeholder|change_?me|xxxx|\*\*\*|\.\.\./i;

const hasDigitAndLetter = (text: string): boolean => /\d/.test(text) && /[a-z]/i.test(text);

/** The credentials in prose or code. There, only a sure sign counts. */
function inText(typed: string, isCode: boolean): Credential[] {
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
function inField(path: Path, value: string): Credential[] {
  const isSent = path[0] === 'with' && (path[1] === 'headers' || path[1] === 'params');
  const text = value.replace(/^(?:Basic|Bearer|Token) +/i, '');
  if (/\{[{%]|\s/.test(text) || placeholder.test(text) || text.length < 6) return [];
  const guess = isSent || hasDigitAndLetter(text) ? guessSecret(formatPath(path.slice(-1)), text) : undefined;
  return guess && (isSent || !guess.unsure) ? [{ ...guess, text }] : [];
}

function* strings(value: Json, path: Path): Generator<[Path, string]> {
  if (typeof value === 'string') yield [path, value];
  else if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* strings(item, [...path, index]);
  else if (isJsonObject(value)) for (const [key, item] of Object.entries(value)) yield* strings(item, [...path, key]);
}

function replaceIn(node: string, path: Path, found: Credential[], takesSecrets: boolean): Fix {
  const name = `${node}_${path.at(-1)}`.toUpperCase().replace(/\W/g, '_').slice(0, 60);
  const isSecret = takesSecrets && path[0] === 'with';
  const replacement = (index: number): string =>
    isSecret ? `{{ secrets.${name}${index ? `_${index + 1}` : ''} }}` : '[removed]';
  const replace = (text: string): string =>
    found.reduce((changed, credential, index) => changed.replaceAll(credential.text, replacement(index)), text);
  const field = String(path[0]);
  const change = (config: JsonObject): JsonObject => ({
    ...config,
    [field]: mapStrings(config[field] ?? null, replace),
  });
  return { label: isSecret ? `Read it from the secret ${name}` : 'Remove it', node, change };
}

function verdict(place: string, found: Credential[], fix?: Fix): Verdict[] {
  const worst = found.find(({ unsure }) => !unsure) ?? found[0];
  if (!worst) return [];
  const reason = worst.reason.replace(/^./, (letter) => letter.toLowerCase());
  return [
    {
      category: 'SECRET_EXPOSURE',
      severity: worst.unsure ? 'medium' : 'high',
      explanation: `A credential ${worst.unsure ? 'may be' : 'is'} typed into ${place} (${reason}). Whoever reads the flow or its versions has it. Keep it in Settings → Secrets.`,
      facts: [place, found.map(({ text }) => text)],
      fix,
    },
  ];
}

/** SECRET_EXPOSURE: a credential in a node's config or in its Python. No finding quotes it. */
export const credentials: Rule = ({ id, config }, { trace }) => {
  const spec = trace.tools.get(id)?.binding.spec;
  const definition = spec?.custom?.definition;
  const inConfig = [...strings(config, [])].flatMap(([path, text]) => {
    const inMarkup = inText(text.match(markup)?.join('\n') ?? '', true);
    const all = [...inText(text.replace(markup, '{'), false), ...inMarkup, ...inField(path, text)];
    const found = [...new Map(all.toReversed().map((credential) => [credential.text, credential])).values()];
    if (found.length === 0) return [];
    return verdict(
      `${formatPath(path)} of "${id}"`,
      found,
      // One {{ }} cannot stand inside another.
      inMarkup.length > 0 ? undefined : replaceIn(id, path, found, spec?.takes?.includes('secrets') ?? false),
    );
  });
  const inSource = definition?.kind === 'python' ? inText(definition.source, true) : [];
  return [...inConfig, ...verdict(`the Python of "${id}"`, inSource)];
};
