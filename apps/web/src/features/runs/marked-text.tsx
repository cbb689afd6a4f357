import { marker, markerPattern } from '@bridle/flow';
import type { ReactNode } from 'react';
import { ClassChip } from '../../ui/class-chip.tsx';

/** Anyone can write text that looks like a marker, and a chip would cut a long one short. */
const plainName = /^[\w.-]{1,64}$/;

function Marker({ name }: { name: string }): ReactNode {
  if (!plainName.test(name)) return marker(name);
  return (
    <ClassChip mono kind={name.startsWith('customer.') ? 'customer' : 'secret'} className="mx-px h-4.5!">
      {name.replace(/^secrets\./, '')} ••••
    </ClassChip>
  );
}

/** Text as it is, but for redaction markers, which become class chips. */
export function MarkedText({ text }: { text: string }): ReactNode {
  return text.split(markerPattern).map((part, index) => (index % 2 === 1 ? <Marker key={index} name={part} /> : part));
}
