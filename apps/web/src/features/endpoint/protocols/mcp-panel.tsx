import { MCP_RESULT_TOOL, mcpNameOfTool } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { Terms } from '../reference-card.tsx';
import type { WayProps } from '../way.ts';
import { SetUpCard } from './set-up-card.tsx';
import { mcpSetUps } from './set-ups.ts';

/** Giving the flow to an assistant as a tool. */
export function McpPanel(props: WayProps): ReactNode {
  const { summary, live, apiKey } = props;
  const tools = {
    [summary.slug]: `This flow, with its input schema. The assistant is told: “${live.description || live.name}”`,
    [MCP_RESULT_TOOL]: 'The result of a run that had to wait, as for an approval.',
    [mcpNameOfTool('NAME')]: 'With a full key, each API tool whose “Offered over MCP” switch is on.',
  };
  return (
    <>
      <SetUpCard title="Add it to an assistant" snippets={mcpSetUps(props)} hasKey={apiKey !== undefined} />
      <Card title="What the assistant sees" hint="A key from this page shows it no other flow.">
        <Terms heads={['Tool', 'Is']} terms={tools} />
      </Card>
    </>
  );
}
