import { z } from 'zod';
import type { TokenUsage } from './model/model.ts';

const allowance = z.strictObject({
  credits: z.int().nonnegative().optional().meta({ title: 'Credits' }),
  tokens: z.int().nonnegative().optional().meta({ title: 'Tokens' }),
});

/** Days and months are UTC's. */
export const budgetPeriods = ['run', 'day', 'month'] as const;
export type BudgetPeriod = (typeof budgetPeriods)[number];

/** The most that may be spent. What is left out has no limit. */
export const budget = z.strictObject({
  run: allowance.optional().meta({ title: 'A run' }),
  day: allowance.optional().meta({ title: 'A day' }),
  month: allowance.optional().meta({ title: 'A month' }),
});
export type Budget = z.output<typeof budget>;

export interface Spend {
  credits: number;
  tokens: number;
}

/** What a run has spent, or one call of a sub-flow in it. */
export interface Spending {
  credits: number;
  tokens: Required<TokenUsage>;
}

/** The tokens that are set aside for a model step while it is under way. */
export interface Reservation {
  /** The most that its input and output can take. */
  tokens: number;
  /** What its input is likely to take, and the cap on its output. */
  input: number;
  output: number;
  /** Set if the step goes to a provider that another workspace shares. */
  sharedProvider?: string;
}

/** Whose spending a budget limits. That of a `provider` is an admin’s cap on a shared one. */
export type BudgetScope = 'flow' | 'key' | 'customer' | 'provider';

/** Stands for each customer who has no budget of their own. */
export const EVERY_CUSTOMER = '*';

/** When the day or month of `time` begins, or the one `later` periods on. */
export function periodStart(period: 'day' | 'month', time: number, later = 0): number {
  const date = new Date(time);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
  return period === 'day' ? Date.UTC(year, month, date.getUTCDate() + later) : Date.UTC(year, month + later);
}
