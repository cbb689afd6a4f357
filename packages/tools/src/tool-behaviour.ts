import type { Egress, EgressStream } from '@bridle/egress';
import type { Effect, Json, JsonObject, SentRequest } from '@bridle/flow';

/** The SMTP server that mail leaves by. */
export interface MailSettings {
  /** `smtp://` or `smtps://`, with any user and password. */
  url: string;
  from: string;
}

/** A mail of Bridle's own, to one bare address. */
export interface Notice {
  to: string;
  subject: string;
  text: string;
}

export interface SearchSettings {
  key: string;
  /** Brave's web search route. */
  url: string;
}

export interface Download {
  name: string;
  mediaType: string;
  content: string;
}

/** What the gate lends a tool for one call. */
export interface ToolContext {
  readonly owner: string;
  readonly runId: string;
  readonly effect: Effect;
  /** The `secrets` and `customer` values that its binding declares. */
  readonly readable: JsonObject;
  readonly signal: AbortSignal;
  /** Its `request` passes replies through `takeIn`. */
  readonly egress: Egress;
  /** These two keep the data of the runs under way within its bound: for a reply's body, and for any other result. */
  takeIn(reply: EgressStream): AsyncIterable<Uint8Array>;
  waitForRoom(): Promise<void> | undefined;
  /** When the step began, in epoch milliseconds. The same after a resume. */
  readonly now: number;
  /** HTTP statuses of 400 or more that are not failures. */
  readonly accept: readonly number[];
  /** Set when the node is marked idempotent. The same for every attempt. */
  readonly idempotencyKey: string | undefined;
  /** Refuses a URL outside the node's `allow` list, or outside the origins of a secret in this call. */
  checkUrl(url: URL): void;
  /** Refuses a bare mail address outside the node's `allow` list. */
  checkRecipient(address: string): void;
  /** The gate redacts every result. A tool that cuts text must do so first, or a secret could leave in pieces. */
  redact(text: string): string;
  /** Those of the readable customer's fields that are shown as they are. */
  visible: JsonObject;
  /** Has a value that is not from a vault redacted like one that is. */
  protect(reference: string, value: Json, name: string): void;
  /** These three are redacted and recorded, for the inspector. */
  noteRequest(request: Omit<SentRequest, 'end'>): void;
  noteReply(status: number, body: Json): void;
  notePrinted(text: string): void;
  /** These two keep something in the owner's account and give its id, which is the same if the step is repeated. */
  saveNote(text: string): Promise<string>;
  saveDownload(download: Download): Promise<string>;
  countNotes(): Promise<number>;
  searchSettings(): Promise<SearchSettings | undefined>;
  mailSettings(): Promise<MailSettings | undefined>;
  /** Waits until a recorded deadline. A long wait parks the run. */
  sleep(seconds: number): Promise<void>;
}

/** Carries out a call. Its `BridleError` says, in `delivery`, whether anything was sent. */
export interface Send {
  (): Json | Promise<Json>;
  /** What it will send, with protected values masked, where the arguments alone do not say: an HTTP request, or a file as `{name, content}`. */
  request?: JsonObject;
  /** The same, made from its masked arguments. Only an approver is shown it, so it is made only for one. */
  requestFrom?(masked: JsonObject): JsonObject | undefined;
}

/**
 * What a tool does, in two halves. The first checks the arguments and has no effect: whatever it throws is a refusal,
 * before anyone is asked or charged. It returns the second, which the gate calls once the call is approved and paid for.
 */
export type ToolBehaviour<Arguments> = (values: Arguments, context: ToolContext) => Send | Promise<Send>;
