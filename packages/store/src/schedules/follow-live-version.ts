import { type AlertRoute, parseJson } from '@bridle/flow';
import { nextTime } from '@bridle/flow/cron';
import type { Schedule } from '@bridle/flow/triggers/schedule';
import { newId } from '../ids.ts';
import type { Database } from '../tables.ts';
import { inLockOrder } from './raise-alerts.ts';

interface Place {
  owner: string;
  flow_id: string;
}

export async function followSchedules(database: Database, place: Place, wanted: Schedule[]): Promise<void> {
  const rows = await database.selectFrom('schedules').selectAll().where('flow_id', '=', place.flow_id).execute();
  for (const { id } of rows.filter((row) => !wanted.some((each) => each.id === row.id)))
    await database.deleteFrom('schedules').where('flow_id', '=', place.flow_id).where('id', '=', id).execute();

  for (const each of wanted) {
    const row = rows.find(({ id }) => id === each.id);
    const before = row && parseJson<Schedule>(row.body);
    const next = (each.enabled && nextTime(each, Date.now())) || null;
    const body = JSON.stringify(each);
    const anew = { body, next_at: next, due_at: next, obstacle: null };
    // A time that is due must not be lost to a version that changes something else.
    const goesOn = each.enabled && before?.enabled && before.cron === each.cron && before.timezone === each.timezone;
    await database
      .insertInto('schedules')
      .values({ ...place, id: each.id, ...anew })
      .onConflict((conflict) => conflict.columns(['flow_id', 'id']).doUpdateSet(goesOn ? { body } : anew))
      .execute();
  }
}

export async function followAlerts(database: Database, place: Place, routes: AlertRoute[]): Promise<void> {
  const nameOf = ({ kind, channel, target }: Record<'kind' | 'channel' | 'target', string>): string =>
    `${kind} ${channel} ${target}`;
  const wanted = new Map(routes.map((route) => [nameOf(route), route]));
  const rows = await database.selectFrom('alerts').selectAll().where('flow_id', '=', place.flow_id).execute();
  for (const row of inLockOrder(rows.map((each) => ({ ...each, flowId: each.flow_id }))))
    if (!wanted.delete(nameOf(row))) await database.deleteFrom('alerts').where('id', '=', row.id).execute();
  const added = [...wanted.values()].map((route) => ({ id: newId('alr'), ...place, ...route }));
  if (added.length > 0) await database.insertInto('alerts').values(added).execute();
}
