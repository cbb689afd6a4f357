import {
  isJsonObject,
  type Json,
  type JsonObject,
  limits,
  parseForeignJson,
  type RemoteTool,
  type ToolListing,
  toBridleError,
} from '@bridle/flow';
import { specTypeSchemas, type Tool } from '@modelcontextprotocol/client';

/** Nothing else is read, so nothing else can be at fault. */
const usedFields = ['name', 'title', 'description', 'inputSchema', 'outputSchema', 'annotations', 'execution'];

/** Throws the reason why a server's entry is no tool. */
function readTool(entry: Json): RemoteTool {
  if (!isJsonObject(entry)) throw new Error('It is not an object.');
  // Many servers write null for what they leave out.
  const text = JSON.stringify(Object.fromEntries(usedFields.map((field) => [field, entry[field] ?? undefined])));
  if (text.length > limits.mcpListCharacters)
    throw new Error(`It has more than ${limits.mcpListCharacters} characters.`);
  parseForeignJson(text, 'Its definition');
  const result = specTypeSchemas.Tool['~standard'].validate(JSON.parse(text));
  if (result.issues)
    throw new Error(result.issues.map(({ path, message }) => `${path?.join('.')}: ${message}.`).join(' '));
  const { name, title, description, inputSchema, outputSchema, annotations, execution } = result.value;
  if (name === '') throw new Error('Its name is empty.');
  return {
    name,
    description: description ?? title ?? '',
    inputSchema: inputSchema as JsonObject,
    ...(outputSchema && { outputSchema: outputSchema as JsonObject }),
    ...(annotations && { annotations: annotations as JsonObject }),
    ...(execution?.taskSupport === 'required' && { needsTasks: true as const }),
  };
}

/** Reads a server's tools one by one, since the official client refuses a whole page for one fault. */
export class ListingReader {
  readonly #tools = new Map<string, RemoteTool>();
  readonly #unusable = new Map<string, string>();
  #count = 0;

  /** Takes a page in, and gives the page for the client, which follows the cursor and checks `x-mcp-header`. */
  screen(page: JsonObject): Record<string, unknown> {
    if (!Array.isArray(page.tools)) return page;
    const tools = page.tools.flatMap((entry) => this.#read(entry) ?? []);
    return {
      ...page,
      nextCursor: page.nextCursor ?? undefined,
      tools: tools.map(({ name, inputSchema: { $schema: _, ...inputSchema } }) => ({ name, inputSchema })),
    };
  }

  /** `accepted` are the tools that the client let pass. */
  finish(accepted: Tool[]): ToolListing {
    const names = new Set(accepted.map(({ name }) => name));
    for (const name of this.#tools.keys())
      if (!names.has(name)) this.#unusable.set(name, 'Its inputSchema has an x-mcp-header that the protocol forbids.');
    return {
      tools: [...this.#tools.values()].filter(({ name }) => names.has(name)),
      unusable: [...this.#unusable].map(([name, reason]) => ({ name, reason })),
    };
  }

  #read(entry: Json): RemoteTool | undefined {
    this.#count++;
    try {
      const tool = readTool(entry);
      const earlier = this.#tools.get(tool.name);
      if (earlier && JSON.stringify(earlier) !== JSON.stringify(tool))
        this.#unusable.set(tool.name, 'A later tool has the same name, and is listed in its place.');
      this.#tools.set(tool.name, tool);
      return tool;
    } catch (error) {
      const name = isJsonObject(entry) && typeof entry.name === 'string' && entry.name;
      const reason = error instanceof RangeError ? 'It is nested too deeply.' : toBridleError(error).message;
      this.#unusable.set(name || `Tool number ${this.#count}`, reason);
      return undefined;
    }
  }
}
