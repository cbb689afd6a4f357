import {
  alertRoutesOf,
  asText,
  BridleError,
  type CustomTool,
  type FlowBundle,
  type FlowFile,
  fillRequest,
  importedText,
  isSameFlow,
  isSameJson,
  isServerToken,
  typedTriggers,
  withTriggersOff,
} from '@bridle/flow';
import type { Account, ImportReport } from '@bridle/flow/api';
import type { AccountData } from '@bridle/store';
import { withToolsPinned } from '../flows/dependencies.ts';
import { createDraft } from '../flows/slugs.ts';
import { adoptServer, parseServerUrl } from '../mcp-client/server-address.ts';
import type { Services } from '../services/services.ts';
import { readPythonTool } from '../tools/python-source.ts';
import { checkToolName } from '../tools/tool-name.ts';
import { unbundle } from './bundled-dependencies.ts';
import { importNeeds } from './import-needs.ts';
import { withConfigs } from './rewrite.ts';
import { withSwitches } from './trigger-switches.ts';

/** A file may say anything, so Python is screened and read again, and a request must hang together. */
export async function checked(
  { sandbox }: Services,
  owner: string,
  name: string,
  tool: CustomTool,
): Promise<CustomTool> {
  checkToolName(name);
  if (tool.kind === 'python') return readPythonTool(sandbox, owner, tool);
  if (tool.kind === 'mcp') {
    const tokens = tool.parameters.filter(isServerToken);
    if (tokens.length > 1 || tokens.some((token) => token.class !== 'secret'))
      throw new BridleError(
        'invalid_request',
        `tools.${name}: Its only header is its server’s token, which is a secret.`,
      );
    return { ...tool, url: parseServerUrl(tool.url).href };
  }
  try {
    fillRequest(tool, { slot: importedText, base64: String });
    return tool;
  } catch {
    throw new BridleError('invalid_request', `tools.${name}: Its request does not fit its parameters.`);
  }
}

/** Nothing of the account's is replaced. An API or MCP tool arrives as a draft: a person here decides what it may touch. */
async function importTool(
  data: AccountData,
  by: string,
  was: string,
  tool: CustomTool,
): Promise<ImportReport['tools'][number]> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? was : `${was.slice(0, 60)}_${number}`;
    const latest = await data.tools.find({ name, version: 'latest' });
    const draft = await data.toolDrafts.find(name);
    if (isSameJson(latest?.definition, tool)) return { name, was, outcome: 'reused' };
    if (!latest && isSameJson(draft?.tool, tool)) return { name, was, outcome: 'to_review' };
    if (latest || draft) continue;
    if (tool.kind === 'mcp') await adoptServer(data, tool);
    if (tool.kind === 'python') await data.tools.add(name, tool, by, 0);
    else
      await data.toolDrafts.save({ name, tool, revision: 0, reviewed: false, notes: [] }, by, ['Imported with a flow']);
    return { name, was, outcome: tool.kind === 'python' ? 'added' : 'to_review' };
  }
}

type Draft = [slug: string, file: FlowFile];

/** What in the new drafts would act with no caller, for their owner to look at before publishing. */
export function automationOf(drafts: Draft[]): Pick<ImportReport, 'triggers' | 'alerts'> {
  return {
    triggers: drafts.flatMap(([flow, file]) =>
      typedTriggers(file).map(({ id, kind }) => ({ flow, id: asText(id), kind: asText(kind) })),
    ),
    alerts: drafts.flatMap(([flow, file]) =>
      [...new Set(alertRoutesOf(file).map(({ target }) => target))].map((target) => ({ flow, target })),
    ),
  };
}

export async function importFlow(services: Services, account: Account, bundle: FlowBundle): Promise<ImportReport> {
  const data = services.store.of(account.id);
  const definitions = new Map<string, CustomTool>();
  for (const [name, tool] of Object.entries(bundle.tools ?? {}))
    definitions.set(name, await checked(services, account.id, name, tool));
  const needs = await importNeeds(data, bundle);

  const tools: ImportReport['tools'] = [];
  for (const [name, tool] of definitions) tools.push(await importTool(data, account.email, name, tool));
  const flows: ImportReport['flows'] = [];
  const localised = (file: FlowFile): Promise<FlowFile> =>
    withToolsPinned(
      data,
      withConfigs(withTriggersOff(file), ({ kind, config }) => {
        if (kind === 'tool')
          return { ...config, tool: tools.find(({ was }) => was === config.tool)?.name ?? asText(config.tool) };
        return kind === 'flow'
          ? { ...config, flow: flows.find(({ was }) => was === config.flow)?.slug ?? asText(config.flow) }
          : undefined;
      }),
    );

  const { flow, dependencies } = unbundle(bundle);
  // An export lists callers before those that they call, which must be settled first.
  for (const [was, file] of Object.entries(dependencies.flows).reverse()) {
    const live = (await data.flows.find(was))?.live;
    const running = live && (await data.definitions.get<FlowFile>(live.definitionId));
    const isHere = running && isSameFlow(withSwitches(running), withSwitches(await localised(file)));
    flows.push(
      isHere
        ? { slug: was, was, outcome: 'reused' }
        : { slug: await createDraft(data, withTriggersOff(file), was), was, outcome: 'to_publish' },
    );
  }
  // Only now are all the new slugs known.
  for (const { slug, was, outcome } of flows) {
    if (outcome === 'to_publish') await data.flows.save(slug, await localised(dependencies.flows[was] as FlowFile));
  }
  const slug = await createDraft(data, await localised(flow));
  const { id } = await data.flows.get(slug);
  for (const testCase of bundle.tests ?? []) await data.testCases.add(id, testCase);
  const added = flows.filter(({ outcome }) => outcome === 'to_publish');
  const drafts = added.map(({ slug, was }): Draft => [slug, dependencies.flows[was] as FlowFile]);
  return { slug, tools, flows, needs, ...automationOf([[slug, flow], ...drafts]) };
}
