import type { Parsed, PresentPerson } from '@bridle/api';
import { LRUCache } from 'lru-cache';
import { defineService, type Services } from '../../platform/services.ts';

type TabState = Parsed<'POST /api/flows/:slug/presence', 'body'>['state'];

/** What one tab has said of itself. */
interface Report {
  flowId: string;
  email: string;
  tab: string;
  state: TabState;
}

type OpenTab = Report & { until: number };

/** A browser lets a hidden tab speak only once a minute. One that is gone is remembered, to outlast its late reports. */
const LIFE_MILLISECONDS: Record<TabState, number> = { here: 15_000, away: 150_000, gone: 15_000 };
const MOST_TABS_OF_A_PERSON = 20;
const MOST_FLOWS = 10_000;
const TOPIC = 'presence';

/** Who has which flow open. Every process remembers it all, and one that has missed something hears it at its renewal. */
class Presence {
  /** By flow, the last heard last. */
  readonly #tabs = new LRUCache<string, OpenTab[]>({ max: MOST_FLOWS });
  readonly #cluster: Services['cluster'];

  constructor({ cluster }: Services) {
    this.#cluster = cluster;
    cluster.on<Report>(TOPIC, (report) => this.#note(report));
  }

  report(report: Report): void {
    const known = this.#open(report.flowId).find(({ email, tab }) => email === report.email && tab === report.tab);
    const isFresh =
      known?.state === report.state && known.until - Date.now() > (LIFE_MILLISECONDS[known.state] * 2) / 3;
    if (isFresh || known?.state === 'gone') return;
    this.#note(report);
    this.#cluster.tell(TOPIC, report);
  }

  /** Each person once, by address. */
  peopleIn(flowId: string): PresentPerson[] {
    const tabs = this.#open(flowId).filter(({ state }) => state !== 'gone');
    return [...Map.groupBy(tabs, ({ email }) => email)]
      .map(([email, own]) => ({ email, away: own.every(({ state }) => state === 'away') }))
      .sort((a, b) => a.email.localeCompare(b.email));
  }

  #open(flowId: string): OpenTab[] {
    return (this.#tabs.get(flowId) ?? []).filter(({ until }) => until > Date.now());
  }

  #note(report: Report): void {
    const tabs = this.#open(report.flowId);
    const own = tabs.filter(({ email }) => email === report.email);
    if (own.some(({ tab, state }) => tab === report.tab && state === 'gone')) return;
    const renewed = { ...report, until: Date.now() + LIFE_MILLISECONDS[report.state] };
    this.#tabs.set(report.flowId, [
      ...tabs.filter(({ email }) => email !== report.email),
      ...[...own.filter(({ tab }) => tab !== report.tab), renewed].slice(-MOST_TABS_OF_A_PERSON),
    ]);
  }
}

export const presenceOf: (services: Services) => Presence = defineService((services) => new Presence(services));
