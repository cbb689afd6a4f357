import { isJsonObject, type Path } from '@bridle/flow';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AddButton } from '../../../../ui/add-button.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { CommitInput } from '../../../flow/commit-input.tsx';
import { withValueAt } from '../../../flow/draft/config-paths.ts';
import { freeName } from '../../../flow/draft/edits.ts';
import { plainText } from '../notations.ts';
import { useSetting } from '../use-setting.ts';
import { withKeyRenamed } from './parameter-edits.ts';
import { TemplateEditor } from './template-editor.tsx';
import { ValueEditor } from './value-editor.tsx';

/** Why a key cannot have this name. */
export function keyFault(name: string, isTaken: boolean): string | undefined {
  if (name === '') return 'A key needs a name.';
  return isTaken ? `There is already a key "${name}".` : undefined;
}

interface KeyValuesProps {
  path: Path;
  addLabel?: string;
  nameFault?(name: string): string | undefined;
}

/** Named values that the author sets, such as headers. */
export function KeyValues({ path, addLabel = 'Add a key that you set', nameFault }: KeyValuesProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const entries = isJsonObject(value) ? value : {};
  const isTaken = (name: string): boolean => Object.hasOwn(entries, name);
  const [added, setAdded] = useState<string>();

  function add(): void {
    const key = freeName('name', isTaken);
    setAdded(key);
    setValue({ ...entries, [key]: '' });
  }

  return (
    <>
      {[...Object.entries(entries).entries()].map(([index, [key, item]]) => (
        <div key={index} className="grid grid-cols-[116px_minmax(0,1fr)_auto] items-start gap-1">
          <CommitInput
            aria-label="Key"
            isNew={key === added}
            value={key}
            faultOf={(name) => keyFault(name, isTaken(name)) ?? nameFault?.(name)}
            onCommit={(name) => setValue(withKeyRenamed(entries, key, name))}
          />
          {typeof item === 'string' ? (
            <TemplateEditor aria-label={`Value of ${key}`} path={[...path, key]} notation={plainText} />
          ) : (
            <ValueEditor aria-label={`Value of ${key}`} path={[...path, key]} schema={{}} />
          )}
          <IconButton
            icon={X}
            label={`Remove ${key}`}
            onClick={() => setValue(withValueAt(entries, [key], undefined))}
          />
        </div>
      ))}
      <AddButton variant="ghost" className="px-1!" onClick={add}>
        {addLabel}
      </AddButton>
    </>
  );
}
