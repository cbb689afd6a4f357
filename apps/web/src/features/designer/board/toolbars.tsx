import { useReactFlow, useViewportStore } from '@xyflow/react';
import { Minus, Plus, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../../ui/button.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Kbd } from '../../../ui/kbd.tsx';
import { useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { useRefusal } from '../../workspaces/use-workspace.ts';
import type { CanvasCommand, CanvasCommands } from './commands/use-commands.ts';
import { gliding } from './fitting.ts';

const Divider = (): ReactNode => <span className="mx-1 h-4 border-l" />;

/** A strip that floats over the canvas, at the place that `className` gives. */
export function Strip({ className, children }: { className: string; children: ReactNode }): ReactNode {
  return (
    <div
      className={`absolute z-10 flex h-8 items-center rounded-card border border-border-strong bg-surface-raised px-0.5 shadow-node ${className}`}
    >
      {children}
    </div>
  );
}

function CommandButton({ command, disabled }: { command: CanvasCommand; disabled?: boolean }): ReactNode {
  const { icon, label, keys, run } = command;
  return <IconButton icon={icon} label={label} shortcut={keys} disabled={disabled} onClick={run} />;
}

interface EditToolbarProps {
  commands: CanvasCommands;
  isAdding: boolean;
  onToggleAdding: () => void;
  onSearch: () => void;
}

/** Adding, tidying, searching, deleting, undo and redo. */
export function EditToolbar({ commands, isAdding, onToggleAdding, onSearch }: EditToolbarProps): ReactNode {
  const draft = useDraft();
  const canUndo = useStore(draft.history, ({ undo }) => undo.length > 0);
  const canRedo = useStore(draft.history, ({ redo }) => redo.length > 0);
  const hasSelection = useDraftState(({ selection }) => selection.size > 0);
  const refusal = useRefusal('edit');
  const search = <IconButton icon={Search} label="Search commands and nodes" shortcut="Ctrl K" onClick={onSearch} />;
  if (refusal) {
    return (
      <Strip className="top-4 left-4 max-w-[calc(100%-2rem)]">
        {search}
        <Divider />
        <span title={refusal} className="truncate px-1.5 text-sm text-text-2">
          {refusal}
        </span>
      </Strip>
    );
  }
  return (
    <Strip className="top-4 left-4">
      <Button
        repeatable
        variant="ghost"
        icon={Plus}
        aria-expanded={isAdding}
        className="px-2! text-text!"
        onClick={onToggleAdding}
      >
        Add node <Kbd>A</Kbd>
      </Button>
      <Divider />
      <CommandButton command={commands.note} />
      <CommandButton command={commands.tidy} />
      {search}
      <CommandButton command={commands.remove} disabled={!hasSelection} />
      <Divider />
      <CommandButton command={commands.undo} disabled={!canUndo} />
      <CommandButton command={commands.redo} disabled={!canRedo} />
    </Strip>
  );
}

/** Zooming and fitting. */
export function ZoomToolbar({ commands }: { commands: CanvasCommands }): ReactNode {
  const { zoomIn, zoomOut, zoomTo } = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  return (
    <Strip className="bottom-4 left-4">
      <IconButton icon={Minus} label="Zoom out" onClick={() => zoomOut(gliding())} />
      <button
        type="button"
        title="Zoom to 100%"
        className="w-11 text-sm text-text-2 tabular-nums"
        onClick={() => zoomTo(1, gliding())}
      >
        {percent}%
      </button>
      <IconButton icon={Plus} label="Zoom in" onClick={() => zoomIn(gliding())} />
      <Divider />
      <CommandButton command={commands.fit} />
      <CommandButton command={commands.minimap} />
    </Strip>
  );
}
