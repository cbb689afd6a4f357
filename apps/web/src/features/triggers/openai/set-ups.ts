import { KEY_PLACEHOLDER, KEY_VARIABLE } from '../../endpoint/snippets/call.ts';
import { curlSnippet } from '../../endpoint/snippets/curl.ts';
import type { WayProps } from '../../endpoint/way.ts';

const text = JSON.stringify;

/** How to point OpenAI's SDKs, or a chat front end, at a flow. */
export function openAiSetUps({
  summary: { url, slug },
  apiKey,
  example: { customer },
}: WayProps): Record<string, string> {
  const base = new URL('/v1', url).href;
  const headers = customer && `{ "Bridle-Customer": ${text(customer)} }`;
  const input = { model: slug, messages: [{ role: 'user', content: 'Hello' }] };
  return {
    Python: `${apiKey ? '' : 'import os\n'}from openai import OpenAI

client = OpenAI(
    base_url=${text(base)},
    api_key=${apiKey ? text(apiKey) : `os.environ["${KEY_VARIABLE}"]`},${headers ? `\n    default_headers=${headers},` : ''}
)
completion = client.chat.completions.create(
    model=${text(slug)},
    messages=[{"role": "user", "content": "Hello"}],
)
print(completion.choices[0].message.content)`,
    JavaScript: `import OpenAI from "openai";

const client = new OpenAI({
  baseURL: ${text(base)},
  apiKey: ${apiKey ? text(apiKey) : `process.env.${KEY_VARIABLE}`},${headers ? `\n  defaultHeaders: ${headers},` : ''}
});
const completion = await client.chat.completions.create({
  model: ${text(slug)},
  messages: [{ role: "user", content: "Hello" }],
});
console.log(completion.choices[0].message.content);`,
    curl: curlSnippet({ url: `${base}/chat/completions`, key: apiKey, input, mode: 'waiting', customer }),
    'Chat front end': [
      `Base URL: ${base}`,
      `API key:  ${apiKey ?? KEY_PLACEHOLDER}`,
      `Model:    ${slug}`,
      ...(customer ? [`Header:   Bridle-Customer: ${customer}`] : []),
    ].join('\n'),
  };
}
