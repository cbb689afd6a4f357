import type { DraftEdit, PublishCheck } from '@bridle/api';
import type { JsonObject, ToolBinding, ToolVersion } from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';
import type { CallStep, ToolBehaviour } from '@bridle/tools';
import type { Scope } from '../../../platform/http/handler.ts';
import type { Services } from '../../../platform/services.ts';

/** What the studio asks of a kind whose tools are reviewed. */
export interface Drafts<Tool> {
  /** The draft with a reviewer's changes, and the values that these move to the vault, by parameter id. */
  edit(tool: Tool, edit: Omit<DraftEdit, 'revision'>): Promise<{ tool: Tool; secrets: Record<string, string> }>;
  /** The values of its `draftFields`, and any checks of its own. */
  state?(data: WorkspaceData, tool: Tool): Promise<{ fields: object; checks: PublishCheck[] }>;
}

/** What the server does with the tools of one kind. `Given` is a tool as its author or a file gives it. */
export interface ServerKind<Tool, Given = Tool> {
  behaviour(tool: Tool): ToolBehaviour<JsonObject>;
  /** The definition to store. It refuses one that cannot be used, since a file may say anything. */
  check(given: Given, context: { services: Services; owner: string; name: string }): Tool | Promise<Tool>;
  /** What of a file's tool `check` did not keep. */
  importNotes?(name: string, given: Tool, checked: Tool): string[];
  /** Stores whatever else a file's tool needs. */
  adopt?(data: WorkspaceData, tool: Tool): Promise<void>;
  /** These versions, with a `drift` on each of its own that has changed at its source. Nothing is fetched. */
  withDrift?<Version extends ToolVersion>(data: WorkspaceData, versions: Version[]): Promise<Version[]>;
  /** The binding that the gate is to enforce on this call, where that may be stricter than the node's. */
  hold?(
    tool: Tool,
    call: { services: Services; owner: string; binding: ToolBinding; step: CallStep },
  ): Promise<ToolBinding>;
  /** Called once a variable has been set, for what has it as its origin. */
  afterVariable?(scope: Scope, name: string): Promise<void>;
  drafts?: Drafts<Tool>;
}
