import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';

interface ChoiceProps {
  chosen: string[];
  onChange: (names: string[]) => void;
}

const box = 'grid max-h-52 min-w-0 gap-2 overflow-auto rounded-control border p-3';

function Choice({ name, label = name, chosen, onChange }: ChoiceProps & { name: string; label?: string }): ReactNode {
  const toggle = (isOn: boolean): void => onChange(isOn ? [...chosen, name] : chosen.filter((other) => other !== name));
  return <Checkbox label={label} checked={chosen.includes(name)} onChange={toggle} />;
}

/** The flows, for a key to name. */
export function FlowChoice(props: ChoiceProps): ReactNode {
  return (
    <fieldset aria-label="Flows" className={box}>
      <QueryBoundary query={useApi('GET /api/flows')}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-sm text-text-3">You have no flows yet.</p>
          ) : (
            items.map(({ slug, name }) => <Choice key={slug} name={slug} label={`${name} (${slug})`} {...props} />)
          )
        }
      </QueryBoundary>
    </fieldset>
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
