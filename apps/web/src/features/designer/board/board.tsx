import '../../canvas/canvas.css';
import { Background, type OnConnectEnd, type OnEdgesChange, ReactFlow, useReactFlow } from '@xyflow/react';
import { type DragEvent, type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { Point } from '../../canvas/geometry.ts';
import { cardMetrics } from '../../canvas/nesting.ts';
import { useReused } from '../../canvas/reuse.ts';
import { type Outcomes, type Wire, wiresOf } from '../../canvas/wires.ts';
import { useChecked, useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { addNode, type PaletteItem, type Placement, paletteKey, usePaletteItems } from './add-node.ts';
import { EditableWire } from './editable-wire.tsx';
import { KeepInView } from './keep-in-view.tsx';
import { NodeCard } from './node-card.tsx';
import { PALETTE_DRAG, Palette } from './palette.tsx';
import { PulledWire } from './pulled-wire.tsx';
import { ClassLegend, EditToolbar, fitting, ZoomToolbar } from './toolbars.tsx';
import { applySelection, useCards } from './use-cards.ts';
import { useShortcuts } from './use-shortcuts.ts';
import { connect, intendedEdge, nodeAt } from './wiring.ts';

const nodeTypes = { card: NodeCard };
const edgeTypes = { wire: EditableWire };
const proOptions = { hideAttribution: true };
const besidePalette = { ...fitting, padding: { ...fitting.padding, left: '256px', right: '380px' } } as const;

/** Why the palette is open. `placement` is set when a wire was dropped on nothing. */
type Adding = { takesFocus: boolean; onlyTools?: boolean; placement?: Placement };

function Surface({
  outcomes,
  isBare,
  onConnectEnd,
  onPaneClick,
}: {
  outcomes?: Outcomes;
  isBare: boolean;
  onConnectEnd: OnConnectEnd;
  onPaneClick: () => void;
}): ReactNode {
  const draft = useDraft();
  const { flow, graph, problems } = useChecked();
  const selection = useDraftState((state) => state.selection);
  const [cards, onCardsChange] = useCards(outcomes);
  const wires = useReused(
    useMemo(
      () => wiresOf(flow, graph, outcomes, problems).map((wire) => ({ ...wire, selected: selection.has(wire.id) })),
      [flow, graph, outcomes, problems, selection],
    ),
  );
  const onWiresChange = useCallback<OnEdgesChange<Wire>>(
    (changes) => applySelection(draft, changes.getByType('select')),
    [draft],
  );
  return (
    <ReactFlow
      aria-label="Canvas"
      nodes={cards}
      edges={wires}
      nodeTypes={nodeTypes}
      edgeTypes={edgeTypes}
      onNodesChange={onCardsChange}
      onEdgesChange={onWiresChange}
      onConnectEnd={onConnectEnd}
      onPaneClick={onPaneClick}
      connectionLineComponent={PulledWire}
      connectOnClick={false}
      selectNodesOnDrag={false}
      deleteKeyCode={null}
      elevateEdgesOnSelect={false}
      panOnScroll
      minZoom={0.1}
      fitView
      fitViewOptions={isBare ? besidePalette : fitting}
      proOptions={proOptions}
    >
      <Background gap={16} size={2} />
    </ReactFlow>
  );
}

/** The editable canvas, with its palette and toolbars. Children float over it. */
export function Board({ outcomes, children }: { outcomes?: Outcomes; children?: ReactNode }): ReactNode {
  const draft = useDraft();
  const { screenToFlowPosition } = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const [isBare] = useState(draft.flow.nodes.length <= 2);
  const [adding, setAdding] = useState<Adding | undefined>(isBare ? { takesFocus: false } : undefined);
  const close = useCallback(() => setAdding(undefined), []);
  const open = (): void => setAdding({ takesFocus: true });
  useShortcuts(open);
  // A test run needs the room.
  useEffect(() => draft.store.subscribe((state, before) => state.runId !== before.runId && close()), [draft, close]);

  /** Where a card's corner goes for its heading to lie under a point of the screen. */
  function cornerFor(point: Point): Point {
    const { x, y } = screenToFlowPosition(point);
    return { x: x - cardMetrics.width / 2, y: y - 20 };
  }

  const endWire: OnConnectEnd = (event, { fromHandle, fromPosition, toNode, toHandle }) => {
    const pointer = 'changedTouches' in event ? event.changedTouches[0] : event;
    if (!fromHandle || !pointer) return;
    const point = { x: pointer.clientX, y: pointer.clientY };
    const dropped = toNode?.id ?? nodeAt(point);
    if (dropped === undefined) {
      setAdding({
        takesFocus: true,
        onlyTools: fromPosition === 'bottom',
        placement: { at: cornerFor(point), wire: fromHandle },
      });
    } else if (dropped !== fromHandle.nodeId) {
      connect(
        draft,
        intendedEdge(draft.flow, fromHandle, dropped, toHandle?.type === 'source' ? toHandle.id : undefined),
      );
    }
  };

  const paletteItems = usePaletteItems();
  function drop({ dataTransfer, clientX: x, clientY: y }: DragEvent): void {
    const item = paletteItems.find((offered) => paletteKey(offered) === dataTransfer.getData(PALETTE_DRAG));
    if (!item) return;
    addNode(draft, item, { at: cornerFor({ x, y }), onto: nodeAt({ x, y }) });
    setAdding({ takesFocus: false });
  }

  function pick(item: PaletteItem): void {
    const { x, y, width, height } = frame.current?.getBoundingClientRect() ?? new DOMRect();
    addNode(draft, item, adding?.placement ?? { at: cornerFor({ x: x + width / 2, y: y + height / 2 }) });
    close();
  }

  return (
    <div ref={frame} className="@container relative min-h-0 flex-1">
      <EditToolbar isAdding={adding !== undefined} onToggleAdding={adding ? close : open} />
      {adding && (
        <Palette
          key={JSON.stringify(adding)}
          onlyTools={adding.onlyTools === true}
          takesFocus={adding.takesFocus}
          onPick={pick}
          onClose={close}
        />
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the palette also adds a node by click and by Enter */}
      <div
        className="absolute inset-0"
        onDragOver={(event) => event.dataTransfer.types.includes(PALETTE_DRAG) && event.preventDefault()}
        onDrop={drop}
      >
        <Surface outcomes={outcomes} isBare={isBare} onConnectEnd={endWire} onPaneClick={close} />
      </div>
      <ZoomToolbar />
      <ClassLegend />
      <KeepInView />
      {children}
    </div>
  );
}
