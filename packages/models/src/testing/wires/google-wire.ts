import { parseJson } from '@bridle/flow';
import { pieces, type Turn, type Wire } from './wire.ts';

interface Body {
  tools?: { functionDeclarations: { name: string }[] }[];
  contents?: { parts: { functionResponse?: { response: { content?: string; error?: string } } }[] }[];
}

const statuses: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
};

function callParts({ calls, signature }: Turn): object[] {
  return calls.map((call, index) => ({
    functionCall: { id: call.id, name: call.name, args: call.arguments ? parseJson(call.arguments) : undefined },
    thoughtSignature: index === 0 ? signature : undefined,
  }));
}

function candidate(parts: object[], finishReason?: string): object {
  return { candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }], modelVersion: 'fake-model' };
}

function last(parts: object[], { finish, usage }: Turn): object {
  const reason = finish ? { length: 'MAX_TOKENS', content_filter: 'SAFETY' }[finish] : 'STOP';
  const usageMetadata = usage && { promptTokenCount: usage.input, candidatesTokenCount: usage.output };
  return { ...candidate(parts, reason), usageMetadata };
}

/** Without calls, the signature goes on the last piece of text. */
function signedText(text: string, { calls, signature }: Turn): object {
  return { text, thoughtSignature: calls.length ? undefined : signature };
}

/** Google's Gemini API. Its list has one chat model and one embedding model a page. */
export const googleWire: Wire = {
  read: ({ tools = [], contents = [] }: Body) => ({
    tools: tools.flatMap((tool) => tool.functionDeclarations).map(({ name }) => name),
    results: contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse }) => functionResponse?.response.content ?? functionResponse?.response.error ?? []),
  }),
  whole: (turn) => last([...(turn.text ? [signedText(turn.text, turn)] : []), ...callParts(turn)], turn),
  events: (turn) => [
    ...pieces(turn.text).map((text) => candidate([{ text }])),
    ...callParts(turn).map((part) => candidate([part])),
    last([signedText('', turn)], turn),
  ],
  error: (code, message) => ({ error: { code, message, status: statuses[code] ?? 'UNAVAILABLE' } }),
  modelList(names, query) {
    const index = Number(query.get('pageToken'));
    const models = [
      { name: `models/${names[index]}`, supportedGenerationMethods: ['generateContent', 'countTokens'] },
      { name: `models/embedding-${index}`, supportedGenerationMethods: ['embedContent'] },
    ];
    return { models, nextPageToken: index + 1 < names.length ? String(index + 1) : undefined };
  },
};
