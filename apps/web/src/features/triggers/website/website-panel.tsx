import { type ReactNode, useState } from 'react';
import { Card } from '../../../ui/card.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { ListenerNotice } from '../../endpoint/listener-notice.tsx';
import { KEY_VARIABLE } from '../../endpoint/snippets/call.ts';
import type { WayProps } from '../../endpoint/way.ts';
import { chatFaults } from './chat-faults.ts';
import { mintingSnippets, TOKEN_PATH } from './minting-snippets.ts';
import { OriginsCard } from './origins-card.tsx';

type Language = keyof typeof mintingSnippets;
const languages = Object.keys(mintingSnippets) as Language[];

/** Putting a chat box for the flow on a website, in three steps. */
export function WebsitePanel({ summary: { slug, url }, live, apiKey, example }: WayProps): ReactNode {
  const [language, setLanguage] = useState<Language>('Node');
  const { origin } = new URL(url);
  const minting = { url: `${origin}/api/flows/${slug}/site-tokens`, key: apiKey, customer: example.customer };
  const page = `<script type="module" src="${origin}/chat-box.js"></script>
<bridle-chat token-url="${TOKEN_PATH}" heading="Ask us"></bridle-chat>`;
  return (
    <>
      {chatFaults(live, example.input).map((fault) => (
        <Notice key={fault} tone="waiting">
          {fault}
        </Notice>
      ))}
      <ListenerNotice flow={live} />
      <OriginsCard live={live} />
      <Card
        padded
        title="2. Mint tokens on your server"
        actions={<Segmented aria-label="Language" value={language} onChange={setLanguage} options={languages} />}
      >
        <CodeBlock code={mintingSnippets[language](minting)} copyLabel="Copy the server’s snippet" />
        <p className="text-sm text-text-3">
          A token is for one conversation, expires, and spends its key’s budget. The key stays on your server.{' '}
          {apiKey ? 'Your new key is filled in.' : `Create one to have it filled in, or set ${KEY_VARIABLE}.`}
        </p>
      </Card>
      <Card padded title="3. Paste the chat box into your page">
        <CodeBlock code={page} copyLabel="Copy the page’s snippet" />
        <p className="text-sm text-text-3">
          The flow gets each message as input.message. Visitors get the answer’s text alone: no tool results, no trace.
        </p>
      </Card>
    </>
  );
}
