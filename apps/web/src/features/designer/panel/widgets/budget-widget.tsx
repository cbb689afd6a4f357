import { asText } from '@bridle/flow';
import type { ReactNode } from 'react';
import { BudgetFields } from '../../../usage/budgets/budget-fields.tsx';
import { useFault, useSetting } from '../use-setting.ts';
import type { WidgetProps } from './plain-controls.tsx';

/** The most that a flow may spend. */
export function BudgetWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  return <BudgetFields value={value} onChange={setValue} hint={asText(schema.description)} error={useFault(path)} />;
}
