import { asText, budgetPeriods, type Json, type JsonObject } from '@bridle/flow';
import { Fragment, type ReactNode } from 'react';
import { Input } from '../../../ui/input.tsx';
import { faultOf, isFaulty, limitOf, periodLabels, unitLabels, units, withLimit } from './typed-budget.ts';

interface BudgetFieldsProps {
  value: Json | undefined;
  onChange: (value: JsonObject | undefined) => void;
  hint: string;
  /** A fault that lies in none of the six limits. */
  error?: string;
}

/** The limits of a budget: credits and tokens, for a run, a day and a month. */
export function BudgetFields({ value, onChange, hint, error }: BudgetFieldsProps): ReactNode {
  const fault = faultOf(value) ?? error;
  return (
    <fieldset
      aria-label="Budget"
      className="grid min-w-0 grid-cols-[80px_1fr_1fr] items-center gap-x-2 gap-y-1 text-sm"
    >
      <span className="font-medium text-text-2">Budget</span>
      {units.map((unit) => (
        <span key={unit} className="text-text-3">
          {unitLabels[unit]}
        </span>
      ))}
      {budgetPeriods.map((period) => (
        <Fragment key={period}>
          <span className="text-text-2">{periodLabels[period]}</span>
          {units.map((unit) => (
            <Input
              key={unit}
              aria-label={`${unitLabels[unit]} a ${period}`}
              aria-invalid={isFaulty(limitOf(value, period, unit)) || undefined}
              inputMode="numeric"
              placeholder="No limit"
              className="min-w-0 text-md tabular-nums"
              value={asText(limitOf(value, period, unit))}
              onText={(text) => onChange(withLimit(value, period, unit, text))}
            />
          ))}
        </Fragment>
      ))}
      <p role={fault ? 'alert' : undefined} className={`col-span-3 ${fault ? 'text-failed' : 'text-text-3'}`}>
        {fault ?? hint}
      </p>
    </fieldset>
  );
}
