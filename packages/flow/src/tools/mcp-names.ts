/** What an offered API tool is called at `/mcp`. No slug begins with `_`, so no flow can have its name. */
export function mcpNameOfTool(name: string): string {
  return `_api_${name}`;
}

/** The tool at `/mcp` that reads what became of a run. */
export const MCP_RESULT_TOOL = '_run_result';
