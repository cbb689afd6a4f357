import { retryAfterSeconds } from '@bridle/egress';
import { isJsonObject, type Json, readPath } from '@bridle/flow';

export type FaultCode =
  | 'model_unauthorized'
  | 'model_not_found'
  | 'model_quota_exhausted'
  | 'model_rate_limited'
  | 'model_unavailable'
  | 'model_unreachable'
  | 'model_no_tools'
  | 'model_context_exceeded'
  | 'model_rejected'
  | 'model_redirected'
  | 'model_bad_reply';

/** A failure in the provider's own words, which may hold the key. It leaves this package only through `explain`. */
export class Fault extends Error {
  readonly code: FaultCode;
  readonly status: number | undefined;
  readonly retryAfter: number | undefined;

  constructor(code: FaultCode, message: string, status?: number, retryAfter?: number) {
    super(message);
    this.code = code;
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

// Vendors give these causes all manner of statuses: Google a bad key as 400, llama.cpp a missing flag as 500.
const causesByWording: [FaultCode, RegExp][] = [
  ['model_unauthorized', /API_KEY_INVALID|API key not valid|authentication_error|invalid_api_key/],
  ['model_quota_exhausted', /insufficient_quota|credit balance is too low|billing_error|"quotaId":\s*"\w*PerDay/],
  [
    'model_no_tools',
    /not support (tool|function)|support tool use|enable-auto-tool-choice|--jinja|(function calling|tool use|tools) (is|are) not (enabled|supported)/i,
  ],
  [
    'model_context_exceeded',
    /context_length_exceeded|maximum context length|prompt is too long|exceeds the (available context|context window|maximum number of tokens)/i,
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

function messageIn(text: string): string {
  try {
    const body: Json = JSON.parse(text);
    // Gemini's compatible endpoint wraps its error in a list.
    const messages = messagePaths.map((path) => readPath(Array.isArray(body) ? body[0] : body, path));
    return messages.find((message) => typeof message === 'string') ?? text;
  } catch {
    return text;
  }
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
  return new Fault(classify(status, text), messageIn(text), status, requestedWait(headers, text));
}

/** The fault in an error that came after a 200: a stream's error event, or a body with `error`. */
export function reportedFault(error: unknown): Fault {
  const fields = isJsonObject(error) ? error : { message: String(error) };
  const { message, type, code, statusCode, responseBody } = fields;
  const text = JSON.stringify({ message, type, code, responseBody });
  const stated = [statusCode, Number(code)].find((value): value is number => typeof value === 'number' && value >= 400);
  const implied = /rate_limit/.test(text) ? 429 : /invalid_request/.test(text) ? 400 : 500;
  return new Fault(classify(stated ?? implied, text), messageIn(text));
}
