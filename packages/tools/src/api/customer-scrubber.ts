import {
  type ApiParameter,
  asText,
  type CustomTool,
  ExactNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  mapChildren,
  type ReviewedTool,
  withoutSpelling,
  writeValue,
} from '@bridle/flow';
import { CustomerValues, identifies, isEmail, isPersonal } from './anatomy/customer-values.ts';
import { findDecoded } from './anatomy/decoded-text.ts';

const STAND_IN = 'erased';
const REMEMBERED_TEXTS = 50_000;
const REMEMBERED_CHARACTERS = 500;

/** Of the same form, so that what checked the value still passes, and naming nobody. */
function standInFor(value: string): string {
  if (isEmail(value)) return `${STAND_IN}@${STAND_IN}.invalid`;
  return /\p{L}/u.test(value) ? STAND_IN : '0';
}

/** The parameters that a paste gave as a customer's, with their values. */
function pastedFields({ parameters }: ReviewedTool): [field: string, value: string][] {
  return parameters.flatMap(({ field, example }) => (field && example !== undefined ? [[field, asText(example)]] : []));
}

/** Takes one customer's values out of what is kept for others, in whatever encoding they stand there. */
export class CustomerScrubber {
  readonly #fields: Map<string, string>;
  /** Those that are looked for everywhere. */
  readonly #identifying: CustomerValues;
  /** With those that could be anybody's, such as a surname. They go only from a text that names the customer. */
  readonly #personal: CustomerValues;
  /** Runs repeat their keys and most of their texts. */
  readonly #scrubbed = new Map<string, string>();

  /** `fields` include the `id`. */
  constructor(fields: JsonObject, isTheirsAlone: (value: string) => boolean = () => true) {
    this.#fields = new Map(Object.entries(fields).map(([field, value]) => [field, asText(value).trim()]));
    const values = [...this.#fields].filter(([field, value]) => isTheirsAlone(value) || !identifies(field, value));
    const identifying = values.filter(([field, value]) => identifies(field, value));
    this.#identifying = new CustomerValues(identifying);
    this.#personal = new CustomerValues([
      ...identifying,
      ...values.filter(([field, value]) => isPersonal(field) && value.length >= 3),
    ]);
  }

  /** The same value, unless it holds one of the customer's. */
  json<Value>(value: Value): Value {
    return this.#json(value as Json) as Value;
  }

  /** Whether a tool was made from a request about the customer. */
  isTheirPaste(tool: CustomTool): tool is ReviewedTool {
    if (tool.kind === 'python') return false;
    const isStored = ([field, value]: [string, string]): boolean =>
      value === this.#fields.get(field) || value === this.#fields.get('id');
    return pastedFields(tool).some(isStored) || this.tool(tool) !== tool;
  }

  /** What a paste that surely names the customer gives of them, by field. */
  fieldsIn(tool: CustomTool): JsonObject {
    const fields = tool.kind === 'python' ? [] : pastedFields(tool);
    const isTheirs = fields.some(
      ([field, value]) => (field === 'id' && value === this.#fields.get('id')) || this.#text(value) !== value,
    );
    return isTheirs ? Object.fromEntries(fields) : {};
  }

  /** A tool that still goes to the same host, and still matches its MCP server's definition. */
  tool<Tool extends CustomTool>(tool: Tool): Tool {
    if (tool.kind === 'python') return this.json(tool);
    const hosts = tool.parameters.filter((parameter) => parameter.in === 'host');
    const open = {
      ...tool,
      url: undefined,
      remote: undefined,
      parameters: tool.parameters.filter((each) => !hosts.includes(each)),
    };
    const scrubbed = this.json(open);
    if (scrubbed === open) return tool;
    const others = scrubbed.parameters.values();
    const parameters = tool.parameters.map((each) => (hosts.includes(each) ? each : others.next().value));
    return { ...scrubbed, parameters, ...(tool.kind === 'mcp' && { url: tool.url, remote: tool.remote }) } as Tool;
  }

  /** What a test "exactly as pasted" froze of a request about the customer, without its values. Otherwise undefined. */
  withoutPaste(tool: CustomTool): CustomTool | undefined {
    if (tool.kind !== 'api' || !tool.parameters.some(({ class: kind, field }) => kind === 'fixed' && field))
      return undefined;
    if (!this.isTheirPaste(tool)) return undefined;
    const isAddress = ({ in: place, name }: ApiParameter): boolean => place === 'host' || /^segment_\d+$/.test(name);
    const ids = new Set(
      tool.parameters.filter((each) => !isAddress(each) && each.example !== undefined).map(({ id }) => id),
    );
    const parameters = tool.parameters.map((each) => (ids.has(each.id) ? { ...each, example: STAND_IN } : each));
    return this.tool({ ...tool, parameters, request: withoutSpelling(tool.request, ids) });
  }

  #json(value: Json): Json {
    if (typeof value === 'string') return this.#text(value);
    if (typeof value === 'number' || value instanceof ExactNumber) {
      const digits = asText(value);
      return /^\d{7,}$/.test(digits) && this.#identifying.find(digits).length > 0 ? 0 : value;
    }
    const scrubbed = mapChildren(value, (item) => this.#json(item));
    if (!isJsonObject(scrubbed) || Object.keys(scrubbed).every((key) => this.#text(key) === key)) return scrubbed;
    return Object.fromEntries(Object.entries(scrubbed).map(([key, item]) => [this.#text(key), item]));
  }

  #text(text: string): string {
    if (text.length > REMEMBERED_CHARACTERS) return this.#scrub(text);
    if (this.#scrubbed.size >= REMEMBERED_TEXTS) this.#scrubbed.clear();
    return this.#scrubbed.getOrInsertComputed(text, () => this.#scrub(text));
  }

  #scrub(text: string): string {
    if (findDecoded(text, (layer) => this.#identifying.find(layer)).length === 0) return text;
    let scrubbed = '';
    let reached = 0;
    for (const { start, end, field, as, isInBase64 } of findDecoded(text, (layer) => this.#personal.find(layer))) {
      const standIn = isInBase64 ? STAND_IN : standInFor(this.#fields.get(field) ?? '');
      scrubbed += text.slice(reached, start) + writeValue({ as }, standIn);
      reached = end;
    }
    return scrubbed + text.slice(reached);
  }
}
