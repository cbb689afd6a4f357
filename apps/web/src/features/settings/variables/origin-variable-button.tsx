import { asOrigin, asText, originPlaceholder, splitAddress, variableName } from '@bridle/flow';
import { Braces } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Select } from '../../../ui/select.tsx';
import { useVariables } from './use-variables.ts';

// No variable can have this name.
const NEW = ':new';

interface OriginVariableProps {
  /** An origin, or the text that names a variable. */
  origin: string;
  onSave: (origin: string) => unknown;
}

function OriginVariableDialog({ origin, onSave, onClose }: OriginVariableProps & { onClose: () => void }): ReactNode {
  const origins = (useVariables().data ?? []).filter(({ value }) => asOrigin(value));
  const named = splitAddress(origin)?.variable;
  const present = origins.find(({ name, value }) => name === named || asOrigin(value) === asOrigin(origin));
  const [picked, setPicked] = useState<string>();
  const [typedName, setName] = useState(present ? '' : (named ?? ''));
  const [value, setValue] = useState(asOrigin(origin) ?? '');
  const choice = picked ?? present?.name ?? NEW;

  async function save(): Promise<void> {
    const name = choice === NEW ? typedName.trim() : choice;
    if (choice === NEW) {
      const fault = variableName.safeParse(name).error?.issues[0]?.message;
      if (fault) throw new Error(`${fault}.`);
      const given = asOrigin(value);
      if (!given) throw new Error('An origin is a scheme and a host, with no path, such as https://api.example.com.');
      await api.call('PUT /api/variables/:name', { name, body: { value: given, isNew: true } });
      await refresh('GET /api/variables');
      setPicked(name);
    }
    await onSave(originPlaceholder(name));
  }

  const options = origins.map(({ name, value }) => ({ value: name, label: name, hint: asText(value) }));
  return (
    <FormDialog
      title="Take the origin from a variable"
      description="Each workspace then has its own. A secret still goes only to the origins that it is bound to."
      submitLabel="Use variable"
      submitButton={{ needs: choice === NEW ? 'publish' : 'edit' }}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Variable">
        <Select value={choice} onChange={setPicked} options={[{ value: NEW, label: 'A new variable' }, ...options]} />
      </Field>
      {choice === NEW && (
        <>
          <Field label="Name">
            <Input mono required placeholder="SHOP_URL" value={typedName} onText={setName} />
          </Field>
          <Field label="Origin in this workspace">
            <Input mono required placeholder="https://api.example.com" value={value} onText={setValue} />
          </Field>
        </>
      )}
    </FormDialog>
  );
}

/** Stands beside an origin, and puts a variable in its place. */
export function OriginVariableButton(props: OriginVariableProps): ReactNode {
  return (
    <DialogButton size="sm" needs="edit" iconOnly={Braces} label="Take the origin from a variable">
      {(close) => <OriginVariableDialog {...props} onClose={close} />}
    </DialogButton>
  );
}
