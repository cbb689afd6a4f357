import {
  type BridleError,
  holdsMarker,
  isSameJson,
  type RecordedAnswer,
  type Step,
  type ToolConfig,
} from '@bridle/flow';
import type { CallRecording, CheckedCall } from '@bridle/tools';
import type { Program } from '../program.ts';
import { failureOf, type Replay } from './replay.ts';
import { parametersDigest, refusedRequest, toolRequest } from './requests.ts';
import { changedTerm, type PlacedTool, termsOf, toolAt } from './terms.ts';

const UNLISTED = 'is let through, and the recorded call was refused by its allow list';

/** A recording of version 0.1.0 has no terms, but some of its failures show them. */
function changeShownBy({ error }: RecordedAnswer, tool: PlacedTool, call: CheckedCall): string | undefined {
  if (error?.code === 'declined' || error?.code === 'approval_expired') {
    const now = termsOf(tool, call.shown);
    return changedTerm({ ...now, asks: true }, now);
  }
  if (error?.code !== 'not_allowed') return undefined;
  const { allow } = tool.binding;
  const [refused = ''] = error.detail.split(' ');
  const url = refused.includes('@') ? null : URL.parse(`https://${refused}`);
  return !allow || (url ? allow.hasUrl(url) : allow.hasRecipient(refused)) ? UNLISTED : undefined;
}

function changedAcceptance({ error, terms }: RecordedAnswer, { accept }: ToolConfig): string | undefined {
  if (terms?.accepted && !accept.includes(terms.accepted)) return `fails on the recorded status ${terms.accepted}`;
  return error?.status && accept.includes(error.status) && error.code === 'http_error'
    ? `accepts the status ${error.status}, on which the recorded call failed`
    : undefined;
}

/** Why a recorded answer is not what this call would get, though it is to the same request. */
function changeSince(answer: RecordedAnswer, tool: PlacedTool, call: CheckedCall): string | undefined {
  const { terms, error } = answer;
  if (!terms) return changeShownBy(answer, tool, call);
  if (terms.parameters !== undefined && terms.parameters !== parametersDigest(tool.binding))
    return `has other parameters than the recorded call, which failed with ${error?.code}`;
  const now = termsOf(tool, terms.parameters === undefined ? call.shown : tool.binding.config.with);
  const changed = changedTerm(terms, now);
  if (changed) return changed;

  const destinations = Object.entries(terms.destinations ?? {});
  const [origin, wasAllowed] = destinations.find(([to, was]) => !holdsMarker(to) && call.mayReach(to) !== was) ?? [];
  if (origin) return `may ${wasAllowed ? 'not ' : ''}reach ${origin}, unlike the recorded call`;
  if (isSameJson(terms.allow, now.allow)) return undefined;
  if (error?.code === 'not_allowed') return UNLISTED;
  const isUnknown = !call.isDestinationKnown || destinations.some(([to]) => holdsMarker(to));
  return isUnknown ? 'has another allow list, and only a secret or a customer’s value says where it goes' : undefined;
}

/** Answers one step's call from a replay's recording. */
export function recordedCall(replay: Replay, program: Program, step: Step): CallRecording {
  const { key, node } = step;
  const tool = toolAt(program, node) as PlacedTool;
  return {
    result(call) {
      const answered = replay.take(key, toolRequest(tool.binding.spec, call.shown));
      const answer = answered ?? replay.take(key, refusedRequest(step));
      // The recorded call was refused for the same fault.
      if (!answer && call.doubt && !replay.hasAnswerAt(key)) throw call.doubt;
      if (answered || !answer) call.recordAsSent();
      if (!answer) throw replay.diverge(key);
      const change = changeSince(answer, tool, call) ?? changedAcceptance(answer, tool.binding.config);
      if (change) throw replay.diverge(key, `"${node}" ${change}.`);
      if (answer.error) throw failureOf(answer);
      return answer.value ?? null;
    },
    refusal(error: BridleError) {
      const answer = replay.take(key, refusedRequest(step));
      // In the recorded words, since a model's next request holds them.
      if (answer?.error?.code === error.code) return failureOf(answer);
      if (answer || replay.hasAnswerAt(key)) replay.noteCause(`"${node}" is refused: ${error.message}`);
      return error;
    },
  };
}
