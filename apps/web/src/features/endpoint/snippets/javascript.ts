import { type Json, mayRoundNumbers } from '@bridle/flow';
import { exampleFile } from '../../../file-schemas.ts';
import { type Call, type CallMode, headersOf, KEY_VARIABLE } from './call.ts';
import { aroundFiles, hasFiles, uploadUrl } from './files.ts';

const endings: Record<CallMode, string> = {
  waiting: `if (response.headers.get("Content-Type")?.startsWith("application/json")) console.log(await response.json());
else process.stdout.write(await response.bytes());`,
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
  const literal = aroundFiles(input, 2).join(`await upload("${exampleFile.name}")`);
  // As an object literal, a long number would be rounded and a key named __proto__ lost.
  if (!hasFiles(input) && (mayRoundNumbers(json) || json.includes('"__proto__"'))) return JSON.stringify(json);
  return `JSON.stringify(${literal.replaceAll('\n', '\n  ')})`;
}

const uploadFunction = (url: string): string => `
async function upload(path) {
  const request = { method: "POST", headers: { Authorization: authorization }, body: await readFile(path) };
  return (await send(${JSON.stringify(uploadUrl(url))} + encodeURIComponent(path), request)).json();
}
`;

/** The call as a module for Node. */
export function javascriptSnippet(call: Call): string {
  const authorization = call.key ? JSON.stringify(`Bearer ${call.key}`) : `"Bearer " + process.env.${KEY_VARIABLE}`;
  const headers = headersOf(call).map(([name, value]) => `    "${name}": ${JSON.stringify(value)},`);
  const uploads = hasFiles(call.input);
  return `${uploads ? 'import { readFile } from "node:fs/promises";\n\n' : ''}const url = ${JSON.stringify(call.url)};
const authorization = ${authorization};

async function send(address, request) {
  const response = await fetch(address, request);
  if (!response.ok) throw new Error(response.status + " " + (await response.text()));
  return response;
}
${uploads ? uploadFunction(call.url) : ''}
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
