import { type Accepting, type BrokenFlow, type Parsed, personOf } from '@bridle/api';
import { asPublished, BridleError, type CustomTool } from '@bridle/flow';
import { notFound } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { type FileInUse, filesInUse } from '../flows/files-in-use.ts';
import { changeLive, toolsetOf } from '../flows/live-change.ts';
import { checkTool } from './check-tool.ts';
import { ToolStudio } from './tool-studio.ts';
import { brokenBy } from './tool-uses.ts';

interface PublishOptions extends Accepting {
  revision?: number;
  pinFlows?: boolean;
}

/** The flows that follow a tool, and fit its latest version but not this definition. */
export async function newlyBroken(
  scope: Scope,
  files: FileInUse[],
  name: string,
  next: CustomTool,
): Promise<BrokenFlow[]> {
  const { data } = scope;
  const latest = await data.tools.find({ name, version: 'latest' });
  if (!latest) return [];
  const already = await brokenBy(scope, files, name, latest.definition);
  const working = files.filter((file) => !already.some((flow) => flow.slug === file.slug && flow.in === file.in));
  return brokenBy(scope, working, name, next);
}

/** Makes an API or MCP tool's draft its next version, which the flows that follow it get at once. */
export async function publishTool(
  scope: Scope,
  name: string,
  { revision, pinFlows, ...accepting }: PublishOptions,
): Promise<number> {
  const { principal, data } = scope;
  const draft = (await data.toolDrafts.find(name)) ?? notFound('API or MCP tool', name);
  const definition = asPublished(draft.tool);
  const tools = toolsetOf([{ name, version: await data.tools.nextVersion(name), definition }]);
  return changeLive(scope, { tools }, accepting, async (commit) => {
    // By its revision, what is published is what was scanned.
    await new ToolStudio(scope, name).assertPublishable(revision ?? draft.revision);
    const breaks = await newlyBroken(scope, await filesInUse(data), name, definition);
    if (breaks.length > 0 && !pinFlows) {
      const flows = [...new Set(breaks.map(({ slug }) => `"${slug}"`))].join(', ');
      const detail = `This version would break ${flows}. To keep them on the present one, send pinFlows.`;
      throw new BridleError('tool_in_use', detail, { data: { breaks } });
    }
    return commit(async ({ data, audit }) => {
      const version = await data.toolDrafts.publish(draft, definition, personOf(principal).email, breaks);
      audit('tool.published', name, `Version ${version}`);
      return version;
    });
  });
}

/** The same for a tool that has no draft: what its author has written is the next version. */
export async function saveTool(
  scope: Scope,
  name: string,
  { after, acceptFindings, fingerprints, ...written }: Parsed<'PUT /api/tools/:name', 'body'>,
): Promise<{ version: number; definition: CustomTool }> {
  const { principal, data } = scope;
  if (await data.toolDrafts.find(name))
    throw new BridleError('tool_changed', `"${name}" is an API or MCP tool. Choose another name.`);
  const definition = await checkTool(scope, name, written);
  const tools = toolsetOf([{ name, version: await data.tools.nextVersion(name), definition }]);
  return changeLive(scope, { tools }, { acceptFindings, fingerprints }, (commit) =>
    commit(async ({ data, audit }) => {
      const version = await data.tools.add(name, definition, personOf(principal).email, after);
      audit('tool.published', name, `Version ${version}`);
      return { version, definition };
    }),
  );
}
