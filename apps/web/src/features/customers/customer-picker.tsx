import { UserRound } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Input } from '../../ui/input.tsx';
import { useCustomers } from './use-customers.ts';

/** A customer's id: picked from the stored ones, which typing searches, or any other. Empty for none. */
export function CustomerPicker({ value, onChange }: { value: string; onChange: (id: string) => void }): ReactNode {
  const listId = useId();
  // An id has no space at its ends, but may have one inside, which must survive being typed.
  const [typed, setTyped] = useState(value);
  const customers = useCustomers(value).data;
  return (
    <>
      <Input
        mono
        icon={UserRound}
        list={listId}
        maxLength={255}
        placeholder="None. Pick or type an id"
        value={typed.trim() === value ? typed : value}
        onText={(text) => {
          setTyped(text);
          onChange(text.trim());
        }}
      />
      <datalist id={listId}>
        {customers?.map(({ id, fields }) => (
          <option key={id} value={id} label={fields.join(', ')} />
        ))}
      </datalist>
    </>
  );
}
