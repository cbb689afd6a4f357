import {
  type ApiParameter,
  asPublished,
  asText,
  type CustomTool,
  ExactNumber,
  isJsonObject,
  isReviewed,
  type Json,
  type JsonObject,
  mapChildren,
  type ReviewedTool,
  reviewOf,
  writeValue,
} from '@bridle/flow';
import { CustomerValues, isEmail, isPersonal, isUniqueToCustomer } from './anatomy/customer-values.ts';
import { findDecoded } from './anatomy/decoded-text.ts';
import { customerValuesOf, isReferer, isStrayCopy } from './anatomy/exposed-customers.ts';

const STAND_IN = 'erased';
const REMEMBERED_TEXTS = 50_000;
const REMEMBERED_CHARACTERS = 500;
const LONGEST_HOST = 255;
const hostSoFar = /:\/\/[\w.-]*$/;

/** Of the same form, so that what checked the value still passes, and naming nobody. */
function standInFor(value: string): string {
  if (isEmail(value)) return `${STAND_IN}@${STAND_IN}.invalid`;
  return /\p{L}/u.test(value) ? STAND_IN : '0';
}

/** The parameters that a paste gave as a customer's, with their values. */
function pastedFields({ parameters }: ReviewedTool): [field: string, value: string][] {
  return parameters.flatMap(({ field, example }) => (field && example !== undefined ? [[field, asText(example)]] : []));
}

/** What a tool's author meant it to say. */
function withoutPasted(tool: ReviewedTool, pasted: CustomerValues | undefined): ReviewedTool {
  const parameters = tool.parameters.map((each) =>
    isStrayCopy(each, pasted) ? { ...each, example: undefined } : each,
  );
  return asPublished({ ...tool, parameters });
}

/** Takes one customer's values out of what is kept for others, in whatever encoding they stand there. */
export class CustomerScrubber {
  readonly #fields: Map<string, string>;
  /** The fields whose values are left where they stand. */
  readonly #spared = new Set<string>();
  /** What each tool's paste gave as this customer's, by the tool's name. */
  readonly #pastes = new Map<string, CustomerValues>();
  /** Those that are looked for everywhere. */
  #identifying = new CustomerValues([]);
  /** With those that could be anybody's, such as a surname. They go only from a text that names the customer. */
  #personal = new CustomerValues([]);
  /** Runs repeat their keys and most of their texts. */
  readonly #scrubbed = new Map<string, string>();

  /** `fields` include the `id`. */
  constructor(fields: JsonObject) {
    this.#fields = new Map(Object.entries(fields).map(([field, value]) => [field, asText(value).trim()]));
    this.#listValues();
  }

  /** Learns what a paste that surely names the customer gives of them. */
  learn(name: string, tool: CustomTool): void {
    if (!isReviewed(tool)) return;
    const fields = pastedFields(tool);
    const names = ([field, value]: [string, string]): boolean =>
      (field === 'id' && value === this.#fields.get('id')) || this.#text(value) !== value;
    if (!fields.some(names)) return;
    this.#pastes.set(name, customerValuesOf(tool.parameters));
    for (const [field, value] of fields) this.#fields.getOrInsert(field, value.trim());
    this.#listValues();
  }

  /** Spares the values that somebody else has too. */
  spareShared(others: readonly Json[]): void {
    const texts = new Set(others.map((other) => asText(other).trim().toLowerCase()));
    this.#spare((_field, value) => texts.has(value.toLowerCase()));
  }

  /** Spares the values that an author has written into something that runs, which would otherwise do something else. */
  spareWritten(written: unknown): void {
    if (this.json(written) === written) return;
    this.#spare((field, value) => new CustomerScrubber({ [field]: value }).json(written) !== written);
  }

  /** The same for a tool, but for what its paste brought along. */
  spareWrittenInTool(name: string, tool: CustomTool): void {
    this.spareWritten(isReviewed(tool) ? withoutPasted(tool, this.#pasteOf(name, tool)) : tool);
  }

  /** The same value, unless it holds one of the customer's. */
  json<Value>(value: Value): Value {
    return this.#json(value as Json) as Value;
  }

  /** Whether a tool was made from a request about the customer. */
  isTheirPaste(tool: CustomTool): tool is ReviewedTool {
    if (!isReviewed(tool)) return false;
    const isStored = ([field, value]: [string, string]): boolean =>
      (isPersonal(field) && value === this.#fields.get(field)) || value === this.#fields.get('id');
    return pastedFields(tool).some(isStored) || this.json(tool) !== tool;
  }

  /** What a test "exactly as pasted" froze of a request about the customer, without its values. Otherwise undefined. */
  withoutPaste(tool: CustomTool): CustomTool | undefined {
    if (!isReviewed(tool) || !reviewOf(tool).asImported) return undefined;
    const isAsPasted = tool.parameters.some(({ class: kind, field }) => kind === 'fixed' && field);
    if (!isAsPasted || !this.isTheirPaste(tool)) return undefined;
    const isAddress = ({ in: place, name }: ApiParameter): boolean => place === 'host' || /^segment_\d+$/.test(name);
    const ids = new Set(
      tool.parameters.filter((each) => !isAddress(each) && each.example !== undefined).map(({ id }) => id),
    );
    const parameters = tool.parameters.map((each) => (ids.has(each.id) ? { ...each, example: STAND_IN } : each));
    return this.json({ ...tool, ...reviewOf(tool).withoutCopies?.(tool, ids), parameters });
  }

  /** Once a paste's examples are gone, its `Referer` may still show whom it was about. */
  #pasteOf(name: string, { parameters }: ReviewedTool): CustomerValues | undefined {
    const isTheirPage = parameters.some((each) => isReferer(each) && this.json(each) !== each);
    return this.#pastes.get(name) ?? (isTheirPage ? new CustomerValues([]) : undefined);
  }

  #spare(isSpared: (field: string, value: string) => boolean): void {
    const before = this.#spared.size;
    for (const [field, value] of this.#fields) if (isSpared(field, value)) this.#spared.add(field);
    if (this.#spared.size > before) this.#listValues();
  }

  #listValues(): void {
    const identifying = [...this.#fields].filter(([field, value]) => isUniqueToCustomer(field, value));
    const others = [...this.#fields].filter(
      ([field, value]) => !isUniqueToCustomer(field, value) && isPersonal(field) && value.length >= 3,
    );
    const unspared = identifying.filter(([field]) => !this.#spared.has(field));
    this.#identifying = new CustomerValues(unspared);
    this.#personal = new CustomerValues([...unspared, ...others]);
    this.#scrubbed.clear();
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
      // The stand-in would name a stranger's server.
      if (hostSoFar.test(text.slice(Math.max(0, start - LONGEST_HOST), start))) continue;
      const standIn = isInBase64 ? STAND_IN : standInFor(this.#fields.get(field) ?? '');
      scrubbed += text.slice(reached, start) + writeValue({ as }, standIn);
      reached = end;
    }
    return scrubbed + text.slice(reached);
  }
}
