import type {
  BridleError,
  FileValue,
  JsonSchema,
  ModelMessage,
  ModelOptions,
  ModelReply,
  ProviderKind,
  ProviderProtocol,
  ScriptedTurn,
  TokenUsage,
  ToolDefinition,
} from '@bridle/flow';

/** A file in the forms that a model may be given. With neither, it is only named. */
export interface Attachment extends Omit<FileValue, 'bytes'> {
  /** An image or a PDF itself. `tokens` is the most that its pictures take. */
  media?: { type: string; pages: number; tokens: number; base64(): string };
  text?: string;
  /** Whether the step goes on without it, if the model refuses it. */
  isOptional: boolean;
}

/** A message with its files read. Those of a tool's results follow the results. */
export type PromptMessage =
  | Extract<ModelMessage, { role: 'assistant' }>
  | (Exclude<ModelMessage, { role: 'assistant' }> & { attachments?: readonly Attachment[] });

export interface ModelRequest {
  instructions?: string;
  messages: readonly PromptMessage[];
  /** The same array for every step of a published agent, so what derives from it can be cached. */
  tools: readonly ToolDefinition[];
  /** False on an agent's last step. */
  mayCallTools: boolean;
  /** The schema that the final answer must fit. The reply's text is then JSON. */
  output?: JsonSchema;
  options: ModelOptions;
  /** What a budget leaves for this step's output, reasoning included. No request asks for more. */
  outputLimit?: number;
  /** The agent's next scripted turn, or undefined past the end of its script. Only the scripted provider asks. */
  nextTurn?(): ScriptedTurn | undefined;
  signal: AbortSignal;
  /** When set, the reply is streamed and its text arrives here piece by piece. */
  onText?(text: string): void;
  /** Called as each try begins. */
  onTry?(): void;
  /** Called before each wait after a 429, a 5xx or a lost connection. */
  onRetry?(error: BridleError, waitMilliseconds: number): void;
  /** Called for each try that the provider may bill and that gives no reply, with what it had reported by then. */
  onLostTry?(usage: TokenUsage): void;
  /** Awaited before a try that follows a lost one, which has spent from the budget. It gives that try's `outputLimit`. */
  renewLimit?(): Promise<number | undefined>;
}

/** One step of one model. The engine owns the loop. */
export type Model = (request: ModelRequest) => Promise<ModelReply>;

/** A workspace's connection to a provider. */
export interface ProviderSettings {
  name: string;
  kind: ProviderKind;
  /** The provider's own address, when left out. */
  baseUrl?: string;
  /** For the kinds that have a choice. The address implies it, when left out. */
  protocol?: ProviderProtocol;
  apiKey?: string;
  /** Whether an admin set it up, which lets it be on a private address. */
  mayBePrivate: boolean;
}
