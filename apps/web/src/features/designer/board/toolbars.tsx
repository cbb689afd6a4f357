import { useReactFlow, useViewportStore } from '@xyflow/react';
import { Maximize, Minus, Network, Plus, Redo2, Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../../ui/button.tsx';
import { ClassChip } from '../../../ui/class-chip.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Kbd } from '../../../ui/kbd.tsx';
import { layOut } from '../../canvas/layout.ts';
import { useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { moveNodes } from '../../flow/draft/edits.ts';
import { parameterClasses } from '../tool-facts.ts';
import { deleteSelection } from './use-shortcuts.ts';

/** How the whole flow is fitted, clear of the toolbars. */
export const fitting = { maxZoom: 1, padding: { x: '32px', y: '64px' } } as const;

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

/** Adding, tidying, deleting, undo and redo. */
export function EditToolbar({
  isAdding,
  onToggleAdding,
}: {
  isAdding: boolean;
  onToggleAdding: () => void;
}): ReactNode {
  const draft = useDraft();
  const { fitView } = useReactFlow();
  const canUndo = useStore(draft.history, ({ pastStates }) => pastStates.length > 0);
  const canRedo = useStore(draft.history, ({ futureStates }) => futureStates.length > 0);
  const hasSelection = useDraftState(({ selection }) => selection.size > 0);

  function tidy(): void {
    draft.edit((flow) => moveNodes(flow, layOut(flow)));
    setTimeout(() => fitView({ ...fitting, duration: 200 }), 100);
  }

  return (
    <Strip className="top-4 left-4">
      <Button
        variant="ghost"
        icon={Plus}
        aria-label="Add node"
        aria-expanded={isAdding}
        className="px-2! text-text!"
        onClick={onToggleAdding}
      >
        Add node <Kbd>A</Kbd>
      </Button>
      <Divider />
      <IconButton icon={Network} label="Tidy the layout" onClick={tidy} />
      <IconButton
        icon={Trash2}
        label="Delete the selection"
        shortcut="Del"
        disabled={!hasSelection}
        onClick={() => deleteSelection(draft)}
      />
      <Divider />
      <IconButton
        icon={Undo2}
        label="Undo"
        shortcut="Ctrl Z"
        disabled={!canUndo}
        onClick={() => draft.travel('undo')}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut="Ctrl Shift Z"
        disabled={!canRedo}
        onClick={() => draft.travel('redo')}
      />
    </Strip>
  );
}

/** Zooming and fitting. */
export function ZoomToolbar(): ReactNode {
  const { zoomIn, zoomOut, zoomTo, fitView } = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  const smoothly = { duration: 150 };
  return (
    <Strip className="bottom-4 left-4">
      <IconButton icon={Minus} label="Zoom out" onClick={() => zoomOut(smoothly)} />
      <button
        type="button"
        title="Zoom to 100%"
        className="w-11 text-sm text-text-2 tabular-nums"
        onClick={() => zoomTo(1, smoothly)}
      >
        {percent}%
      </button>
      <IconButton icon={Plus} label="Zoom in" onClick={() => zoomIn(smoothly)} />
      <Divider />
      <IconButton icon={Maximize} label="Fit the flow" onClick={() => fitView({ ...fitting, ...smoothly })} />
    </Strip>
  );
}

/** What the chips on tool nodes mean. */
export function ClassLegend(): ReactNode {
  return (
    <Strip className="right-4 bottom-4 gap-1 pr-1.5! pl-2.5! @max-2xl:hidden">
      <span className="mr-1 text-xs text-text-3">Parameters</span>
      {parameterClasses.map((kind) => (
        <ClassChip key={kind} kind={kind} />
      ))}
    </Strip>
  );
}
