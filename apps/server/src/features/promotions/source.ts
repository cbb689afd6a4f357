import type { IncomingMessage } from 'node:http';
import { type Principal, personOf, refusalOf, SOURCE_KEY_HEADER } from '@bridle/api';
import {
  BridleError,
  builtInCatalog,
  calledFlows,
  type FlowFile,
  type ToolVersion,
  toolKey,
  toolReferences,
} from '@bridle/flow';
import { findMember, notFound, type StoredFlow, workspacesOf } from '@bridle/store';
import { type Scope, scopeOf } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { liveFileOf } from '../../platform/library/dependencies.ts';

/** A workspace on one side of a promotion. */
export interface Side extends Scope {
  id: string;
  name: string;
}

export interface Sides {
  source: Side;
  target: Side;
}

/** The source's live flows that are promoted, and the tools that they use, by the keys that stand for them there. */
export interface Cargo {
  flows: { stored: StoredFlow; version: number; file: FlowFile }[];
  tools: Map<string, ToolVersion & { version: number }>;
}

/** A session is the person everywhere. A key is for one workspace, so the source needs its own. */
async function inSource({ services, principal }: Scope, incoming: IncomingMessage, from?: string): Promise<Principal> {
  const person = personOf(principal);
  if (!principal.key) {
    if (from === undefined) invalid('Name the source workspace in "from".');
    return (await findMember(services.store.database, person, from)) ?? notFound('workspace', from);
  }
  const key = incoming.headers[SOURCE_KEY_HEADER]?.toString().trim();
  if (!key) invalid('A key is for one workspace. Send your full key of the source as well, as Bridle-Source-Key.');
  const holder = await services.keys.holderOf(key);
  if (!holder) throw new BridleError('unauthorized', 'The source’s key is unknown, or was revoked or rotated.');
  if (holder.user?.id !== person.id)
    throw new BridleError('forbidden', 'The two keys must be full keys of the same person.');
  return from === undefined || from === holder.workspace ? services.keys.use(holder) : notFound('workspace', from);
}

/** The target is the workspace that the request acts in. The person must be able to read the source. */
export async function sidesOf(scope: Scope, incoming: IncomingMessage, from: string | undefined): Promise<Sides> {
  const { services, principal } = scope;
  const there = await inSource(scope, incoming, from);
  if (there.workspace === principal.workspace) invalid('The source and the target are the same workspace.');
  const refusal = refusalOf(there, 'read');
  if (refusal) throw new BridleError('forbidden', `You may not read the source’s flows. ${refusal}`);
  const workspaces = await workspacesOf(services.store.database, personOf(principal).id);
  const sideOf = (member: Principal): Side => {
    const { id, name } =
      workspaces.find(({ id }) => id === member.workspace) ?? notFound('workspace', member.workspace);
    return { ...scopeOf(services, member), id, name };
  };
  return { source: sideOf(there), target: sideOf(principal) };
}

/** Reads these flows' live versions, and all that they use. Nothing may be missing, or the target's would stand in. */
export async function cargoOf({ source: { data, name }, target }: Sides, slugs: readonly string[]): Promise<Cargo> {
  const cargo: Cargo = { flows: [], tools: new Map() };
  const toRead = new Set(slugs.toSorted());
  for (const slug of toRead) {
    const stored = await data.flows.find(slug);
    if (!stored) throw new BridleError('not_found', `There is no flow "${slug}" in ${name}.`);
    const file = await liveFileOf(data, stored);
    if (!file || !stored.live)
      throw new BridleError('not_published', `The flow "${slug}" is not published in ${name}. Publish it there first.`);
    cargo.flows.push({ stored, version: stored.live.version, file });
    for (const called of calledFlows(file)) toRead.add(called);
    for (const reference of toolReferences(file).filter((wanted) => !cargo.tools.has(toolKey(wanted)))) {
      const tool = await data.tools.find(reference);
      if (!tool && builtInCatalog(reference.name)) {
        if (!(await target.data.tools.find(reference))) continue;
        const detail = `"${slug}" uses the built-in "${reference.name}", and ${target.name} has a tool of its own by that name. Rename that tool first.`;
        throw new BridleError('tool_in_use', detail);
      }
      if (!tool)
        throw new BridleError('invalid_flow', `"${slug}" uses the tool "${reference.name}", which ${name} lacks.`);
      cargo.tools.set(toolKey(reference), tool);
    }
  }
  return cargo;
}
