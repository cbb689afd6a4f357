import { type ReactNode, useState } from 'react';
import { Card } from '../../../ui/card.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Tabs } from '../../../ui/tabs.tsx';
import { type Call, type CallMode, KEY_VARIABLE } from '../../endpoint/snippets/call.ts';
import { curlSnippet } from '../../endpoint/snippets/curl.ts';
import { javascriptSnippet } from '../../endpoint/snippets/javascript.ts';
import { pythonSnippet } from '../../endpoint/snippets/python.ts';

const writers = { curl: curlSnippet, JavaScript: javascriptSnippet, Python: pythonSnippet };
type Language = keyof typeof writers;
const languages = Object.keys(writers) as Language[];

const modes: Record<CallMode, string> = { waiting: 'Waiting', async: 'Async', streamed: 'Streamed' };

const explanations: Record<CallMode, string> = {
  waiting: 'The answer is the flow’s output, once the run has finished.',
  async: 'The answer is 202 with the run, at once. Read its Location until it has ended.',
  streamed: 'The answer is the run’s events as they happen, model tokens included.',
};

/** Code that calls the endpoint, in a choice of languages and modes. */
export function SnippetCard({ call }: { call: Omit<Call, 'mode'> }): ReactNode {
  const [language, setLanguage] = useState<Language>('curl');
  const [mode, setMode] = useState<CallMode>('waiting');
  return (
    <Card title="Call it" actions={<Segmented aria-label="Mode" value={mode} onChange={setMode} options={modes} />}>
      <Tabs aria-label="Language" value={language} onChange={setLanguage} options={languages}>
        <div className="grid grid-cols-1 gap-2 p-4">
          <CodeBlock code={writers[language]({ ...call, mode })} copyLabel="Copy snippet" className="max-h-120" />
          <p className="text-sm text-text-3">
            {explanations[mode]} {call.customer && 'Bridle-Customer is the id of the customer whom the run is for. '}
            {call.key ? 'Your new key is filled in.' : `Create a key to have it filled in, or set ${KEY_VARIABLE}.`}
          </p>
        </div>
      </Tabs>
    </Card>
  );
}
