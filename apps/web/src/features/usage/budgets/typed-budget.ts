import { type BudgetPeriod, budgetPeriods, isJsonObject, type Json, type JsonObject, type Spend } from '@bridle/flow';

export const periodLabels: Record<BudgetPeriod, string> = { run: 'A run', day: 'A day', month: 'A month' };
export const unitLabels: Record<keyof Spend, string> = { credits: 'Credits', tokens: 'Tokens' };
export const units = Object.keys(unitLabels) as (keyof Spend)[];

const objectOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

function withEntry(object: Json | undefined, name: string, value: Json | undefined): JsonObject | undefined {
  const entries = Object.entries({ ...objectOf(object), [name]: value }).filter(([, kept]) => kept !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as JsonObject) : undefined;
}

/** One limit of a budget that is being typed, and so may be anything. */
export function limitOf(budget: Json | undefined, period: BudgetPeriod, unit: keyof Spend): Json | undefined {
  return objectOf(objectOf(budget)[period])[unit];
}

/** Reads "2000" or "2,000". */
export function wholeNumberIn(text: string): number | undefined {
  const number = /^\s*\d+(,\d{3})*\s*$/.test(text) ? Number(text.replaceAll(',', '')) : Number.NaN;
  return Number.isSafeInteger(number) ? number : undefined;
}

/** Sets one limit from its text. What is no whole number stays text, to be refused; what is left empty goes. */
export function withLimit(
  budget: Json | undefined,
  period: BudgetPeriod,
  unit: keyof Spend,
  text: string,
): JsonObject | undefined {
  const limit = wholeNumberIn(text) ?? (text.trim() || undefined);
  return withEntry(budget, period, withEntry(objectOf(budget)[period], unit, limit));
}

/** Whether a limit is set to what cannot be one. */
export function isFaulty(limit: Json | undefined): boolean {
  return limit !== undefined && !(Number.isSafeInteger(limit) && Number(limit) >= 0);
}

/** Names the first limit that cannot be taken. */
export function faultOf(budget: Json | undefined): string | undefined {
  for (const period of budgetPeriods) {
    const unit = units.find((each) => isFaulty(limitOf(budget, period, each)));
    if (unit) return `${unitLabels[unit]} a ${period} must be a whole number, such as 2000.`;
  }
  return undefined;
}
