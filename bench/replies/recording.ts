// Reads a recorded reply by its vendor's documentation. It shares no code with packages/models, which it is to judge.

export interface Recording {
  protocol: 'chat' | 'responses' | 'anthropic' | 'google';
  host: string;
  model: string;
  status: number;
  contentType: string;
  body: string;
}

/** What a reply means. */
export interface Meaning {
  /** `rejected call`: the provider found the model's call malformed. `foreign`: the reply is not in the protocol. */
  end: 'good' | 'cap' | 'filter' | 'unfinished' | 'error' | 'rejected call' | 'foreign';
  /** The provider's words for an end that is not good. */
  cause?: string;
  text: string;
  calls: { name: string; arguments: Record<string, unknown> }[];
  /** Reasoning and commentary, which no caller may get. */
  hidden: string[];
  /** What the vendor wants back with the results of the calls: a field's name, and its value. */
  owed: [field: string, value: string][];
  input: number;
  output: number;
}

/** A view of JSON in which every path can be followed. */
class Node {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }

  at(path: string): Node {
    return new Node(path.split('.').reduce((inner, key) => (inner as Record<string, unknown>)?.[key], this.value));
  }

  text(path: string): string {
    const { value } = this.at(path);
    return typeof value === 'string' ? value : '';
  }

  count(...paths: string[]): number {
    return paths.reduce((sum, path) => sum + Number(this.at(path).value ?? 0), 0);
  }

  list(path: string): Node[] {
    const { value } = this.at(path);
    return Array.isArray(value) ? value.map((item) => new Node(item)) : [];
  }
}

const joined = (nodes: Node[], path: string): string => nodes.map((node) => node.text(path)).join('');
const last = (nodes: Node[], path: string): Node =>
  nodes.findLast((node) => node.at(path).value)?.at(path) ?? new Node(undefined);
const ofType = (nodes: Node[], type: string): Node[] => nodes.filter((node) => node.text('type') === type);
const owing = (field: string, values: string[]): Meaning['owed'] =>
  values.filter(Boolean).map((value) => [field, value]);

function readChat(bodies: Node[]): Meaning {
  const choices = bodies.flatMap((body) => body.list('choices'));
  const messages = choices.map((choice) => choice.at(choice.at('message').value ? 'message' : 'delta'));
  const chunks = messages.flatMap((message) => message.list('content'));
  const content = messages.map((message) => message.text('content') + joined(message.list('content'), 'text')).join('');
  const [, tagged = '', text = content] = /^<think>(.*?)<\/think>(.*)/s.exec(content) ?? [];
  const thinking = joined(
    chunks.flatMap((chunk) => chunk.list('thinking')),
    'text',
  );
  const details = messages.flatMap((message) => message.list('reasoning_details'));
  const pieces = messages.flatMap((message) => message.list('tool_calls'));
  const calls = Map.groupBy(pieces, (piece, place) => piece.at('index').value ?? place).values();
  const reason = String(last(choices, 'finish_reason').value ?? '');
  const usage = last(bodies, 'usage');
  const fields = ['reasoning', 'reasoning_content'];
  return {
    // Snowflake gives no reason for Claude's replies.
    end: choices.length === 0 ? 'foreign' : reason === 'length' ? 'cap' : 'good',
    text,
    calls: [...calls].map((call) => ({
      name: joined(call, 'function.name'),
      arguments: JSON.parse(joined(call, 'function.arguments')),
    })),
    hidden: [tagged, thinking, ...fields.map((field) => joined(messages, field)), joined(details, 'text')],
    owed: [
      ...fields.flatMap((field) => owing(field, [joined(messages, field)])),
      ...owing('text', [thinking]),
      ...['signature', 'data'].flatMap((field) => details.flatMap((detail) => owing(field, [detail.text(field)]))),
      ...owing('thought_signature', [joined([...messages, ...pieces], 'extra_content.google.thought_signature')]),
    ],
    input: usage.count('prompt_tokens'),
    output: usage.count('total_tokens') - usage.count('prompt_tokens'),
  };
}

