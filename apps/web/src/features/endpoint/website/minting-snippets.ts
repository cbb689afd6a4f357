import { KEY_VARIABLE } from '../snippets/call.ts';
import { curlSnippet } from '../snippets/curl.ts';

/** The request by which a site's own server gets a token. */
export interface Minting {
  url: string;
  /** Without one, the snippet reads it from the environment. */
  key: string | undefined;
  /** Whether the flow reads a customer. */
  hasCustomer: boolean;
}

/** Where the snippets have the site answer with a token. */
export const TOKEN_PATH = '/chat-token';

function node({ url, key, hasCustomer }: Minting): string {
  const authorization = key ? `'Bearer ${key}'` : `\`Bearer \${process.env.${KEY_VARIABLE}}\``;
  const customer = hasCustomer ? '\n      customer: String(request.session.userId), // from your own sign-in' : '';
  const guard = hasCustomer ? '\n  if (!request.session.userId) return response.sendStatus(401);' : '';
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
      conversation: request.session.chat,${customer}
    }),
  });
  if (!minted.ok) throw new Error(await minted.text());
  response.json(await minted.json());
});`;
}

function python({ url, key, hasCustomer }: Minting): string {
  const authorization = key ? `"Bearer ${key}"` : `"Bearer " + os.environ["${KEY_VARIABLE}"]`;
  const customer = hasCustomer ? '\n            "customer": str(session["user_id"]),  # from your own sign-in' : '';
  const guard = hasCustomer ? '\n    if "user_id" not in session:\n        return "", 401' : '';
  return `import ${key ? '' : 'os, '}uuid, requests
from flask import session

@app.post("${TOKEN_PATH}")
def chat_token():${guard}
    minted = requests.post(
        ${JSON.stringify(url)},
        headers={"Authorization": ${authorization}},
        json={
            "conversation": session.setdefault("chat", str(uuid.uuid4())),${customer}
        },
        timeout=10,
    )
    minted.raise_for_status()
    return minted.json()`;
}

function curl({ url, key, hasCustomer }: Minting): string {
  const input = { conversation: 'visit-1', ...(hasCustomer && { customer: 'customer-1' }) };
  return curlSnippet({ url, key, input, mode: 'waiting' });
}

export const mintingSnippets = { Node: node, Python: python, curl };
