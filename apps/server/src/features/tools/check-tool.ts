import { type CustomTool, type ToolKindName, toolNameFault } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { serverKindOf } from './kinds/registry.ts';

export function checkToolName(name: string): void {
  const fault = toolNameFault(name);
  if (fault) invalid(fault);
}

/** The definition of a tool that its author or a file gives. One that cannot be used is refused. */
export async function checkTool(
  { services, principal }: Scope,
  name: string,
  given: { kind: ToolKindName },
): Promise<CustomTool> {
  checkToolName(name);
  return serverKindOf(given).check(given, { services, owner: principal.workspace, name });
}
