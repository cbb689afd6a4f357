import type { JsonObject, ToolSpec } from '@bridle/flow';
import { apiBehaviour } from '../kinds/api/api-tool.ts';
import { builtInBehaviours } from '../kinds/built-in/index.ts';
import { mcpBehaviour } from '../kinds/mcp/mcp-tool.ts';
import { pythonBehaviour } from '../kinds/python/python-tool.ts';
import type { ToolBehaviour } from '../tool-behaviour.ts';

const builtIns = builtInBehaviours as unknown as Record<string, ToolBehaviour<JsonObject>>;

/** What the tool of a spec does. */
export function behaviourOf({ name, custom }: ToolSpec): ToolBehaviour<JsonObject> {
  if (!custom) return builtIns[name] as ToolBehaviour<JsonObject>;
  if (custom.definition.kind === 'mcp') return mcpBehaviour(custom.definition);
  return custom.definition.kind === 'api' ? apiBehaviour(custom.definition) : pythonBehaviour(custom.definition);
}
