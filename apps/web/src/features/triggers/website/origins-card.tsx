import { asText, describeIssue, type FlowFile } from '@bridle/flow';
import { DEFAULT_WEBSITE_RATE, pageOrigin, website } from '@bridle/flow/triggers/website';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { Restricted } from '../../../ui/needs.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Switch } from '../../../ui/switch.tsx';
import { ListCard } from '../../endpoint/list-card.tsx';
import { CommitInput } from '../../flow/commit-input.tsx';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { useDraftWebsite, websiteIn } from './use-draft-website.ts';

function originsIn(flow: FlowFile): string[] {
  const { origins } = websiteIn(flow) ?? {};
  return Array.isArray(origins) ? origins.map(asText) : [];
}

function rateFault(text: string): string | undefined {
  const [issue] = website.shape.rate.safeParse(Number(text), { reportInput: true }).error?.issues ?? [];
  return issue && describeIssue(issue);
}

/** The draft's website trigger: whether it is on, the origins whose pages may call it, and its rate. */
export function OriginsCard({ live }: { live: FlowFile }): ReactNode {
  const draft = useDraft();
  const [typed, change] = useDraftWebsite();
  const [wanted, published] = [typed, websiteIn(live)].map((each) => JSON.stringify(website.safeParse(each).data));

  async function write(entries: string[]): Promise<void> {
    const known = originsIn(draft.flow);
    const origins = entries.map((entry) => {
      if (known.includes(entry)) return entry;
      const { data, error } = pageOrigin.safeParse(entry);
      if (error) throw new Error(`${error.issues[0]?.message}.`);
      return data;
    });
    change({ origins: [...new Set(origins)] });
    await draft.saveNow();
  }

  return (
    <ListCard
      needs="edit"
      title="1. Allow your site"
      actions={
        <Switch
          needs="edit"
          label="Website on"
          checked={typed?.enabled === true}
          onChange={(enabled) => change({ enabled })}
        />
      }
      label="Allowed origins"
      queryKey={['website origins', draft.slug]}
      read={async () => originsIn(draft.flow)}
      write={write}
      consequence="Once you publish, its pages can no longer call this flow, even with a token."
      field={{
        label: 'Add an origin',
        hint: 'A page can call this flow only from an origin listed here, and only with a token.',
        placeholder: 'https://www.example.com',
      }}
    >
      <div className="grid gap-3 px-4 pb-4 empty:hidden">
        {typed && (
          <Field label="Per minute" hint="Messages, of all visitors together.">
            <Restricted needs="edit">
              <CommitInput
                inputMode="numeric"
                value={asText(typed.rate ?? DEFAULT_WEBSITE_RATE)}
                faultOf={rateFault}
                onCommit={(text) => change({ rate: Number(text) })}
              />
            </Restricted>
          </Field>
        )}
        {wanted !== published && <Notice tone="waiting">This is in the draft. Publish it, and it counts.</Notice>}
      </div>
    </ListCard>
  );
}
