import type { PickedTool } from '@bridle/api';
import type { RemoteTool } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Checkbox } from '../../../../ui/checkbox.tsx';
import { Chip } from '../../../../ui/chip.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Cell, Row } from '../../../../ui/table.tsx';
import { OwnToolLink } from '../../own-tool-link.tsx';
import { HintChip } from './hint-chip.tsx';

interface RemoteToolRowProps {
  tool: RemoteTool;
  /** What it would be called here. */
  name: string;
  picked: PickedTool[];
  failure: string | undefined;
  isTicked: boolean;
  onTick: (isTicked: boolean) => void;
  onRename: (name: string) => void;
}

/** One of a server's tools, and the workspace's tools that were made of it. */
export function RemoteToolRow(props: RemoteToolRowProps): ReactNode {
  const { tool, name, picked, failure, isTicked, onTick, onRename } = props;
  return (
    <Row selected={isTicked}>
      <Cell>
        <Checkbox aria-label={tool.name} checked={isTicked} disabled={tool.needsTasks} onChange={onTick} />
      </Cell>
      <Cell className="py-1.5!">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="font-mono text-sm font-semibold wrap-anywhere">{tool.name}</span>
          <HintChip tool={tool} />
        </div>
        <div className="line-clamp-2 text-sm text-text-3">{tool.description}</div>
      </Cell>
      <Cell className="py-1.5! text-sm">
        <div className="grid grid-cols-1 gap-1">
          {picked.map((own) => (
            <span key={own.name} className="flex items-center gap-2">
              <OwnToolLink name={own.name} kind="mcp" className="link truncate font-mono">
                {own.name}
              </OwnToolLink>
              {own.version ? <Chip>v{own.version}</Chip> : <Chip tone="waiting">To review</Chip>}
            </span>
          ))}
          {isTicked && <Input mono aria-label={`Name for ${tool.name}`} value={name} onText={onRename} />}
          {tool.needsTasks && <span className="text-text-3">Runs only as a task, which Bridle cannot call</span>}
          {failure && <span className="text-failed wrap-anywhere">{failure}</span>}
        </div>
      </Cell>
    </Row>
  );
}
