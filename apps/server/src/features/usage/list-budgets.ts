import type { FlowBudget, StoredBudget } from '@bridle/api';
import { type Budget, type BudgetScope, EVERY_CUSTOMER, periodStart, type Spend, yieldToEventLoop } from '@bridle/flow';
import { budgetOf, type WorkspaceData } from '@bridle/store';

async function spentBy(
  { usage }: WorkspaceData,
  scope: Exclude<BudgetScope, 'provider'>,
  subject: string,
): Promise<FlowBudget['spent']> {
  // A long list of budgets must not keep runs waiting.
  await yieldToEventLoop();
  const since = (period: 'day' | 'month'): Promise<Spend> =>
    usage.spent(scope, subject, periodStart(period, Date.now()));
  return { day: await since('day'), month: await since('month') };
}

/** The budget of a key or a customer, with what is spent of it. */
export async function withSpent(data: WorkspaceData, stored: Omit<StoredBudget, 'spent'>): Promise<StoredBudget> {
  const { scope, subject } = stored;
  return { ...stored, spent: subject === EVERY_CUSTOMER ? null : await spentBy(data, scope, subject) };
}

function hasLimit(budget: Budget | null): boolean {
  return Object.values(budget ?? {}).some((limits) => Object.keys(limits).length > 0);
}

/** The flows whose live version or draft has a budget, by name. */
export async function flowBudgets(data: WorkspaceData): Promise<FlowBudget[]> {
  const listed: FlowBudget[] = [];
  for (const { id, slug, live, changed, draft: file } of await data.flows.list()) {
    await yieldToEventLoop();
    const draft = budgetOf(file) ?? {};
    // An unchanged draft is the live version, which then need not be read.
    const budget = live ? (changed ? ((await data.budgets.live({ id }))?.budget ?? {}) : draft) : null;
    if (hasLimit(budget) || hasLimit(draft))
      listed.push({ slug, name: file.name, budget, draft, spent: await spentBy(data, 'flow', id) });
  }
  return listed.sort((a, b) => a.name.localeCompare(b.name) || a.slug.localeCompare(b.slug));
}
