import type { ToolSummary } from '@bridle/api';
import type { ToolSpec } from '@bridle/flow';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Card } from '../../ui/card.tsx';
import { Chip } from '../../ui/chip.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ParameterTable } from './parameter-table.tsx';
import { TestPanel } from './test-panel.tsx';
import { ToolTile } from './tool-list.tsx';
import { UsedBy } from './used-by.tsx';

/** One tool: what it takes, where it is used, and a way to try it. */
export function ToolDetail({ tool, spec }: { tool: ToolSummary; spec: ToolSpec }): ReactNode {
  return (
    <>
      <section
        aria-label={tool.title}
        className="flex min-w-0 flex-col gap-4 overflow-auto p-3 max-xl:shrink-0 md:p-5 xl:flex-1 *:shrink-0"
      >
        <header className="flex gap-3">
          <ToolTile tool={tool} />
          <div className="min-w-0">
            <div className="flex flex-wrap items-center gap-2">
              <h2 className="text-lg font-semibold">{tool.title}</h2>
              <Chip mono>{tool.name}</Chip>
              <Chip>{plural(tool.credits, 'credit')} a call</Chip>
              {spec.forChat && <Chip>Chat tool</Chip>}
            </div>
            <p className="text-text-2">{tool.description}</p>
          </div>
        </header>
        <Card title="Parameters" hint={spec.resultFields && `The result has ${spec.resultFields.join(', ')}`}>
          <ParameterTable spec={spec} />
        </Card>
        {spec.forChat && tool.usedBy.length === 0 ? (
          <Notice>This tool is for chats, so the designer does not offer it.</Notice>
        ) : (
          <Card padded title="Used by" hint={plural(tool.usedBy.length, 'flow')}>
            <UsedBy flows={tool.usedBy} />
          </Card>
        )}
      </section>
      <TestPanel spec={spec} />
    </>
  );
}
