import { type FlowNode, type Graph, nodeIdFault, renameNode, shadowedIdFault, specOf } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { CommitInput } from '../../flow/commit-input.tsx';
import { useChecked, useDraft } from '../../flow/draft/draft-context.tsx';
import { carryTyped } from '../../flow/draft/typed-text.ts';
import { useNode } from './use-setting.ts';

/** Its spaces do not break, so that it reads as one thing. */
const template = (name: string): string => `{{\u00a0${name}\u00a0}}`;

function hintFor({ id, kind }: FlowNode, graph: Graph): string | undefined {
  const { isInert, isExit, passFields } = specOf(kind) ?? {};
  if (isInert || isExit) return undefined;
  if (graph.isAttached(id)) return 'The model calls the tool by this name.';
  if (!passFields) return `Later nodes read it as ${template(id)}.`;
  return `The nodes inside read ${template(`${id}.${passFields[0]}`)}. Later ones read the list of results as ${template(id)}.`;
}

/** The node's id. Edges and templates follow a change. */
export function IdField(): ReactNode {
  const draft = useDraft();
  const { graph } = useChecked();
  const node = useNode();
  const { id } = node;

  function rename(next: string): void {
    const before = draft.flow;
    draft.edit((flow) => renameNode(flow, id, next));
    draft.store.setState(({ selection, typed, flow }) => ({
      selection: new Set([...selection].map((each) => (each === id ? next : each))),
      typed: carryTyped(typed, before, flow, new Map([[id, next]])),
    }));
  }

  return (
    <Field inline label="Id" hint={hintFor(node, graph)}>
      <CommitInput
        value={id}
        onCommit={rename}
        faultOf={(next) =>
          graph.nodes.has(next)
            ? `Another node has the id "${next}".`
            : (nodeIdFault(next) ?? shadowedIdFault(draft.flow, id, next))
        }
      />
    </Field>
  );
}
