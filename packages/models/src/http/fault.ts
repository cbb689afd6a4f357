import { retryAfterSeconds } from '@bridle/egress';
import { asText, isJsonObject, type Json, readPath, tryParseJson } from '@bridle/flow';
import type { FaultCode } from './fault-codes.ts';

/** A failure in the provider's own words, which may hold the key. It leaves this package only through `explain`. */
export class Fault extends Error {
  readonly code: FaultCode;
  readonly status: number | undefined;
  readonly retryAfter: number | undefined;
  /** What the model wrote, when the provider rejects that as a call. */
  failedCall: string | undefined;

  constructor(code: FaultCode, message: string, status?: number, retryAfter?: number) {
    super(message);
    this.code = code;
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

// Vendors give these causes all manner of statuses: Google a bad key as 400, llama.cpp a missing flag as 500.
const causesByWording: [FaultCode, RegExp][] = [
  // First, since these quote the prompt.
  ['model_refused', /requires moderation|"code": ?"(content_filter|content_policy_violation|invalid_prompt)"/],
  ['model_unauthorized', /API_KEY_INVALID|API key not valid|authentication_error|invalid_api_key/],
  ['model_not_found', /model_not_found/],
  [
    'model_quota_exhausted',
    /insufficient[_ ](quota|balance|credits)|credit[_ ]balance|billing_(error|hard_limit)|spend(ing)?[_ ](limit|cap)|usage[_ ]limit|exceeded_current_quota|blocked_api_access|key limit exceeded|models-per-day|quotaId\W+\w*PerDay/i,
  ],
  ['model_needs_responses', /(use|only supported in) (the )?(\/?v1\/responses|Responses API)/i],
  [
    'model_no_tools',
    /not support (tool|function)|support tool use|enable-auto-tool-choice|--jinja|(function calling|tool use|tools) (is|are) not (enabled|supported)/i,
  ],
  [
    'model_no_files',
    /(not|n't|no endpoints found that) supports? (\w+ )?(images?|vision|multi.?modal|pdfs?|files?)\b|(image|pdf|file|vision|document)(_url)?( \w+)? (is|are) (not|only) (supported|enabled)|not a (multi.?modal|vision) model|required for image input|unknown (variant|part type):? .?(image_url|file)|unsupported content\[]\.type|content.{0,3} must be a string/i,
  ],
  // Ollama's window grows on this cause, and an agent's memory gives way to it.
  [
    'model_context_exceeded',
    /context_length_exceeded|maximum (context|prompt|(allowed )?input) length|(prompt|input) (is )?too long|(longer|greater) than the (model.{0,2}s )?context length|exceed(s|ed)? (the )?(available context|context (window|length|limit)|maximum number of tokens|max length|model token limit)|context window exceeds|larger context length|tokens \+ `max_new_tokens`/i,
  ],
];

function causeByStatus(status: number): FaultCode {
  if (status === 401 || status === 403) return 'model_unauthorized';
  if (status === 402) return 'model_quota_exhausted';
  if (status === 404) return 'model_not_found';
  if (status === 429) return 'model_rate_limited';
  return status === 408 || status >= 500 ? 'model_unavailable' : 'model_rejected';
}

function classify(status: number, text: string): FaultCode {
  return causesByWording.find(([, wording]) => wording.test(text))?.[0] ?? causeByStatus(status);
}

const messagePaths = [['error', 'message'], ['error'], ['message'], ['detail']];

function bodyOf(text: string): Json | undefined {
  const body = tryParseJson(text);
  // Gemini's compatible endpoint wraps its error in a list.
  return Array.isArray(body) ? body[0] : body;
}

/** OpenRouter says only "Provider returned error", and has that provider's own reply in `metadata.raw`. */
function messageIn(text: string): string {
  const body = bodyOf(text);
  const message = messagePaths.map((path) => readPath(body, path)).find((found) => typeof found === 'string') ?? text;
  const [raw, source] = ['raw', 'provider_name'].map((key) => asText(readPath(body, ['error', 'metadata', key])));
  return raw ? `${message}${source && ` (${source})`}: ${messageIn(raw)}` : message;
}

/** `status` is the one that the error stands for, and `sent` the one that it came with, if it was no success. */
function toFault(status: number, text: string, sent?: number, retryAfter?: number): Fault {
  const error = readPath(bodyOf(text), ['error']);
  // Groq checks calls itself, and quotes the model. No cause is looked for in the model's words.
  if (isJsonObject(error) && error.code === 'tool_use_failed') {
    const fault = new Fault('model_rejected', messageIn(text), sent);
    return Object.assign(fault, { failedCall: asText(error.failed_generation) });
  }
  return new Fault(classify(status, text), messageIn(text), sent, retryAfter);
}

function requestedWait(headers: Record<string, string>, text: string): number | undefined {
  const milliseconds = Number.parseFloat(headers['retry-after-ms'] ?? '');
  if (milliseconds >= 0) return milliseconds / 1000;
  // Google states its wait in the body.
  const seconds = /"retryDelay":\s*"(\d+(?:\.\d+)?)s"/.exec(text)?.[1];
  return retryAfterSeconds(headers) ?? (seconds ? Number(seconds) : undefined);
}

/** The fault in a reply whose status is not a success. */
export function statusFault(status: number, headers: Record<string, string>, text: string): Fault {
  if (status < 400) return new Fault('model_redirected', headers.location ?? '', status);
  return toFault(status, text, status, requestedWait(headers, text));
}

const impliedStatuses: [number, RegExp][] = [
  [429, /rate_limit/],
  [404, /not_found_error/],
  [403, /permission_error/],
  [400, /invalid_request|request_too_large|_policy/],
];

/** The fault in an error that came after a 200: a stream's error event, or a body with `error`. */
export function reportedFault(error: unknown): Fault {
  const { code, status_code } = isJsonObject(error) ? error : {};
  const text = JSON.stringify({ error });
  const stated = [status_code, code].map(Number).find((status) => status >= 400 && status < 600);
  const implied = impliedStatuses.find(([, wording]) => wording.test(text))?.[0] ?? 500;
  return toFault(stated ?? implied, text, undefined, requestedWait({}, text));
}
