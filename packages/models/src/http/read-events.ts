import { createParser } from 'eventsource-parser';

type Body = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function feed(body: Body, take: (text: string) => void): Promise<void> {
  const decoder = new TextDecoder();
  for await (const chunk of body) take(decoder.decode(chunk, { stream: true }));
}

/** Hands on the data of each server-sent event. */
export function readEvents(body: Body, onData: (data: string) => void): Promise<void> {
  const parser = createParser({ onEvent: ({ data }) => data.trim() && onData(data) });
  return feed(body, (text) => parser.feed(text));
}

/** Hands on each whole line of JSON Lines. */
export function readLines(body: Body, onData: (data: string) => void): Promise<void> {
  let unfinished = '';
  return feed(body, (text) => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) if (line.trim()) onData(line);
  });
}
