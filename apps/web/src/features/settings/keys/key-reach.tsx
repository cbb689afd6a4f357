import { type ReactNode, useState } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { SearchInput } from '../../../ui/input.tsx';
import { NextPageButton } from '../../../ui/next-page-button.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { FLOWS_AT_A_TIME, useFlowPages } from '../../flows/use-flows.ts';

interface ChoiceProps {
  chosen: string[];
  onChange: (names: string[]) => void;
}

const box = 'grid max-h-52 min-w-0 gap-2 overflow-auto rounded-control border p-3';

function Choice({ name, label = name, chosen, onChange }: ChoiceProps & { name: string; label?: string }): ReactNode {
  const toggle = (isOn: boolean): void => onChange(isOn ? [...chosen, name] : chosen.filter((other) => other !== name));
  return <Checkbox label={label} checked={chosen.includes(name)} onChange={toggle} />;
}

/** The flows, for a key to name. Many are searched, and those that are chosen stay in view. */
export function FlowChoice(props: ChoiceProps): ReactNode {
  const [search, setSearch] = useState('');
  const pages = useFlowPages({ q: search });
  const { items = [], total = 0 } = pages.data ?? {};
  const unlisted = props.chosen.filter((slug) => !items.some((flow) => flow.slug === slug));
  return (
    <>
      {(search || total > FLOWS_AT_A_TIME || pages.isPlaceholderData) && (
        <SearchInput
          label="Search flows"
          maxLength={200}
          value={search}
          onText={setSearch}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      <fieldset aria-label="Flows" className={box}>
        <QueryBoundary query={pages}>
          {() => (
            <>
              {unlisted.map((slug) => (
                <Choice key={slug} name={slug} {...props} />
              ))}
              {items.map(({ slug, name }) => (
                <Choice key={slug} name={slug} label={`${name} (${slug})`} {...props} />
              ))}
              {total === 0 && (
                <p className="text-sm text-text-3">{search ? 'No flow matches.' : 'You have no flows yet.'}</p>
              )}
              <NextPageButton pages={pages} size="sm">
                Show more
              </NextPageButton>
            </>
          )}
        </QueryBoundary>
      </fieldset>
    </>
  );
}

/** The API tools that are offered over MCP, for a key to name. With none, it shows nothing. */
export function ToolChoice(props: ChoiceProps): ReactNode {
  const { data } = useApi('GET /api/offered-tools');
  if (!data?.tools.length) return null;
  return (
    <fieldset className={box}>
      <legend className="px-1 text-sm text-text-3">API tools, over MCP</legend>
      {data.tools.map((name) => (
        <Choice key={name} name={name} {...props} />
      ))}
    </fieldset>
  );
}
