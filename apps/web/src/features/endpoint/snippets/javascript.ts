import { type Json, mayRoundNumbers } from '@bridle/flow';
import { type Call, type CallMode, headersOf, KEY_VARIABLE } from './call.ts';

const endings: Record<CallMode, string> = {
  waiting: 'console.log(await response.json());',
  async: `const location = new URL(response.headers.get("Location"), url);
let run = await response.json();
while (run.status === "running" || run.status === "waiting") {
  await new Promise((resolve) => setTimeout(resolve, 1000));
  run = await (await send(location, { headers: { Authorization: authorization } })).json();
}
if (run.status !== "succeeded") throw new Error(run.error?.detail ?? "The run was " + run.status);
console.log(run.output);`,
  streamed: `for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
  process.stdout.write(text);
}`,
};

function bodyExpression(input: Json): string {
  const json = JSON.stringify(input);
  // As an object literal, a long number would be rounded and a key named __proto__ lost.
  if (mayRoundNumbers(json) || json.includes('"__proto__"')) return JSON.stringify(json);
  return `JSON.stringify(${JSON.stringify(input, null, 2).replaceAll('\n', '\n  ')})`;
}

/** The call as a module for Node. */
export function javascriptSnippet(call: Call): string {
  const authorization = call.key ? JSON.stringify(`Bearer ${call.key}`) : `"Bearer " + process.env.${KEY_VARIABLE}`;
  const headers = headersOf(call).map(([name, value]) => `    "${name}": ${JSON.stringify(value)},`);
  return `const url = ${JSON.stringify(call.url)};
const authorization = ${authorization};

async function send(address, request) {
  const response = await fetch(address, request);
  if (!response.ok) throw new Error(response.status + " " + (await response.text()));
  return response;
}

const response = await send(url, {
  method: "POST",
  headers: {
    "Authorization": authorization,
${headers.join('\n')}
  },
  body: ${bodyExpression(call.input)},
});
${endings[call.mode]}`;
}
