import { type FlowBundle, type FlowFile, isSameJson } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { withoutTypedCredentials } from './export-flow.ts';
import { withConfigs } from './rewrite.ts';

/**
 * An export names a secret where a credential was typed, so importing it over its own draft would lose that. A node
 * whose request is as it was exported keeps the credential, until the account has a secret of that name.
 */
export async function keepTypedCredentials(data: WorkspaceData, slug: string, bundle: FlowBundle): Promise<FlowBundle> {
  const secrets = (await data.secrets.list()).map(({ name }) => `{{ secrets.${name} }}`);
  async function restored(at: string, file: FlowFile): Promise<FlowFile> {
    const earlier = new Map((await data.flows.find(at))?.draft.nodes.map((node) => [node.id, node]));
    if (earlier.size === 0) return file;
    return withConfigs(file, ({ id, config }) => {
      const before = earlier.get(id);
      const exported = before && withoutTypedCredentials(before);
      if (!exported || !isSameJson([exported.tool, exported.with], [config.tool, config.with])) return undefined;
      const [typed, named] = [JSON.stringify(before.config.with), JSON.stringify(config.with)];
      const isSupplied = secrets.some((secret) => named.includes(secret) && !typed.includes(secret));
      return isSupplied || isSameJson([exported.with], [before.config.with])
        ? undefined
        : { ...config, with: before.config.with ?? null };
    });
  }
  const flows = Object.entries(bundle.flows ?? {}).map(
    async ([was, file]) => [was, await restored(was, file)] as const,
  );
  return { ...bundle, ...(await restored(slug, bundle)), flows: Object.fromEntries(await Promise.all(flows)) };
}
