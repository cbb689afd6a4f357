import { credentialsInSetting, credentialsInText, type TypedCredential } from '../../credentials/index.ts';
import { type JsonObject, mapStrings } from '../../json/json.ts';
import { formatPath, type Path } from '../../json/paths.ts';
import { stringsIn } from '../../strings-in.ts';
import type { Fix } from '../finding.ts';
import type { Rule, Verdict } from './rule.ts';

function replaceIn(node: string, path: Path, found: TypedCredential[], takesSecrets: boolean): Fix {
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

function verdict(place: string, found: TypedCredential[], fix?: Fix): Verdict[] {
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
  const inConfig = [...stringsIn(config)].flatMap(([path, text]) => {
    const { found, isInMarkup } = credentialsInSetting(path, text);
    if (found.length === 0) return [];
    return verdict(
      `${formatPath(path)} of "${id}"`,
      found,
      // One {{ }} cannot stand inside another.
      isInMarkup ? undefined : replaceIn(id, path, found, spec?.takes?.includes('secrets') ?? false),
    );
  });
  const inSource = definition?.kind === 'python' ? credentialsInText(definition.source, true) : [];
  return [...inConfig, ...verdict(`the Python of "${id}"`, inSource)];
};
