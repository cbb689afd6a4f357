import { Equal, KeyRound, Sparkles, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip, type ChipProps } from './chip.tsx';

/** How each parameter class is shown. */
export const classLooks = {
  ai: { label: 'AI-fillable', icon: Sparkles },
  customer: { label: 'Customer', icon: UserRound },
  secret: { label: 'Secret', icon: KeyRound },
  fixed: { label: 'Fixed', icon: Equal },
} as const;

/** The order in which the classes are listed. */
export const classOrder = Object.keys(classLooks) as (keyof typeof classLooks)[];

/** Who fills a parameter. Children, such as a count or a value, replace the class's name. */
export function ClassChip({ kind, children, ...props }: ChipProps & { kind: keyof typeof classLooks }): ReactNode {
  const { icon, label } = classLooks[kind];
  return (
    <Chip tone={kind} icon={icon} title={label} {...props}>
      {children ?? label}
    </Chip>
  );
}
