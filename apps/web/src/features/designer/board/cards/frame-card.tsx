import { asText, errorPort } from '@bridle/flow';
import { NodeResizeControl } from '@xyflow/react';
import { StickyNote } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { fitContainers } from '../../../canvas/fit-containers.ts';
import { cardMetrics } from '../../../canvas/nesting.ts';
import { PortHandle } from '../../../canvas/port-handle.tsx';
import { useDraft, useDraftState } from '../../../flow/draft/draft-context.tsx';
import { changeConfig, changeNode } from '../../../flow/draft/edits.ts';
import { useRefusal } from '../../../workspaces/use-workspace.ts';
import { focusNode } from '../focus-node.ts';
import { type BodyProps, CardHeading, OutcomeLine } from './card-parts.tsx';

function ResizeCorner({ id }: { id: string }): ReactNode {
  const draft = useDraft();
  if (useRefusal('edit')) return null;
  return (
    <NodeResizeControl
      className="resize-corner"
      autoScale={false}
      minWidth={cardMetrics.width}
      minHeight={80}
      onResizeEnd={(_event, { width, height }) => {
        const size = { width: Math.round(width), height: Math.round(height) };
        draft.edit((flow) => fitContainers(changeNode(flow, id, (node) => ({ ...node, size }))));
      }}
    />
  );
}

/** A container's frame. What is inside it is drawn on top, as nodes of their own. */
export const ContainerBody = memo(function ContainerBody({ view, isSelected }: BodyProps): ReactNode {
  const { id, shape, outcome, isEmpty } = view;
  const failing = shape.ports.find((port) => port.id === errorPort.id);
  return (
    <div
      className="node-card flex size-full flex-col [--error-port-rise:36px]"
      data-form="container"
      data-status={outcome?.status}
      data-selected={isSelected}
    >
      <div className="rounded-t-card border-b bg-surface-raised">
        <CardHeading view={view} aside={<span className="font-mono text-text-2">{shape.summary}</span>}>
          {shape.ports
            .filter((port) => port !== failing)
            .map((port) => (
              <PortHandle key={port.id} port={port} />
            ))}
        </CardHeading>
      </div>
      <p className="grid flex-1 place-items-center text-sm text-text-3">
        {isEmpty && 'Drop the steps of one pass here'}
      </p>
      {outcome && <OutcomeLine outcome={outcome} />}
      {failing && <PortHandle port={failing} />}
      <ResizeCorner id={id} />
    </div>
  );
});

/** A sticky note, which is typed into where it stands. */
export const NoteBody = memo(function NoteBody({ view: { id, shape }, isSelected }: BodyProps): ReactNode {
  const draft = useDraft();
  const isReadOnly = useRefusal('edit') !== undefined;
  // The view trails typing, which would make the caret jump.
  const text = useDraftState(({ flow }) => asText(flow.nodes.find((node) => node.id === id)?.config.text ?? ''));
  return (
    <div className="node-card flex size-full flex-col" data-form="note" data-selected={isSelected}>
      <header className="flex h-7 shrink-0 items-center gap-1.5 px-3 text-xs font-medium text-waiting">
        <StickyNote />
        <span className="truncate">{shape.isCode ? shape.title : shape.label}</span>
      </header>
      <textarea
        aria-label={`Text of ${id}`}
        placeholder="Write a note"
        value={text}
        readOnly={isReadOnly}
        onChange={({ target: { value } }) =>
          draft.edit((flow) => changeConfig(flow, id, (config) => ({ ...config, text: value })), `write ${id}`)
        }
        onKeyDown={({ key }) => key === 'Escape' && focusNode(id)}
        className="nodrag mb-2 min-h-0 flex-1 resize-none px-3 outline-none"
      />
      <ResizeCorner id={id} />
    </div>
  );
});
