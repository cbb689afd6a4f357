import { formatPath, settingLabel, stringsIn } from '@bridle/flow';
import { credentialsInSetting, credentialsInText, type TypedCredential } from '@bridle/flow/credentials';
import { removal, storing } from '../credential-fixes.ts';
import type { Fix } from '../finding.ts';
import type { Rule, Verdict } from './rule.ts';

/** `place` is in the fingerprint, so it outlasts a change of the words that are `shown`. */
function verdict(place: string, found: TypedCredential[], fix?: Fix, shown = place): Verdict[] {
  const worst = found.find(({ unsure }) => !unsure) ?? found[0];
  if (!worst) return [];
  const reason = worst.reason.replace(/^./, (letter) => letter.toLowerCase());
  return [
    {
      category: 'SECRET_EXPOSURE',
      severity: worst.unsure ? 'medium' : 'high',
      explanation: `A credential ${worst.unsure ? 'may be' : 'is'} typed into ${shown} (${reason}). Whoever reads the flow or its versions has it. Keep it in Settings → Secrets.`,
      facts: [place, found.map(({ text }) => text)],
      fix,
    },
  ];
}

/** SECRET_EXPOSURE: a credential in a node's config or in its Python. No finding quotes it. */
export const credentials: Rule = (node, { trace }) => {
  const { id, config } = node;
  const spec = trace.tools.get(id)?.binding.spec;
  const inConfig = [...stringsIn(config)].flatMap(([path, text]) => {
    const { found, isInMarkup } = credentialsInSetting(path, text);
    if (found.length === 0) return [];
    const mend = path[0] === 'with' && spec?.takes?.includes('secrets') ? storing : removal;
    // One {{ }} cannot stand inside another.
    const fix = isInMarkup ? undefined : mend(node, path, found, text);
    return verdict(`${formatPath(path)} of "${id}"`, found, fix, `${settingLabel(node.kind, path)} of "${id}"`);
  });
  const inSource = credentialsInText(spec?.pythonCode ?? '', true);
  return [...inConfig, ...verdict(`the Python of "${id}"`, inSource)];
};
