import type { ImportReport } from '@bridle/api';
import {
  asText,
  catalogOf,
  type FlowBundle,
  isReviewed,
  SCRIPTED_PROVIDER,
  splitModelId,
  validateFlow,
} from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import { originsOf } from '../tools/tool-secrets.ts';
import { unbundle } from './bundled-dependencies.ts';

/** What a bundle uses and the account does not have. */
export async function importNeeds(data: WorkspaceData, bundle: FlowBundle): Promise<ImportReport['needs']> {
  const { flow, dependencies } = unbundle(bundle);
  const files = [flow, ...Object.values(dependencies.flows)];
  const reads = files.flatMap((file) =>
    [...validateFlow(file, { tools: catalogOf(dependencies.tools) }).plans.values()].flatMap((plan) => plan.reads),
  );
  const namesUnder = (root: string): Set<string> =>
    new Set(reads.filter(([first]) => first === root).map(([, name]) => String(name)));
  const lacking = (wanted: Set<string>, have: { name: string }[]): string[] =>
    [...wanted.difference(new Set(have.map(({ name }) => name)))].sort();

  const reviewed = Object.values(bundle.tools ?? {}).filter(isReviewed);
  const originsFor = (name: string): string[] => [
    ...new Set(
      reviewed.filter(({ parameters }) => parameters.some(({ secret }) => secret === name)).flatMap(originsOf),
    ),
  ];
  const agents = files.flatMap(({ nodes }) => nodes.filter(({ kind }) => kind === 'agent'));
  const providers = new Set(agents.map(({ config }) => splitModelId(asText(config.model)).provider));
  return {
    secrets: lacking(namesUnder('secrets'), await data.secrets.list()).map((name) => ({
      name,
      origins: originsFor(name),
    })),
    providers: lacking(providers, [...(await data.providers.list()), { name: SCRIPTED_PROVIDER }]),
    customerFields: lacking(namesUnder('customer'), [{ name: 'id' }]),
  };
}
