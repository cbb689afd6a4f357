import { type FlowListItem, normalTag } from '@bridle/api';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { TagInput } from '../../ui/tag-input.tsx';
import { useApi } from '../../use-api.ts';

const MOST_OFFERED = 12;

/** Edits a flow's tags. It sends only the difference, so that what a colleague adds meanwhile stays. */
export function TagsDialog({ flow, onClose }: { flow: FlowListItem; onClose: () => void }): ReactNode {
  const [before] = useState(flow.tags);
  const [tags, setTags] = useState(before);
  const offered = (useApi('GET /api/flow-tags').data?.items ?? [])
    .toSorted((a, b) => b.flows - a.flows)
    .slice(0, MOST_OFFERED);
  const change = (typed: string[]): void => setTags([...new Set(typed.map(normalTag))]);

  async function save(): Promise<void> {
    const add = tags.filter((tag) => !before.includes(tag));
    const remove = before.filter((tag) => !tags.includes(tag));
    await api.call('PATCH /api/flows/:slug/tags', { slug: flow.slug, body: { add, remove, flowId: flow.id } });
    await refresh('GET /api/flows', 'GET /api/flow-tags');
  }

  return (
    <FormDialog size="sm" title={`Tags of ${flow.name}`} submitLabel="Save tags" onSubmit={save} onClose={onClose}>
      <Field label="Tags" hint="Enter or a comma adds one. Tags change neither the draft nor what is live.">
        <TagInput phrases value={tags} onChange={change} placeholder="Add a tag" />
      </Field>
      <div className="flex flex-wrap gap-1 empty:hidden">
        {offered.map(({ name }) => (
          <Button
            key={name}
            size="sm"
            icon={Plus}
            aria-label={`Add ${name}`}
            disabled={tags.includes(name)}
            onClick={() => change([...tags, name])}
          >
            {name}
          </Button>
        ))}
      </div>
    </FormDialog>
  );
}
