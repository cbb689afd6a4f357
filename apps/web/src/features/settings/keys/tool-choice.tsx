import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { useApi } from '../../../use-api.ts';

/** The API tools that are offered over MCP, for a key to name. With none, it shows nothing. */
export function ToolChoice({ chosen, onChange }: { chosen: string[]; onChange: (names: string[]) => void }): ReactNode {
  const { data } = useApi('GET /api/offered-tools');
  if (!data?.tools.length) return null;
  return (
    <fieldset className="grid max-h-52 min-w-0 gap-2 overflow-auto rounded-control border p-3">
      <legend className="px-1 text-sm text-text-3">API tools, over MCP</legend>
      {data.tools.map((name) => (
        <Checkbox
          key={name}
          label={name}
          checked={chosen.includes(name)}
          onChange={(isOn) => onChange(isOn ? [...chosen, name] : chosen.filter((other) => other !== name))}
        />
      ))}
    </fieldset>
  );
}
