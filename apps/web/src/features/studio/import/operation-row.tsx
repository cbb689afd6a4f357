import type { OpenApiOperation } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { Input } from '../../../ui/input.tsx';
import { StatusChip } from '../../../ui/status.tsx';
import { Cell, Row } from '../../../ui/table.tsx';

/** How far an operation's import has come. */
export interface Outcome {
  status: 'importing' | 'imported' | 'failed';
  reason?: string;
}

interface OperationRowProps {
  row: OpenApiOperation;
  name: string;
  outcome: Outcome | undefined;
  isTicked: boolean;
  onTick: (isTicked: boolean) => void;
  onRename: (name: string) => void;
}

/** One operation: its name as a tool, and what became of it or why it cannot be one. */
export function OperationRow({ row, name, outcome, isTicked, onTick, onRename }: OperationRowProps): ReactNode {
  const label = `${row.method.toUpperCase()} ${row.path}`;
  const isImported = outcome?.status === 'imported';
  const reason = row.problem ?? outcome?.reason;
  return (
    <Row selected={isTicked}>
      <Cell>
        <Checkbox aria-label={label} checked={isTicked} disabled={isImported || !!row.problem} onChange={onTick} />
      </Cell>
      <Cell className="py-1.5!">
        <div className="font-mono text-sm wrap-anywhere">
          <b className="font-semibold">{row.method.toUpperCase()}</b> {row.path}{' '}
          {row.deprecated && <Chip tone="waiting">Deprecated</Chip>}
        </div>
        <div className="truncate text-sm text-text-3">{row.summary}</div>
      </Cell>
      <Cell mono className="truncate text-text-3">
        {isTicked ? (
          <Input mono aria-label={`Name for ${label}`} value={name} onText={onRename} />
        ) : (
          !row.problem && name
        )}
      </Cell>
      <Cell className="text-sm">
        {reason && <span className="text-failed wrap-anywhere">{reason}</span>}
        {outcome?.status === 'importing' && <StatusChip status="running">Importing</StatusChip>}
        {isImported && (
          <span className="flex items-center gap-3">
            <StatusChip status="succeeded">Imported</StatusChip>
            <Link to="/tools/api/$name" params={{ name: name.trim() }} className="link" aria-label={`Review ${name}`}>
              Review
            </Link>
          </span>
        )}
      </Cell>
    </Row>
  );
}
