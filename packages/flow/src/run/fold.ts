import type { RunEvent, StepName, StreamEvent } from './events.ts';
import { emptyRunState, openQuestion, type RunState, type Step } from './run-state.ts';

type EventOf<Prefix extends string> = Extract<StreamEvent, { type: `${Prefix}${string}` }>;

function begin(state: RunState, { key, node, at }: StepName & { at: number }, type: Step['type'] = 'node'): Step {
  let step = state.steps.get(key);
  if (!step) {
    step = { key, node, type, status: 'running', start: at, credits: 0 };
    state.steps.set(key, step);
  }
  return step;
}

function settle(step: Step, status: Step['status'], at: number): void {
  step.status = status;
  step.end = at;
  if (step.sent) step.sent.open = false;
}

/** A write with no recorded outcome may have happened, whatever became of its run. */
function abandon(step: Step, at: number): void {
  const mayHaveWritten = step.sent?.open && step.sent.effect === 'write';
  settle(step, mayHaveWritten || openQuestion(step)?.kind === 'unknown_outcome' ? 'unknown' : 'cancelled', at);
}

function applyRunEvent(state: RunState, event: EventOf<'run.'>): void {
  const wait = state.waits.at(-1);
  if (wait) wait.end ??= event.at;
  state.wakesAt = undefined;
  state.waitingMessage = undefined;
  state.status = 'running';
  if (event.type === 'run.started') {
    state.start = event.at;
    state.input = event.input;
    state.lastSuccessAt = event.lastSuccessAt ?? null;
    if (event.query) state.query = event.query;
  } else if (event.type === 'run.parked') {
    state.status = 'waiting';
    state.wakesAt = event.until;
    state.waitingMessage = event.message;
    state.waits.push({ start: event.at });
  } else if (event.type === 'run.ended') {
    state.status = event.status;
    state.end = event.at;
    state.output = event.output ?? null;
    state.error = event.error ?? null;
    for (const step of state.steps.values()) if (step.end === undefined) abandon(step, event.at);
    return;
  }
  if (event.type === 'run.started') return;
  for (const step of state.steps.values()) {
    if (step.end === undefined && !openQuestion(step)) step.status = state.status;
  }
}

/** The events that go on with a step which has begun. */
function applyProgress(state: RunState, step: Step, event: StreamEvent): void {
  switch (event.type) {
    case 'step.retrying':
      step.retries = [...(step.retries ?? []), { at: event.at, error: event.error, until: event.until }];
      if (step.sent) step.sent.open = false;
      break;
    case 'step.sleeping':
      step.sleepsUntil = event.until;
      break;
    case 'model.text':
      step.partialText = (step.partialText ?? '') + event.text;
      break;
    case 'model.stopped':
      step.partialText = event.text;
      break;
    case 'model.answered':
      settle(step, 'succeeded', event.at);
      step.reply = event.reply;
      step.partialText = undefined;
      state.tokens.input += event.reply.usage.input ?? 0;
      state.tokens.output += event.reply.usage.output ?? 0;
      break;
    case 'call.sent':
      step.sent = {
        at: event.at,
        tool: event.tool,
        version: event.version,
        arguments: event.arguments,
        request: event.request,
        effect: event.effect,
        open: true,
      };
      step.credits += event.credits;
      state.credits += event.credits;
      break;
    case 'call.answered':
      step.answered = { status: event.status, sample: event.sample };
      break;
    case 'call.requested':
      step.requests = [...(step.requests ?? []), event.request];
      break;
    case 'call.printed':
      step.printed = (step.printed ?? '') + event.text;
      break;
    case 'call.unsent':
      step.sent = undefined;
      step.credits -= event.credits;
      state.credits -= event.credits;
      break;
    case 'call.asked':
      step.status = event.question.kind === 'approval' ? 'waiting' : 'unknown';
      step.questions = [...(step.questions ?? []), { ...event.question, askedAt: event.at }];
      if (step.sent) step.sent.open = false;
      break;
    case 'call.decided': {
      const question = openQuestion(step);
      if (question) question.answer = { at: event.at, decision: event.decision, by: event.by, reason: event.reason };
      step.status = state.status;
      break;
    }
  }
}

/** Reads one more event into a run's state, in place. The engine, the API and the app all read a run through this. */
export function applyEvent(state: RunState, event: StreamEvent): void {
  switch (event.type) {
    case 'run.started':
    case 'run.parked':
    case 'run.resumed':
    case 'run.ended':
      applyRunEvent(state, event);
      break;
    case 'step.started': {
      const step = begin(state, event, event.parent === undefined ? 'node' : 'call');
      step.parent = event.parent;
      step.asked = event.asked;
      break;
    }
    case 'step.succeeded': {
      const step = begin(state, event);
      settle(step, 'succeeded', event.at);
      step.value = event.value;
      step.port = event.port;
      if (event.responds !== undefined) {
        state.output = event.value;
        state.responds = event.responds;
      }
      break;
    }
    case 'step.failed': {
      const step = begin(state, event);
      settle(step, event.refused ? 'refused' : 'failed', event.at);
      step.error = event.error;
      if (step.type === 'call' || step.sent || event.refused) state.failedCalls++;
      break;
    }
    case 'step.skipped':
      settle(begin(state, event), 'skipped', event.at);
      break;
    case 'model.started': {
      // A model step starts afresh when its agent is retried or recovered.
      const { parent, model, instructions, prompt, recalled } = event;
      const fresh = { status: 'running', end: undefined, error: undefined, partialText: undefined };
      Object.assign(begin(state, event, 'model'), fresh, { parent, model, instructions, prompt, recalled });
      break;
    }
    default: {
      const step = state.steps.get(event.key);
      if (step) applyProgress(state, step, event);
    }
  }
}

export function foldEvents(events: Iterable<RunEvent>): RunState {
  const state = emptyRunState();
  for (const event of events) applyEvent(state, event);
  return state;
}
