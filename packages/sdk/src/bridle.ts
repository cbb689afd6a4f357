import type { ChatAnswer, Run, Sent } from '@bridle/api';
import type { FileValue, Json } from '@bridle/flow';
import type { SiteToken } from '@bridle/flow/triggers/website';
import { Approvals } from './approvals.ts';
import { Client, type RunStream } from './client.ts';
import { type Connection, connect } from './connection.ts';
import { download, type FileContent, type UploadOptions, upload } from './files.ts';
import { askModel, type ChatMessage, type StepRequest } from './model-step.ts';
import {
  type RunOptions,
  type RunResult,
  runFlow,
  runRequest,
  type SucceededRun,
  streamFlow,
  waitForRun,
} from './runs.ts';
import { runToolLoop, type ToolLoop, type ToolLoopResult } from './tool-loop.ts';
import type { ClientOptions } from './transport.ts';

export type ChatOptions = Omit<StepRequest, 'messages' | 'tools' | 'mayCallTools'>;

/** A Bridle server, as an application uses it. What fails throws an `ApiError`. */
export class Bridle {
  readonly url: string;
  /** Reaches every other route. */
  readonly client: Client;
  readonly approvals: Approvals;
  readonly #connection: Connection;

  /** `url` and `apiKey` default to `BRIDLE_URL` and `BRIDLE_API_KEY`. */
  constructor(options: ClientOptions = {}) {
    this.#connection = connect(options);
    this.url = this.#connection.url;
    this.client = new Client(this.#connection);
    this.approvals = new Approvals(this.client);
  }

  /**
   * Runs a published flow until it ends or waits. With `async`, it answers as soon as the run is stored. Files in the
   * input are uploaded, and a file that is the answer comes as a `File`.
   */
  async run<Output = Json>(
    slug: string,
    input: unknown = {},
    options: RunOptions & { async?: boolean } = {},
  ): Promise<RunResult<Output>> {
    const request = await runRequest(this.#connection, slug, input, options);
    if (options.async) request.headers.prefer = 'respond-async';
    return runFlow(this.#connection, request);
  }

  /** Waits for a run to end, through any approvals and delays. */
  wait<Output = Json>(id: string, { signal }: { signal?: AbortSignal } = {}): Promise<SucceededRun<Output>> {
    return waitForRun(this.#connection, id, signal);
  }

  /** Runs a published flow, with its events until it ends or waits. A connection that drops is rejoined. */
  async stream(slug: string, input: unknown = {}, options: RunOptions = {}): Promise<RunStream> {
    return streamFlow(this.#connection, await runRequest(this.#connection, slug, input, options));
  }

  /** Stores a file, and gives the value that names it in any number of inputs. */
  upload(content: FileContent, options: UploadOptions = {}): Promise<FileValue> {
    return upload(this.#connection, content, options);
  }

  /** The content of a file, by its value or its id. */
  download(file: FileValue | string, { signal }: { signal?: AbortSignal } = {}): Promise<File> {
    return download(this.#connection, file, signal);
  }

  /** A short-lived token with which a visitor's browser can talk to a published flow, and do nothing else. */
  siteToken(slug: string, grant: Sent<'POST /api/flows/:slug/site-tokens', 'body'>): Promise<SiteToken> {
    return this.client.call('POST /api/flows/:slug/site-tokens', { slug, body: grant });
  }

  getRun(id: string): Promise<Run> {
    return this.client.call('GET /api/runs/:id', { id });
  }

  cancel(id: string, { signal }: { signal?: AbortSignal } = {}): Promise<Run> {
    return this.client.call('POST /api/runs/:id/cancel', { id, signal });
  }

  /** One answer from a model. Nothing is stored, and no tool is offered or run. */
  async chat(prompt: string | ChatMessage[], options: ChatOptions = {}): Promise<Omit<ChatAnswer, 'calls'>> {
    const messages: ChatMessage[] = typeof prompt === 'string' ? [{ role: 'user', text: prompt }] : prompt;
    const { calls: _, ...answer } = await this.propose({ ...options, messages, tools: [] });
    return answer;
  }

  /** One model step with the application's own tools. Its calls come back checked, and none is made. */
  propose(request: StepRequest): Promise<ChatAnswer> {
    return askModel(this.#connection, request);
  }

  /** Repeats `propose`, making the valid calls that `approve` allows. It adds every step and result to `messages`. */
  runTools(loop: ToolLoop): Promise<ToolLoopResult> {
    return runToolLoop((request) => this.propose(request), loop);
  }
}
