import {
  applyEvent,
  BridleError,
  type Decision,
  emptyRunState,
  type FlowBundle,
  type Json,
  type RunState,
  type StreamEvent,
} from '@bridle/flow';
import type { Approval } from '@bridle/flow/api';
import { openScratchServices } from '../scratch-services.ts';
import type { Services } from '../services/services.ts';
import { prepareFile } from './prepare-file.ts';
import { readRunSettings, storeRunSettings } from './run-settings.ts';

/** Whoever runs a file: they hear what happens, answer what is asked, and may stop it. */
export interface Attendant {
  hear(event: StreamEvent, state: RunState): void;
  decide(approval: Approval): Promise<{ decision: Decision; reason?: string }>;
  stop: AbortSignal;
}

export interface FileRun {
  bundle: FlowBundle;
  input: Json;
  settings: Json;
  variables: NodeJS.ProcessEnv;
}

/** The settings that a run can use. Those that name a server's data or address must not reach it. */
const RUN_VARIABLES =
  /^(BRIDLE_(ALLOW_HOSTS|SMTP_URL|MAIL_FROM|LIMITS)|BRAVE_API_(KEY|URL)|(OPENAI|ANTHROPIC)_API_KEY)$/;
const TOO_LATE = new Set(['approval_expired', 'approval_used', 'run_ended']);

function unlessTooLate(error: unknown): void {
  if (!(error instanceof BridleError && TOO_LATE.has(error.code))) throw error;
}

async function answerAll({ store, engine }: Services, owner: string, run: string, attendant: Attendant): Promise<void> {
  const waiting = async (): Promise<Approval | undefined> =>
    (await store.of(owner).approvals.list({ run, status: 'waiting', limit: 1 })).items[0];
  try {
    for (let approval = await waiting(); approval && !attendant.stop.aborted; approval = await waiting())
      await engine.decide(run, approval.id, await attendant.decide(approval)).catch(unlessTooLate);
  } catch (error) {
    if (!attendant.stop.aborted) throw error;
  }
}

/** Runs a flow file or an export to its end, through the real engine and gate, with no server. Nothing of it is kept. */
export async function runFile(
  { bundle, input, settings, variables }: FileRun,
  attendant: Attendant,
): Promise<RunState> {
  const supplied = readRunSettings(settings, variables);
  await using resources = new AsyncDisposableStack();
  const usable = Object.entries(variables).filter(([name]) => RUN_VARIABLES.test(name));
  const { services, account } = await openScratchServices(resources, Object.fromEntries(usable));
  await storeRunSettings(services, account, supplied);
  const flow = await prepareFile(services, account.id, bundle);

  const { stop } = attendant;
  stop.throwIfAborted();
  // A parked run has nothing but the engine's alarm, which does not keep a process alive.
  resources.adopt(
    setInterval(() => {}, 2 ** 30),
    clearInterval,
  );
  const watching = resources.adopt(new AbortController(), (controller) => controller.abort());
  const { id, events = [] } = await services.starter.start(flow, {
    owner: account.id,
    trigger: 'test',
    customer: supplied.customer?.id,
    input,
    watchUntil: watching.signal,
  });
  const cancel = (): void => void services.engine.cancel(id).catch(unlessTooLate).catch(services.onError);
  if (stop.aborted) cancel();
  stop.addEventListener('abort', cancel, { signal: watching.signal });

  const state = emptyRunState();
  for await (const batch of events) {
    for (const { event } of batch) {
      applyEvent(state, event);
      attendant.hear(event, state);
    }
    if (state.status === 'waiting') await answerAll(services, account.id, id, attendant);
  }
  return state;
}