function readResponses(bodies: Node[]): Meaning {
  const response = bodies.length > 1 ? last(bodies, 'response') : (bodies[0] as Node);
  const items = response.list('output');
  const said = (item: Node): string => joined(item.list('content'), 'text');
  const [commentary = [], answers = []] = [true, false].map((is) =>
    ofType(items, 'message').filter((item) => (item.text('phase') === 'commentary') === is),
  );
  const reasoning = ofType(items, 'reasoning');
  const calls = ofType(items, 'function_call');
  const status = response.text('status');
  const isAnswered = status === 'completed' && answers.length + calls.length > 0;
  return {
    end: isAnswered ? 'good' : 'unfinished',
    cause: isAnswered ? undefined : (items.at(-1)?.text('type') ?? status),
    text: answers.map(said).join(''),
    calls: calls.map((call) => ({ name: call.text('name'), arguments: JSON.parse(call.text('arguments')) })),
    hidden: [...commentary.map(said), ...reasoning.map((item) => said(item) + joined(item.list('summary'), 'text'))],
    owed: [
      ...reasoning.flatMap((item) => owing('encrypted_content', [item.text('encrypted_content')])),
      ...owing('text', reasoning.map(said)),
      ...commentary.flatMap((item) => [...owing('phase', ['commentary']), ...owing('content', [said(item)])]),
    ],
    input: response.count('usage.input_tokens'),
    output: response.count('usage.output_tokens'),
  };
}

function readAnthropic(bodies: Node[]): Meaning {
  const [first = new Node({})] = bodies;
  // Each block, followed by its deltas.
  const blocks =
    bodies.length === 1
      ? first.list('content').map((block) => [block])
      : ofType(bodies, 'content_block_start').map((start) => [
          start.at('content_block'),
          ...bodies
            .filter((event) => event.at('index').value === start.count('index'))
            .map((event) => event.at('delta')),
        ]);
  const blocksOf = (type: string): Node[][] => blocks.filter(([block]) => block?.text('type') === type);
  const usage = last(bodies, 'usage');
  const reason = first.text('stop_reason') || joined(bodies, 'delta.stop_reason');
  return {
    end: reason === 'end_turn' || reason === 'tool_use' ? 'good' : 'unfinished',
    text: joined(blocksOf('text').flat(), 'text'),
    calls: blocksOf('tool_use').map((call) => ({
      name: joined(call, 'name'),
      arguments: JSON.parse(joined(call, 'partial_json') || JSON.stringify(call[0]?.at('input').value)),
    })),
    hidden: blocksOf('thinking').map((block) => joined(block, 'thinking')),
    owed: [
      ...blocksOf('thinking').flatMap((block) => owing('signature', [joined(block, 'signature')])),
      ...blocksOf('redacted_thinking').flatMap((block) => owing('data', [joined(block, 'data')])),
    ],
    input: usage.count('input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'),
    output: usage.count('output_tokens'),
  };
}

function readGoogle(bodies: Node[]): Meaning {
  const parts = bodies.flatMap((body) => body.list('candidates.0.content.parts'));
  const calls = parts.filter((part) => part.at('functionCall').value);
  const [thoughts = [], answers = []] = [true, undefined].map((is) =>
    parts.filter((part) => part.at('thought').value === is),
  );
  const reason = joined(bodies, 'promptFeedback.blockReason') || joined(bodies, 'candidates.0.finishReason');
  const usage = last(bodies, 'usageMetadata');
  const input = usage.count('promptTokenCount', 'toolUsePromptTokenCount');
  const end = reason === 'STOP' ? 'good' : reason === 'MAX_TOKENS' ? 'cap' : 'filter';
  return {
    end,
    cause: end === 'filter' ? reason : undefined,
    text: joined(answers, 'text'),
    calls: calls.map((part) => ({
      name: part.text('functionCall.name'),
      arguments: part.at('functionCall.args').value as Record<string, unknown>,
    })),
    hidden: [joined(thoughts, 'text')],
    owed: calls.flatMap((part) => owing('thoughtSignature', [part.text('thoughtSignature')])),
    input,
    output: usage.count('totalTokenCount') - input,
  };
}

export function isStream({ contentType }: Recording): boolean {
  return contentType.startsWith('text/event-stream');
}

export function meaningOf(recording: Recording): Meaning {
  const { protocol, body } = recording;
  const nothing = { text: '', calls: [], hidden: [], owed: [], input: 0, output: 0 };
  const texts = isStream(recording) ? (body.match(/(?<=^data: ?)\{.*/gm) ?? []) : [body];
  if (!texts[0]?.startsWith('{')) return { ...nothing, end: 'foreign' };
  const bodies = texts.map((text) => new Node(JSON.parse(text)));
  const meaning = { chat: readChat, responses: readResponses, anthropic: readAnthropic, google: readGoogle }[protocol](
    bodies,
  );
  const error = last(bodies, 'error');
  if (!error.value || meaning.end === 'cap') return meaning;
  const end = error.text('code') === 'tool_use_failed' ? 'rejected call' : 'error';
  return { ...nothing, hidden: meaning.hidden, end, cause: error.text('message') };
}
