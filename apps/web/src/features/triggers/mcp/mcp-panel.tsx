import { MCP_RESULT_TOOL, mcpNameOfTool } from '@bridle/flow';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Terms } from '../../endpoint/reference-card.tsx';
import { SetUpCard } from '../../endpoint/set-up-card.tsx';
import type { WayProps } from '../../endpoint/way.ts';
import { KeyDialog } from '../../settings/keys/key-dialog.tsx';
import { mcpSetUps } from './set-ups.ts';

/** Giving the flow to an assistant as a tool. */
export function McpPanel({ summary, live, apiKey, example, onNewKey }: WayProps): ReactNode {
  const tools = {
    [summary.slug]: `This flow, with its input schema. The assistant is told: “${live.description || live.name}”`,
    [MCP_RESULT_TOOL]: 'The result of a run that had to wait, as for an approval.',
    [mcpNameOfTool('NAME')]: 'Each API tool that the key names, while its “Offered over MCP” switch is on.',
  };
  return (
    <>
      <SetUpCard
        title="Add it to an assistant"
        snippets={mcpSetUps(summary.url, apiKey, example.customer)}
        hasKey={apiKey !== undefined}
      />
      <Card
        title="What the assistant sees"
        hint="Only what its key names"
        actions={
          <DialogButton needs="publish" icon={KeyRound} label="Create key with tools">
            {(close) => <KeyDialog flow={summary.slug} isLimited onCreated={onNewKey} onClose={close} />}
          </DialogButton>
        }
      >
        <Terms heads={['Tool', 'Is']} terms={tools} />
      </Card>
    </>
  );
}
