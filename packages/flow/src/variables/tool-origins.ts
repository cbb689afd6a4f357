import { type CustomTool, kindOf } from '../tools/kinds/registry.ts';
import { resolveAddress, splitAddress } from './origins.ts';
import type { VariableValues } from './variables.ts';

/** The variable that holds a tool's origin, if one does. */
export function originVariableOf(tool: CustomTool): string | undefined {
  return splitAddress(kindOf(tool).address?.read(tool))?.variable;
}

/** A tool as it is called: with the real origin in place of its variable. */
export function withOrigin<Tool extends CustomTool>(tool: Tool, variables: VariableValues | undefined): Tool {
  const { address } = kindOf(tool);
  const written = address?.read(tool);
  const resolved = written && resolveAddress(written, variables);
  return address && resolved && resolved !== written ? (address.write(tool, resolved) as Tool) : tool;
}
