import { asText, type Fill, type Json, type JsonObject } from '@bridle/flow';
import { Sparkles, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { scalarTypes } from '../../../../json-types.ts';
import { AddButton } from '../../../../ui/add-button.tsx';
import { IconButton } from '../../../../ui/icon-button.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Select } from '../../../../ui/select.tsx';
import { TagInput } from '../../../../ui/tag-input.tsx';
import { CommitInput } from '../../../flow/commit-input.tsx';
import { valueAt, withValueAt } from '../../../flow/draft/config-paths.ts';
import { freeName } from '../../../flow/draft/edits.ts';
import { numberOrText } from '../notations.ts';
import { useConfigEdit, useNode } from '../use-setting.ts';
import { keyFault } from './key-values.tsx';
import { filledKeys, withKeyRenamed } from './parameter-edits.ts';
import { itemsOf } from './plain-controls.tsx';

/** What a model is told of one thing that it fills, and the values that it is held to. */
export function FillEditor({ path, fill }: { path: string; fill: Fill }): ReactNode {
  const edit = useConfigEdit();
  const { id } = useNode();
  const schema = fill[path] ?? {};
  // The whole of `fill` is written, since until now it may have been the default.
  const set = (key: string, value: Json | undefined): void =>
    edit((config) => ({ ...config, fill: withValueAt(fill, [path, key], value) }), `${id} ${path} ${key}`);
  const read = (tag: string): Json => (schema.type === 'string' ? tag : (numberOrText.parse(tag) ?? tag));
  return (
    <>
      <Input
        aria-label={`Description of ${path}`}
        className="text-sm"
        placeholder="Tell the model what goes here"
        value={asText(schema.description)}
        onText={(typed) => set('description', typed || undefined)}
      />
      {['string', 'number', 'integer'].includes(asText(schema.type)) && (
        <TagInput
          aria-label={`Allowed values of ${path}`}
          placeholder={schema.enum ? undefined : 'Any value, or list those allowed'}
          value={itemsOf(schema.enum).map(asText)}
          onChange={(tags) => set('enum', tags.length > 0 ? tags.map(read) : undefined)}
        />
      )}
    </>
  );
}

/** The single keys of a parameter that a model fills, such as `params.city`. */
export function FilledKeys({ name, fill }: { name: string; fill: Fill }): ReactNode {
  const edit = useConfigEdit();
  const isTaken = (path: string): boolean => Object.hasOwn(fill, path);
  const setFill = (next: JsonObject): void =>
    // Keys can only be filled into an object.
    edit((config) => ({ ...withValueAt(config, ['with', name], valueAt(config, ['with', name]) || {}), fill: next }));
  const [added, setAdded] = useState<string>();

  function add(): void {
    const path = freeName(`${name}.key`, isTaken);
    setAdded(path);
    setFill({ ...fill, [path]: { type: 'string' } });
  }

  return (
    <>
      {[...filledKeys(fill, name).entries()].map(([index, path]) => (
        <div key={index} className="grid grid-cols-1 gap-1 rounded-control bg-class-ai-bg p-1.5">
          <div className="grid grid-cols-[auto_minmax(0,1fr)_96px_auto] items-center gap-1">
            <Sparkles className="mx-0.5 text-class-ai" />
            <CommitInput
              aria-label="Key that the model fills"
              isNew={path === added}
              value={path.slice(name.length + 1)}
              faultOf={(key) => keyFault(key, isTaken(`${name}.${key}`))}
              onCommit={(key) => setFill(withKeyRenamed(fill, path, `${name}.${key}`))}
            />
            <Select
              aria-label={`Type of ${path}`}
              placeholder="Any"
              value={asText(fill[path]?.type)}
              options={[...scalarTypes]}
              onChange={(type) =>
                setFill({ ...fill, [path]: withValueAt({ type }, ['description'], fill[path]?.description) })
              }
            />
            <IconButton
              size="sm"
              icon={X}
              label={`Remove ${path}`}
              onClick={() => setFill(withValueAt(fill, [path], undefined))}
            />
          </div>
          <FillEditor path={path} fill={fill} />
        </div>
      ))}
      <AddButton variant="ghost" icon={Sparkles} className="px-1!" onClick={add}>
        Add a key that the model fills
      </AddButton>
    </>
  );
}
