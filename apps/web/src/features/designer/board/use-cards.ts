import type { FlowNode } from '@bridle/flow';
import type { OnNodesChange } from '@xyflow/react';
import { useCallback, useLayoutEffect, useMemo, useState } from 'react';
import type { Point } from '../../canvas/geometry.ts';
import { shapeOf } from '../../canvas/node-shape.ts';
import { useReused } from '../../canvas/reuse.ts';
import type { Outcomes } from '../../canvas/wires.ts';
import type { Draft } from '../../flow/draft/draft.ts';
import { type Checked, useChecked, useDraft, useDraftState } from '../../flow/draft/draft-context.tsx';
import { moveNodes } from '../../flow/draft/edits.ts';
import { bindingOf, countClasses, latestOf, mayAsk, toolOf } from '../tool-facts.ts';
import type { Card, CardView } from './node-card.tsx';

function viewsOf(checked: Checked): CardView[] {
  const { graph, tools } = checked;
  const problems = Map.groupBy(checked.problems, ({ node }) => node);
  return [...graph.nodes.values()].map((node: FlowNode): CardView => {
    const tool = toolOf(node, tools);
    const latest = latestOf(node, tools)?.version;
    const version = tool?.custom?.version;
    const binding = bindingOf(node, checked);
    return {
      id: node.id,
      position: node.position ?? { x: 0, y: 0 },
      shape: shapeOf(node, graph, tools),
      own: version && latest ? { version, latest, isPinned: typeof node.config.version === 'number' } : undefined,
      classes: tool ? countClasses(node.config, tool, graph.isAttached(node.id)) : [],
      asks: binding !== undefined && mayAsk(node.config, binding),
      problems: (problems.get(node.id) ?? []).map(({ severity, detail }) => ({ severity, detail })),
    };
  });
}

/** Keeps what only the canvas knows: each card's size, and where it is being dragged. */
function reconcile(cards: Card[], views: CardView[], selection: ReadonlySet<string>): Card[] {
  const before = new Map(cards.map((card) => [card.id, card]));
  return views.map((data) => {
    const card = before.get(data.id);
    const selected = selection.has(data.id);
    if (card?.data === data && card.selected === selected) return card;
    const isUnmoved = card?.data.position.x === data.position.x && card.data.position.y === data.position.y;
    const position = isUnmoved ? card.position : data.position;
    return { ...card, id: data.id, type: 'card', ariaLabel: `Node ${data.id}`, position, selected, data };
  });
}

/** Follows the canvas's own selecting and deselecting. */
export function applySelection(draft: Draft, changes: { id: string; selected: boolean }[]): void {
  if (changes.length === 0) return;
  const selection = new Set(draft.store.getState().selection);
  for (const { id, selected } of changes) selection[selected ? 'add' : 'delete'](id);
  draft.select(...selection);
}

/** The draft's nodes as the canvas wants them. A drag becomes an edit when it ends. */
export function useCards(outcomes: Outcomes | undefined): [Card[], OnNodesChange<Card>] {
  const draft = useDraft();
  const checked = useChecked();
  const selection = useDraftState((state) => state.selection);
  const atRest = useMemo(() => viewsOf(checked), [checked]);
  const views = useReused(
    useMemo(() => atRest.map((view) => ({ ...view, outcome: outcomes?.get(view.id) })), [atRest, outcomes]),
  );
  const [cards, setCards] = useState(() => reconcile([], views, selection));
  useLayoutEffect(() => setCards((current) => reconcile(current, views, selection)), [views, selection]);

  const onChange = useCallback<OnNodesChange<Card>>(
    (changes) => {
      setCards((current) => changes.applyTo(current));
      applySelection(draft, changes.getByType('select'));
      const moves = changes
        .getByType('position')
        .flatMap(({ id, position, dragging }): [string, Point][] => (position && !dragging ? [[id, position]] : []));
      if (moves.length > 0) draft.edit((flow) => moveNodes(flow, new Map(moves)), `move ${moves.map(([id]) => id)}`);
    },
    [draft],
  );
  return [cards, onChange];
}
