import { calledFlows, type FlowNode, type ToolBinding, type Validation, validateFlow } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Loading } from '../../../ui/loading.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Section } from '../../../ui/section.tsx';
import { useChecked } from '../../flow/draft/draft-context.tsx';
import { JsonView } from '../../runs/json-view.tsx';
import { useLiveFlow } from './use-live-flow.ts';

/** What a model is told of a node that is wired to it as a tool. */
export function definitionOf({ plans }: Pick<Validation, 'plans'>, id: string): ToolBinding['definition'] {
  return (plans.get(id)?.plan as Partial<ToolBinding> | undefined)?.definition;
}

/** A flow's parameters come from its live version, which the draft's own validation does not have. */
function FlowDefinition({ id, slug }: { id: string; slug: string }): ReactNode {
  const { flow, tools } = useChecked();
  const { version, flow: called, error } = useLiveFlow(slug);
  if (called) return <JsonView value={{ ...definitionOf(validateFlow(flow, { tools, flows: () => called }), id) }} />;
  if (!error && version !== 0) return <Loading />;
  return <Notice tone="failed">{error?.message ?? `There is no published flow "${slug}".`}</Notice>;
}

/** The panel's tab that shows a tool as its model sees it. */
export function ModelTold({ node }: { node: FlowNode }): ReactNode {
  const checked = useChecked();
  const [slug] = calledFlows({ nodes: [node] });
  return (
    <Section>
      <p className="text-sm text-text-3">
        This is all that the model is told of the tool. The parameters that you set are left out.
      </p>
      {slug ? <FlowDefinition id={node.id} slug={slug} /> : <JsonView value={{ ...definitionOf(checked, node.id) }} />}
    </Section>
  );
}
