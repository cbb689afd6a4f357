/** What may be logged of an error. */
export interface ErrorDescription {
  type: string;
  code?: string;
  message?: string;
  stack?: string[];
  cause?: ErrorDescription;
  [name: string]: unknown;
}

const MOST_CAUSES = 4;
const MOST_FRAMES = 12;

/** Of Node's, SQLite's and PostgreSQL's errors: fields that hold a name from the code or the schema, never a value. */
const nameFields = ['code', 'syscall', 'table', 'column', 'constraint', 'routine'];
const plainName = /^\w{1,63}$/;

/** The errors whose wording is fixed: Bridle's own for storage, SQLite's, PostgreSQL's for its resources and operators. */
const quotesNothing = /^(storage_unavailable|trace_export_failed|SQLITE_(?!ERROR)\w+|5[37]\w{3})$/;
const fixedMessages = [
  /^(Connection terminated[a-z ]*|timeout (expired|exceeded when trying to connect)|Query read timeout)$/,
  /^(This process’s lease has lapsed: [\w, ]*|The connection to PostgreSQL was lost|A session could not be deleted)\.$/,
];

const frame = /^ {4}at ((?:.* \()?(?:file:|node:|\/|[A-Z]:\\).*:\d+:\d+\)?)$/gm;

/** A stack begins with the message, which may have lines of any look. */
function framesOf(stack: string, message: string): string[] {
  const frames = [...stack.replace(message, '').matchAll(frame)];
  return frames.slice(0, MOST_FRAMES).map(([, place]) => place as string);
}

/**
 * An error's kind and place, and those of its causes. Any message may quote a value, as those of `JSON.parse` and of
 * PostgreSQL do, and no list of secrets could know them all. So a message is left out unless it is known to be fixed.
 */
export function describeError(error: unknown, depth: number = 0): ErrorDescription {
  if (typeof error !== 'object' || error === null) return { type: typeof error };
  const fields = error as Record<string, unknown>;
  const description: ErrorDescription = { type: error instanceof Error ? error.constructor.name : 'object' };
  for (const name of nameFields) {
    const value = fields[name];
    if (typeof value === 'string' && plainName.test(value)) description[name] = value;
  }
  const message = typeof fields.message === 'string' ? fields.message : '';
  if (quotesNothing.test(description.code ?? '') || fixedMessages.some((fixed) => fixed.test(message)))
    description.message = message;
  if (typeof fields.stack === 'string') description.stack = framesOf(fields.stack, message);
  const cause = error instanceof AggregateError ? error.errors[0] : fields.cause;
  if (cause !== undefined && depth < MOST_CAUSES) description.cause = describeError(cause, depth + 1);
  return description;
}
