import type { Services } from '../services.ts';
import type { Log } from './logs/log.ts';
import { runLines } from './logs/run-lines.ts';
import { journalMetricsOf } from './metrics/journal-metrics.ts';
import { readTraceSettings } from './traces/settings.ts';

/** Has the metrics, the log, and the traces if there is a collector, read the journal. `resources` takes the traces' last sending. */
export async function startMonitoring(
  resources: AsyncDisposableStack,
  services: Services,
  variables: NodeJS.ProcessEnv,
  log: Log | undefined,
): Promise<void> {
  const { monitor, cluster, egress, onError } = services;
  journalMetricsOf(services);
  if (log) {
    monitor.addReader(runLines(log.logger));
    cluster.onLapse(() => log.logger.warn('lease lapsed'));
  }
  const settings = readTraceSettings(variables);
  if (!settings) return;
  const { Tracer } = await import('./traces/tracer.ts');
  monitor.addReader(resources.adopt(new Tracer(settings, egress, onError), (tracer) => tracer.close()).read);
}
