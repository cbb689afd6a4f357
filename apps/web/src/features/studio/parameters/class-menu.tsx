import type { ApiParameter, ParameterClass } from '@bridle/flow';
import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { toneClasses } from '../../../ui/chip.tsx';
import { classLooks, classOrder } from '../../../ui/class-chip.tsx';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import { useStudio } from '../draft/studio-context.ts';

/** The classes, in the order that they are offered. */
const meanings: Record<ParameterClass, string> = {
  ai: 'The model fills it, within your constraints',
  customer: 'From the run’s customer, unseen by the model',
  secret: 'From the vault, unseen by anyone',
  fixed: 'The same on every call',
};

/** Chooses who fills a parameter. Choosing its present class confirms the guess. */
export function ClassMenu({ parameter }: { parameter: ApiParameter }): ReactNode {
  const { editParameter } = useStudio();
  const { icon: Icon, label } = classLooks[parameter.class];
  const trigger = (
    <button
      type="button"
      aria-label={`Class of ${parameter.name}: ${label}`}
      className={clsx(
        'flex h-6 w-29 items-center gap-1.5 rounded-chip border border-current/25 px-2 text-sm font-medium',
        toneClasses[parameter.class],
      )}
    >
      <Icon className="size-3" />
      {label}
      <ChevronDown className="ml-auto size-3" />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {classOrder.map((kind) => (
        <MenuItem
          key={kind}
          icon={classLooks[kind].icon}
          checked={kind === parameter.class}
          onSelect={() => editParameter({ id: parameter.id, class: kind })}
        >
          <span className="inline-block w-20">{classLooks[kind].label}</span>{' '}
          <span className="text-sm text-text-3">{meanings[kind]}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}
