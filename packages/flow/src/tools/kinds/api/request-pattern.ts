import { z } from 'zod';

/**
 * How a value is written into its slot, so that it cannot leave it.
 * - `origin`: a scheme, a host and a port, and nothing more.
 * - `segment`: percent-encoded, and neither empty, `.` nor `..`.
 * - `url`: percent-encoded.
 * - `json`: a whole JSON value. `json-string`: the inside of a JSON or GraphQL string.
 * - `xml`: with entities.
 * - `cookie`: refused if it holds a semicolon, a comma or white space.
 * - `user`: refused if it holds the colon that ends Basic authentication's user.
 * - `term`: inside text of an unknown language, such as a search. Refused unless it is one word, id or email address.
 */
const slotEncoding = z.enum(['origin', 'segment', 'url', 'json', 'json-string', 'xml', 'cookie', 'user', 'term']);
export type SlotEncoding = z.output<typeof slotEncoding>;

/** Where one parameter goes. */
const slot = z.strictObject({
  parameter: z.string(),
  /** Applied in order: JSON inside a form field is `["json", "url"]`. With none, the value's text as it is. */
  as: z.array(slotEncoding),
  /** The example as it was pasted, where `as` would spell it otherwise. Never kept for a secret. */
  spelled: z.string().optional(),
  /** A list's items are each encoded, and joined by this, such as `,` or `&tag=`. */
  separator: z.string().optional(),
  /** Writes `NAME=value` pairs itself: a list repeats the name, and an object's keys become `NAME[key]`. */
  pairs: z.string().optional(),
});
export type Slot = z.output<typeof slot>;

/** Items joined by a separator. One that holds a slot without a value, or an empty group, is left out. */
export interface Group {
  join: string;
  items: Part[][];
  /** Written around the items, if there is any: the `?` of a query, the braces of an optional object. */
  before?: string;
  after?: string;
}

/** A piece of a request. Everything that is not a slot is sent as it was imported. */
export type Part = string | Slot | Group | { base64: Part[] };

const part: z.ZodType<Part> = z.lazy(() =>
  z.union([
    z.string(),
    slot,
    z.strictObject({
      join: z.string(),
      items: z.array(z.array(part)),
      before: z.string().optional(),
      after: z.string().optional(),
    }),
    z.strictObject({ base64: z.array(part) }),
  ]),
);

/** A header or a multipart field. It is left out as a group's item is. */
const field = z.strictObject({ name: z.string(), value: z.array(part) });

/** A request as text with slots in it. */
export const requestPattern = z.strictObject({
  method: z.string(),
  url: z.array(part),
  headers: z.array(field),
  body: z.array(part).optional(),
  /** In place of a body. Its `Content-Type` is set on sending, with a new boundary. */
  multipart: z.array(field.extend({ contentType: z.string().optional(), filename: z.string().optional() })).optional(),
});
export type RequestPattern = z.output<typeof requestPattern>;
