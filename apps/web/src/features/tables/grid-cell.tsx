import type { Json } from '@bridle/flow';
import type { TableColumn } from '@bridle/flow/tables';
import { useMutation } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { Textarea } from '../../ui/textarea.tsx';
import { cellText, placeholders, typedCell } from './cell-text.ts';

const SHOWN_CHARACTERS = 300;

interface GridCellProps {
  column: TableColumn;
  cell: Json | undefined;
  /** Absent for a cell that cannot be changed. */
  onSave: ((cell: Json) => Promise<void>) | undefined;
}

interface CellEditorProps extends Pick<GridCellProps, 'column'> {
  initial: string;
  onSave: GridCellProps['onSave'];
  onClose(): void;
}

/** Enter or leaving saves, and Escape does not. What could not be saved stays, with the reason. */
function CellEditor({ column, initial, onSave, onClose }: CellEditorProps): ReactNode {
  const [before] = useState(initial);
  const [text, setText] = useState(initial);
  const saving = useMutation({ mutationFn: async () => onSave?.(typedCell(column, text)), onSuccess: onClose });
  const isDropped = useRef(false);

  function finish(): void {
    if (isDropped.current || text === before) onClose();
    else if (!saving.isPending) saving.mutate();
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    isDropped.current = event.key === 'Escape';
    if (!isDropped.current && (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing)) return;
    event.preventDefault();
    finish();
  }

  return (
    <div className="grid min-w-48 gap-1 p-0.5">
      <Textarea
        autoFocus
        rows={1}
        aria-label={column.name}
        aria-invalid={saving.isError}
        mono={column.type === 'json'}
        placeholder={placeholders[column.type]}
        readOnly={!onSave || saving.isPending}
        value={text}
        onText={setText}
        onFocus={({ target }) => saving.isIdle && target.select()}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      {saving.error && (
        <p role="alert" className="px-1.5 pb-1 text-sm whitespace-normal text-failed">
          {saving.error.message}
        </p>
      )}
    </div>
  );
}

/** A cell that opens in place, to be changed or read whole. */
export function GridCell({ column, cell, onSave }: GridCellProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const holder = useRef<HTMLTableCellElement>(null);
  const takesFocus = useRef(false);
  const text = cellText(column, cell);

  function close(): void {
    takesFocus.current = holder.current?.contains(document.activeElement) === true;
    setOpen(false);
  }

  function refocus(button: HTMLButtonElement | null): void {
    if (button && takesFocus.current) button.focus();
    if (button) takesFocus.current = false;
  }

  return (
    <td ref={holder} className="max-w-96 border-r p-0 align-top">
      {isOpen ? (
        <CellEditor column={column} initial={text} onSave={onSave} onClose={close} />
      ) : (
        <button
          ref={refocus}
          type="button"
          aria-label={text ? undefined : `${column.name}: empty`}
          className={clsx(
            'block h-8 w-full truncate px-2 -outline-offset-2',
            column.type === 'number' ? 'text-right tabular-nums' : 'text-left',
            (column.type === 'json' || column.type === 'time') && 'font-mono text-sm',
          )}
          onClick={() => setOpen(true)}
        >
          {text.slice(0, SHOWN_CHARACTERS)}
        </button>
      )}
    </td>
  );
}
