import { randomUUID } from 'node:crypto';
import { isJsonObject, parseJson } from '@bridle/flow';

// Anthropic and Google send a call's arguments as an object. The SDK's parser would round its large integers, and
// refuse the whole reply over a key such as `__proto__`. Such arguments pass through the SDK as a string instead.
const SHIELD = `arguments-${randomUUID()}`;
const atRisk = /\d{16}|proto/;

/** A JSON reply, with each object under `argumentsKey` wrapped if the SDK might harm it. */
export function shieldArguments(json: string, argumentsKey: string): string {
  if (!json.includes(`"${argumentsKey}"`) || !atRisk.test(json)) return json;
  return JSON.stringify(parseJson(json), (key, value: unknown) =>
    key === argumentsKey && isJsonObject(value) && Object.keys(value).length
      ? { [SHIELD]: JSON.stringify(value) }
      : value,
  );
}

/** `shieldArguments`, for each whole line of server-sent events. */
export async function* shieldEvents(body: AsyncIterable<Uint8Array>, argumentsKey: string): AsyncIterable<Uint8Array> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of body) {
    const text = decoder.decode(chunk, { stream: true });
    const end = text.lastIndexOf('\n') + 1;
    if (end) {
      const lines = unfinished + text.slice(0, end);
      unfinished = '';
      yield Buffer.from(lines.replace(/(?<=(?:^|\n)data:)[^\r\n]+/g, (json) => shieldArguments(json, argumentsKey)));
    }
    unfinished += text.slice(end);
  }
}

/** A call's arguments as the provider sent them. */
export function unshieldArguments(text: string): string {
  return text.startsWith(SHIELD, 2) ? JSON.parse(text)[SHIELD] : text;
}
