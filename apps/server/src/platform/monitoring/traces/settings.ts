import { validateHeaderName, validateHeaderValue } from 'node:http';
import { BridleError } from '@bridle/flow';

/** OpenTelemetry's standard settings, as far as they bear on traces over HTTP. */
export interface TraceSettings {
  url: URL;
  isJson: boolean;
  isCompressed: boolean;
  headers: Record<string, string>;
  timeoutMilliseconds: number;
  /** The part of the runs that is traced. */
  ratio: number;
  resource: Record<string, string>;
  batches: { scheduledDelayMillis: number; maxQueueSize: number; maxExportBatchSize: number };
}

/** A variable with its name, for a refusal. That never repeats the value, which may hold a credential. */
interface Setting {
  name: string;
  text: string;
}

function invalid({ name }: Setting, expected: string): BridleError {
  return new BridleError('invalid_setting', `${name} must be ${expected}.`);
}

/** The first choice is the default. */
function oneOf(setting: Setting, choices: string[]): string {
  const choice = setting.text.toLowerCase() || (choices[0] as string);
  if (!choices.includes(choice)) throw invalid(setting, `one of ${choices.join(', ')}`);
  return choice;
}

function wholeNumber(setting: Setting, fallback: number): number {
  if (!/^([1-9]\d{0,7})?$/.test(setting.text)) throw invalid(setting, 'a whole number above 0');
  return Number(setting.text || fallback);
}

function pairs(setting: Setting, toEntry = (name: string, value: string) => [name, value]): Record<string, string> {
  try {
    const entries = setting.text.split(',').filter((entry) => entry.trim());
    return Object.fromEntries(
      entries.map((entry) => {
        const [, name, value] = /^([^=]+)=(.*)$/.exec(entry) as unknown as [string, string, string];
        return toEntry(decodeURIComponent(name.trim()), decodeURIComponent(value.trim()));
      }),
    );
  } catch {
    throw invalid(setting, 'NAME=VALUE pairs, percent-encoded and separated by commas');
  }
}

function header(name: string, value: string): string[] {
  validateHeaderName(name);
  validateHeaderValue(name, value);
  return [name.toLowerCase(), value];
}

function urlOf(endpoint: Setting): URL {
  const url = URL.parse(endpoint.text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw invalid(endpoint, 'an http or https URL with no user or password, such as http://collector:4318');
  if (!endpoint.name.includes('TRACES')) url.pathname = `${url.pathname.replace(/\/$/, '')}/v1/traces`;
  return url;
}

/** A run's trace has no parent, so each `parentbased_` sampler is the one that it wraps. */
function ratioOf(sampler: Setting, argument: Setting): number {
  const samplers = ['always_on', 'always_off', 'traceidratio'].flatMap((name) => [name, `parentbased_${name}`]);
  const chosen = oneOf(sampler, samplers);
  if (!chosen.endsWith('traceidratio')) return Number(chosen.endsWith('always_on'));
  const ratio = Number(argument.text || 1);
  if (!(ratio >= 0 && ratio <= 1)) throw invalid(argument, 'a number from 0 to 1');
  return ratio;
}

/** Nothing unless the variables name a collector: there is no default address. */
export function readTraceSettings(variables: NodeJS.ProcessEnv): TraceSettings | undefined {
  const read = (name: string): Setting => ({ name: `OTEL_${name}`, text: variables[`OTEL_${name}`]?.trim() ?? '' });
  const ofExporter = (name: string): Setting => {
    const ofTraces = read(`EXPORTER_OTLP_TRACES_${name}`);
    return ofTraces.text ? ofTraces : read(`EXPORTER_OTLP_${name}`);
  };
  const endpoint = ofExporter('ENDPOINT');
  const isOff = /^true$/i.test(read('SDK_DISABLED').text) || !/^$|\botlp\b/i.test(read('TRACES_EXPORTER').text);
  if (!endpoint.text || isOff) return undefined;
  const serviceName = read('SERVICE_NAME').text;
  return {
    url: urlOf(endpoint),
    isJson: oneOf(ofExporter('PROTOCOL'), ['http/protobuf', 'http/json']) === 'http/json',
    isCompressed: oneOf(ofExporter('COMPRESSION'), ['none', 'gzip']) === 'gzip',
    headers: pairs(ofExporter('HEADERS'), header),
    timeoutMilliseconds: wholeNumber(ofExporter('TIMEOUT'), 10_000),
    ratio: ratioOf(read('TRACES_SAMPLER'), read('TRACES_SAMPLER_ARG')),
    resource: {
      'service.name': 'bridle',
      ...pairs(read('RESOURCE_ATTRIBUTES')),
      ...(serviceName && { 'service.name': serviceName }),
    },
    batches: {
      scheduledDelayMillis: wholeNumber(read('BSP_SCHEDULE_DELAY'), 5000),
      // More than the standard's 2,048, since a loop's spans come at once.
      maxQueueSize: wholeNumber(read('BSP_MAX_QUEUE_SIZE'), 16_384),
      maxExportBatchSize: wholeNumber(read('BSP_MAX_EXPORT_BATCH_SIZE'), 512),
    },
  };
}
