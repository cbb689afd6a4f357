import { type ReactNode, useState } from 'react';
import { Card } from '../../ui/card.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Tabs } from '../../ui/tabs.tsx';

interface SetUpCardProps {
  title: string;
  /** The text to copy, by the name of its client. */
  snippets: Record<string, string>;
  hasKey: boolean;
}

/** What to paste into each of a few clients. */
export function SetUpCard({ title, snippets, hasKey }: SetUpCardProps): ReactNode {
  // A tab's value becomes part of an id, which can hold no space.
  const clients = Object.keys(snippets).map((label, index) => ({ value: String(index), label }));
  const [client, setClient] = useState('0');
  return (
    <Card title={title}>
      <Tabs aria-label="Client" value={client} onChange={setClient} options={clients}>
        <div className="grid grid-cols-1 gap-2 p-4">
          <CodeBlock
            code={Object.values(snippets)[Number(client)] ?? ''}
            copyLabel="Copy set-up"
            className="max-h-120"
          />
          <p className="text-sm text-text-3">
            {hasKey ? 'Your new key is filled in.' : 'Create a key to have it filled in.'}
          </p>
        </div>
      </Tabs>
    </Card>
  );
}
