import { type FlowBundle, type FlowFile, isSameJson } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { withoutTypedCredentials } from './export-flow.ts';
import { withConfigs } from './rewrite.ts';

/**
 * An export names a secret where a credential was typed, so putting it in the place of its own flow would lose that. A
 * node whose request is as it was exported keeps the credential, until one of `secrets` has that name.
 */
export function withTypedCredentialsOf(
  file: FlowFile,
  replaced: FlowFile | undefined,
  secrets: readonly string[],
): FlowFile {
  if (!replaced) return file;
  const earlier = new Map(replaced.nodes.map((node) => [node.id, node]));
  const templates = secrets.map((name) => `{{ secrets.${name} }}`);
  return withConfigs(file, ({ id, config }) => {
    const before = earlier.get(id);
    const exported = before && withoutTypedCredentials(before);
    if (!exported || !isSameJson([exported.tool, exported.with], [config.tool, config.with])) return undefined;
    const [typed, named] = [JSON.stringify(before.config.with), JSON.stringify(config.with)];
    const isSupplied = templates.some((secret) => named.includes(secret) && !typed.includes(secret));
    return isSupplied || isSameJson([exported.with], [before.config.with])
      ? undefined
      : { ...config, with: before.config.with ?? null };
  });
}

/** The same for each flow of a bundle, from the draft that it is imported over. */
export async function keepTypedCredentials(data: WorkspaceData, slug: string, bundle: FlowBundle): Promise<FlowBundle> {
  const secrets = (await data.secrets.list()).map(({ name }) => name);
  const restored = async (at: string, file: FlowFile): Promise<FlowFile> =>
    withTypedCredentialsOf(file, (await data.flows.find(at))?.draft, secrets);
  const flows = Object.entries(bundle.flows ?? {}).map(
    async ([was, file]) => [was, await restored(was, file)] as const,
  );
  return { ...bundle, ...(await restored(slug, bundle)), flows: Object.fromEntries(await Promise.all(flows)) };
}
