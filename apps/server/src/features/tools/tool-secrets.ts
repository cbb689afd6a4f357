import {
  type ApiParameter,
  type ImportedTool,
  originVariableOf,
  type ReviewedTool,
  reviewOf,
  withOrigin,
} from '@bridle/flow';
import type { WorkspaceData } from '@bridle/store';

/** Where a tool's requests go, once that is known. */
export function originsOf(tool: ReviewedTool): string[] {
  const url = reviewOf(tool).destination(tool);
  return url ? [url.origin] : [];
}

/** A tool with the origin that its variable holds now, if it has one. */
export async function withPresentOrigin<Tool extends ReviewedTool>(
  { variables }: Pick<WorkspaceData, 'variables'>,
  tool: Tool,
): Promise<Tool> {
  const name = originVariableOf(tool);
  return name ? withOrigin(tool, await variables.values([name])) : tool;
}

/** A free name in the vault. */
export function secretName(tool: string, parameter: string, isTaken: (name: string) => boolean): string {
  const base = `${tool}_${parameter}`.toUpperCase().replace(/\W+/g, '_').slice(0, 58);
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base}_${number}`;
  return name;
}

/**
 * An import over an earlier draft, whose secrets it keeps where it has the same parameter for the same origin. One with
 * no value is tied to its secret as it is. One with a value is only if that `replaces` the stored one.
 */
export async function keepSecrets(
  { secrets, variables }: WorkspaceData,
  before: ReviewedTool,
  imported: ImportedTool<ReviewedTool>,
  replaces: boolean,
): Promise<ImportedTool<ReviewedTool>> {
  const [origin = ''] = originsOf(await withPresentOrigin({ variables }, imported.tool));
  const stored = await secrets.open();
  const values = { ...imported.secrets };
  const placeOf = ({ in: place, name }: ApiParameter): string => `${place} ${name.toLowerCase()}`;
  const earlier = Map.groupBy(
    before.parameters.filter((each) => each.class === 'secret'),
    placeOf,
  );
  const replaced = new Set<string>();
  const parameters = await Array.fromAsync(imported.tool.parameters, async (parameter) => {
    if (parameter.class !== 'secret' || parameter.secret) return parameter;
    const secret = earlier.get(placeOf(parameter))?.shift()?.secret ?? '';
    const current = stored.get(secret);
    if (!current?.origins.includes(origin)) return parameter;
    const value = values[parameter.id];
    const isSame = typeof current.value === 'string' && [value, `Bearer ${value}`].includes(current.value);
    if (value !== undefined && !isSame) {
      // An OAuth2 client is worth more than the access token that was pasted.
      if (!replaces || typeof current.value !== 'string') return parameter;
      const isNeededElsewhere = replaced.has(secret) || Object.values(imported.secrets).includes(current.value);
      if (isNeededElsewhere) return parameter;
      await secrets.put(secret, { value, origins: current.origins });
      replaced.add(secret);
    }
    delete values[parameter.id];
    return { ...parameter, secret };
  });
  const notes = [...replaced].map((secret) => `The pasted value replaced the secret ${secret}.`);
  return { tool: { ...imported.tool, parameters }, secrets: values, notes: [...imported.notes, ...notes] };
}

/**
 * Moves values to the vault, bound to the tool's origin, and names them in the tool. No stored secret is overwritten,
 * since published versions use it. One with the same value and origin is shared, so that it is rotated once. A
 * new one takes the name that its parameter gives, if that is free.
 */
export async function storeSecrets(
  { secrets, variables }: WorkspaceData,
  name: string,
  { tool, secrets: values }: Pick<ImportedTool<ReviewedTool>, 'tool' | 'secrets'>,
): Promise<ReviewedTool> {
  const origins = originsOf(await withPresentOrigin({ variables }, tool));
  const stored = await secrets.open();
  const parameters = [];
  for (const parameter of tool.parameters) {
    const value = Object.hasOwn(values, parameter.id) ? values[parameter.id] : undefined;
    const current = stored.get(parameter.secret ?? '');
    // A request that was pasted with a placeholder for its host has bound its secrets to nothing yet.
    if (value === undefined && current?.origins.length === 0 && origins.length > 0) {
      await secrets.put(parameter.secret as string, { value: current.value, origins });
    }
    if (value === undefined) {
      parameters.push(parameter);
      continue;
    }
    const [same] =
      stored.entries().find(([, other]) => other.value === value && other.origins.includes(origins[0] ?? '')) ?? [];
    const wished = current ? undefined : parameter.secret;
    const secret = same ?? wished ?? secretName(name, parameter.argument, (candidate) => stored.has(candidate));
    if (!same) await secrets.put(secret, { value, origins });
    if (!same) stored.set(secret, { value, origins, revision: 0 });
    parameters.push({ ...parameter, secret });
  }
  return { ...tool, parameters };
}
