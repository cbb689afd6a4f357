import type { AlertRoute } from '@bridle/flow';
import type { MissReason } from '@bridle/flow/triggers/schedule';
import type { Generated } from 'kysely';

/** These follow each flow's live version, and change in the transaction that changes it. */
export interface ScheduleTables {
  schedules: {
    flow_id: string;
    id: string;
    owner: string;
    /** The one time that may fire. Null while the schedule is switched off. */
    next_at: number | null;
    /** When it needs a server: at `next_at`, or later once `obstacle` has kept the run from starting. */
    due_at: number | null;
    obstacle: string | null;
    last_at: number | null;
    last_run_id: string | null;
    body: string;
  };
  schedule_misses: {
    flow_id: string;
    schedule_id: string;
    owner: string;
    scheduled_at: number;
    count: number;
    reason: MissReason;
    detail: string;
  };
  /** One row for each flow, kind of event and recipient. Events are counted in it, so a flood of them takes no room. */
  alerts: AlertRoute & {
    id: string;
    owner: string;
    flow_id: string;
    /** Events that are not told yet, and how many of the oldest of them a delivery has taken on. */
    pending: Generated<number>;
    claimed: Generated<number>;
    told: Generated<number>;
    told_at: number | null;
    /** The run that a flow was last told by. */
    last_run_id: string | null;
    failing_since: number | null;
    failure: string | null;
    /** The latest events, the newest first, a line of JSON each. The last line may be cut short. */
    events: Generated<string>;
  };
  /** A recipient is left alone until `free_at`: the end of a server's claim, or of a pause of `quiet` milliseconds. */
  alert_recipients: Omit<AlertRoute, 'kind'> & { owner: string; free_at: number; quiet: number; quiet_until: number };
}
