import type { Accepting, BrokenFlow } from '@bridle/api';
import { asPublished, BridleError, type CustomTool } from '@bridle/flow';
import { notFound } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { filesInUse } from '../flows/files-in-use.ts';
import { changeLive, nextToolVersion } from '../flows/live-change.ts';
import { ToolStudio } from './tool-studio.ts';
import { brokenBy } from './tool-uses.ts';

interface PublishOptions extends Accepting {
  revision?: number;
  pinFlows?: boolean;
}

/** The flows that follow a tool, and fit its latest version but not this definition. */
async function newlyBroken(
  { services, principal, data }: Scope,
  name: string,
  next: CustomTool,
): Promise<BrokenFlow[]> {
  const owner = principal.workspace;
  const latest = await data.tools.find({ name, version: 'latest' });
  if (!latest) return [];
  const files = await filesInUse(data);
  const already = await brokenBy(services.library, owner, files, name, latest.definition);
  const working = files.filter((file) => !already.some((flow) => flow.slug === file.slug && flow.in === file.in));
  return brokenBy(services.library, owner, working, name, next);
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
  const tools = await nextToolVersion(data, name, definition);
  let breaks: BrokenFlow[] = [];
  async function check(): Promise<void> {
    // By its revision, what is published is what was scanned.
    await new ToolStudio(scope, name).assertPublishable(revision ?? draft.revision);
    breaks = await newlyBroken(scope, name, definition);
    if (breaks.length > 0 && !pinFlows) {
      const flows = [...new Set(breaks.map(({ slug }) => `"${slug}"`))].join(', ');
      const detail = `This version would break ${flows}. To keep them on the present one, send pinFlows.`;
      throw new BridleError('tool_in_use', detail, { data: { breaks } });
    }
  }
  return changeLive(scope, { tools, check }, accepting, async ({ data, audit }) => {
    const version = await data.toolDrafts.publish(draft, definition, principal.user.email, breaks);
    audit('tool.published', name, `Version ${version}`);
    return version;
  });
}
