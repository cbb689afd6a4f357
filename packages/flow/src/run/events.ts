import type { RunError } from '../error.ts';
import type { Json, JsonObject } from '../json/json.ts';
import type { ModelReply } from '../model/model.ts';
import type { Effect } from '../tools/tool-spec.ts';

export const runStatuses = ['running', 'waiting', 'succeeded', 'failed', 'cancelled'] as const;
export type RunStatus = (typeof runStatuses)[number];

/** What a person may answer: the first two to a proposed call, the rest to a write whose outcome is unknown. */
export const decisions = ['approve', 'decline', 'retry', 'done', 'fail'] as const;
export type Decision = (typeof decisions)[number];

/** Something that a run needs a person to decide. */
export interface Question {
  id: string;
  kind: 'approval' | 'unknown_outcome';
  tool: string;
  /** The call's arguments in full, with protected values masked. */
  arguments: JsonObject;
  /** An API tool's request as it will be sent, masked likewise. */
  request?: JsonObject;
  /** Which of the customer's values those are. An approval does not cover later ones. */
  customerRevision?: number;
  /** What an approval node asks. */
  message?: string;
  /** Why the outcome is unknown. */
  detail?: string;
  /** Epoch milliseconds. An unknown outcome never expires. */
  expiresAt?: number;
}

export interface Answer {
  decision: Decision | 'expire';
  /** The deciding account's address. */
  by?: string;
  reason?: string;
}

/**
 * Names a step by its place, never by when it ran: `helper` is a node, `helper/2` that agent's second model step, and
 * `helper/2/0` the first call which that step asked for.
 */
export interface StepName {
  key: string;
  node: string;
}

/** One of the requests that a Python tool made. */
export interface SentRequest {
  method: string;
  url: string;
  start: number;
  end: number;
  status?: number;
  error?: string;
}

/** What happened, without its time. */
export type RunEventBody =
  | { type: 'run.started'; input: Json; query?: JsonObject; lastSuccessAt?: string }
  | { type: 'run.parked'; until?: number; message?: string }
  | { type: 'run.resumed' }
  | { type: 'run.ended'; status: 'succeeded' | 'failed' | 'cancelled'; output?: Json; error?: RunError }
  /** A step that ends at once has no start. `parent` and `asked` are set for a call that a model asked for. */
  | ({ type: 'step.started'; parent?: string; asked?: Json } & StepName)
  /** `responds` is an HTTP status, set when the value is the run's output. */
  | ({ type: 'step.succeeded'; value: Json; port?: string; responds?: number } & StepName)
  | ({ type: 'step.failed'; error: RunError; refused?: true } & StepName)
  | ({ type: 'step.skipped' } & StepName)
  | { type: 'step.retrying'; key: string; error: RunError; until: number }
  | { type: 'step.sleeping'; key: string; until: number }
  /** The first step of an agent carries what it was told, and how many earlier messages it was reminded of. */
  | ({
      type: 'model.started';
      parent: string;
      model: string;
      instructions?: string;
      prompt?: string;
      recalled?: number;
    } & StepName)
  /** What had been streamed of a reply when its run was stopped. */
  | { type: 'model.stopped'; key: string; text: string }
  | { type: 'model.answered'; key: string; reply: ModelReply }
  /** The charge. `arguments` are masked, and their long strings cut short. */
  | {
      type: 'call.sent';
      key: string;
      tool: string;
      version?: number;
      arguments: JsonObject;
      request?: JsonObject;
      effect: Effect;
      credits: number;
    }
  /** An API tool's reply. `sample` is from before shaping, redacted and cut to size. */
  | { type: 'call.answered'; key: string; status: number; sample?: Json }
  | { type: 'call.requested'; key: string; request: SentRequest }
  | { type: 'call.printed'; key: string; text: string }
  /** The call reached nobody after all, so its charge is returned. */
  | { type: 'call.unsent'; key: string; tool: string; credits: number }
  | { type: 'call.asked'; key: string; question: Question }
  | ({ type: 'call.decided'; key: string; id: string } & Answer);

/** One entry of a run's journal. `at` is in epoch milliseconds. */
export type RunEvent = RunEventBody & { at: number };

/** A model's text as it arrives. It is streamed and never stored. */
export type TextEvent = { type: 'model.text'; at: number; text: string } & StepName;

export type StreamEvent = RunEvent | TextEvent;
