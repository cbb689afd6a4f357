import { hash } from 'node:crypto';
import {
  callResult,
  type ExpectedCall,
  type Json,
  type JsonObject,
  mapStrings,
  marker,
  markerPattern,
  type Step,
  sortingKeys,
  type ToolBinding,
  type ToolSpec,
} from '@bridle/flow';
import { shorten } from '@bridle/tools';

/** The same for the same request, however its keys are ordered. */
export function digest(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts, sortingKeys), 'base64url').slice(0, 16);
}

const anyMarker = new RegExp(markerPattern, 'g');

/** A call's arguments as the record has them, whatever the protected values in them are called. */
function comparable(shown: JsonObject): Json {
  return mapStrings(shown, (text) => shorten(text).replace(anyMarker, marker('')));
}

function markerNames(shown: JsonObject): (string | undefined)[] {
  const shortened = JSON.stringify(mapStrings(shown, shorten), sortingKeys);
  return Array.from(shortened.matchAll(anyMarker), ([, name]) => name);
}

/** Calls are the same by node and arguments. A call meets an expected one that has its key, and that it fits. */
export function callKey(call: ExpectedCall): string {
  return digest(call.node, comparable(call.arguments));
}

/** A credential that was typed into a header may have become any secret. */
export function fitsCall(expected: ExpectedCall, made: ExpectedCall): boolean {
  const names = markerNames(made.arguments);
  return markerNames(expected.arguments).every((name, index) => name === 'header' || name === names[index]);
}

/** A custom tool is known by what it does, since its name and version differ from one workspace to the next. */
function identityOf({ name, custom }: ToolSpec): unknown {
  return custom ? { ...custom.definition, description: undefined } : name;
}

export function toolRequest(spec: ToolSpec, shown: JsonObject): string {
  return digest('tool', identityOf(spec), comparable(shown));
}

/** What a node sets, apart from its headers and query, in which an export names secrets for typed credentials. */
export function parametersDigest({ spec, config }: ToolBinding): string {
  return digest(identityOf(spec), { ...config.with, headers: undefined, params: undefined });
}

/** A call that reached nobody has no recorded arguments, and is known by what was asked of its node. */
export function refusedRequest({ node, asked }: Pick<Step, 'node' | 'asked'>): string {
  return digest('refused', node, asked);
}

export function approvalRequest(message: string): string {
  return digest('approval', message);
}

/** The request of each model step of an agent so far: its set-up, what it was told, and all that has happened since. */
export function modelRequests(steps: ReadonlyMap<string, Step>, agentKey: string): Map<Step, string> {
  const requests = new Map<Step, string>();
  let step = steps.get(`${agentKey}/1`);
  // Not by their ids, which differ from one upload and one workspace to the next.
  const files = step?.attachments?.map(({ name, type, bytes }) => [name, type, bytes]) ?? [];
  let request = digest('model', step?.setup, step?.instructions, step?.prompt, ...files);
  for (let number = 2; step; step = steps.get(`${agentKey}/${number++}`)) {
    requests.set(step, request);
    const { key, reply } = step;
    const calls = reply?.parts.filter(({ type }) => type === 'call').map((_, index) => steps.get(`${key}/${index}`));
    request = digest(
      request,
      reply?.parts,
      calls?.map((call) => call && callResult(call)),
    );
  }
  return requests;
}
