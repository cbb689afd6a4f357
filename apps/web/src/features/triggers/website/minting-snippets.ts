import { type Call, KEY_VARIABLE } from '../../endpoint/snippets/call.ts';
import { curlSnippet } from '../../endpoint/snippets/curl.ts';

/** The request by which a site's own server gets a token. */
type Minting = Pick<Call, 'url' | 'key' | 'customer'>;

/** Where the snippets have the site answer with a token. */
export const TOKEN_PATH = '/chat-token';

function node({ url, key, customer }: Minting): string {
  const authorization = key ? `'Bearer ${key}'` : `\`Bearer \${process.env.${KEY_VARIABLE}}\``;
  const customerLine = customer ? '\n      customer: String(request.session.userId), // from your own sign-in' : '';
  const guard = customer ? '\n  if (!request.session.userId) return response.sendStatus(401);' : '';
  return `// Express, with express-session
app.post('${TOKEN_PATH}', async (request, response) => {${guard}
  request.session.chat ??= crypto.randomUUID();
  const minted = await fetch(${JSON.stringify(url)}, {
    method: 'POST',
    headers: {
      Authorization: ${authorization},
      'Content-Type': 'application/json',
    },
    body: JSON.stringify({
      conversation: request.session.chat,${customerLine}
    }),
  });
  if (!minted.ok) throw new Error(await minted.text());
  response.json(await minted.json());
});`;
}

function python({ url, key, customer }: Minting): string {
  const authorization = key ? `"Bearer ${key}"` : `"Bearer " + os.environ["${KEY_VARIABLE}"]`;
  const customerLine = customer ? '\n            "customer": str(session["user_id"]),  # from your own sign-in' : '';
  const guard = customer ? '\n    if "user_id" not in session:\n        return "", 401' : '';
  return `import ${key ? '' : 'os, '}uuid, requests
from flask import session

@app.post("${TOKEN_PATH}")
def chat_token():${guard}
    minted = requests.post(
        ${JSON.stringify(url)},
        headers={"Authorization": ${authorization}},
        json={
            "conversation": session.setdefault("chat", str(uuid.uuid4())),${customerLine}
        },
        timeout=10,
    )
    if not minted.ok:
        raise RuntimeError(minted.text)
    return minted.json()`;
}

function curl({ url, key, customer }: Minting): string {
  const input = { conversation: 'visit-1', ...(customer && { customer }) };
  return curlSnippet({ url, key, input, mode: 'waiting' });
}

export const mintingSnippets = { Node: node, Python: python, curl };
