import type { RunHeader } from '@bridle/engine';
import type { FlowFile } from '@bridle/flow';
import { isLiveTrigger } from '@bridle/flow/api';
import type { Store } from '@bridle/store';
import { sendNotice } from '@bridle/tools';
import type { FlowLibrary } from './flow-library.ts';
import type { Mail } from './mail.ts';

const QUIET_MILLISECONDS = 60_000;

/** Tells the address on a flow's start node that something waits. The mail holds no data of the run, and decides nothing. */
export class WaitingMail {
  /** Where the app is, for the link. */
  appUrl = '';
  readonly #store: Store;
  readonly #library: FlowLibrary;
  readonly #mail: Mail;
  /** The flows that have just sent one. Its link leads to all that waits, so a flood of runs needs no flood of mail. */
  readonly #quiet = new Set<string | undefined>();

  constructor(store: Store, library: FlowLibrary, mail: Mail) {
    this.#store = store;
    this.#library = library;
    this.#mail = mail;
  }

  async send(run: RunHeader): Promise<void> {
    const to = (await this.#library.compiled(run.owner, run)).entrance.notify;
    const settings = to && isLiveTrigger(run.trigger) && (await this.#mail.settings());
    if (!settings || this.#quiet.has(run.flowId)) return;
    this.#quiet.add(run.flowId);
    setTimeout(() => this.#quiet.delete(run.flowId), QUIET_MILLISECONDS).unref();
    const { name } = await this.#store.of(run.owner).definitions.get<FlowFile>(run.definitionId);
    const text = `A run of "${name}" waits for your decision:\n\n${this.appUrl}/approvals\n`;
    await sendNotice(settings, { to, subject: `Waiting for you in Bridle: ${name.replace(/\s+/g, ' ')}`, text });
  }
}
