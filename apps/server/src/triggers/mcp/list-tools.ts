import type { Principal } from '@bridle/api';
import {
  BridleError,
  kindOf,
  MCP_RESULT_TOOL,
  mcpNameOfTool,
  specOfVersion,
  type ToolSpec,
  yieldToEventLoop,
} from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { Tool } from '@modelcontextprotocol/server';
import type { Scope } from '../../platform/http/handler.ts';
import { visibleFlows } from '../../platform/runs/run-call.ts';
import { withInlineFiles } from './file-arguments.ts';
import { argumentsSchema } from './flow-arguments.ts';

const resultTool: Tool = {
  name: MCP_RESULT_TOOL,
  title: 'Result of a run',
  description:
    'Gives the result of an earlier call that answered that it was waiting or still running. Changes nothing.',
  inputSchema: {
    type: 'object',
    properties: { run: { type: 'string', description: 'The run’s id, as that call gave it.' } },
    required: ['run'],
  },
  annotations: { readOnlyHint: true },
};

/** A limited key calls only the tools that it names. */
export function mayCallTool({ key }: Principal, name: string): boolean {
  return key?.limitedTo?.toolNames.has(name) ?? true;
}

/** The latest version of a tool that its owner has chosen, if that is an API tool. */
export async function latestApiTool({ tools }: WorkspaceData, name: string): Promise<ToolSpec | undefined> {
  const { version, definition } = (await tools.find({ name, version: 'latest' })) ?? {};
  if (!version || !definition || !kindOf(definition).mayBeOffered) return undefined;
  return specOfVersion({ name, version, definition });
}

async function flowAsTool({ services, principal }: Scope, slug: string): Promise<Tool | undefined> {
  try {
    const { compiled } = await services.library.live(principal.workspace, slug);
    const { name: title, description } = compiled;
    const inputSchema = withInlineFiles(argumentsSchema(compiled));
    return { name: slug, title, description: description || title, inputSchema } as Tool;
  } catch (error) {
    // A flow that cannot run, or has just been deleted, must not hide the others.
    if (error instanceof BridleError) return undefined;
    throw error;
  }
}

async function apiToolAsTool(data: WorkspaceData, name: string): Promise<Tool | undefined> {
  const spec = await latestApiTool(data, name);
  if (!spec) return undefined;
  const { description, parameters } = spec;
  const inputSchema = withInlineFiles(parameters);
  const annotations = { readOnlyHint: spec.effect?.({}) === 'read' };
  return { name: mcpNameOfTool(name), title: name, description, inputSchema, annotations } as Tool;
}

/** All that this caller may call. */
export async function listTools(scope: Scope): Promise<Tool[]> {
  const { services, principal, data } = scope;
  const offered = (await data.offers.tools()).filter((name) => mayCallTool(principal, name));
  const tools: (Tool | undefined)[] = [];
  for (const { slug } of await visibleFlows(services, principal)) {
    tools.push(await flowAsTool(scope, slug));
    // Each may have to be compiled.
    await yieldToEventLoop();
  }
  for (const name of offered) {
    tools.push(await apiToolAsTool(data, name));
    await yieldToEventLoop();
  }
  return [...tools.filter((tool) => tool !== undefined), resultTool];
}
