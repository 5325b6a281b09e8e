import type { Run, Transaction } from '../../../frame.ts';
import { DAY_MS, groupBy, sanitize } from '../../../frame.ts';
import { type Incident, type ServiceRow, serviceStatus, statusDays } from '../datasets.ts';
import { hourOf, serviceRows } from '../queries/current-status.ts';
import { recentIncidents } from '../queries/incidents.ts';
import { judge, markApi, totalPolls } from '../rules/service-state.ts';
import { statusPageOf } from '../rules/status-pages.ts';
import type { Reading } from './reading.ts';
import { recordIncidents } from './record-incidents.ts';

const MAX_NAME_LENGTH = 200;

interface PageId {
  provider: string;
  url: string;
}

interface Held {
  services: Map<string, ServiceRow>;
  incidents: Map<string, Map<string, Incident>>;
}

/** A replay loads many rounds in one transaction, and reads what is held only once. */
const heldByTransaction = new WeakMap<Transaction, Held>();

async function heldIn(tx: Transaction): Promise<Held> {
  const known = heldByTransaction.get(tx);
  if (known) return known;
  const byProvider = [...groupBy(await tx.load(recentIncidents), ({ provider }) => provider)];
  const held = {
    services: new Map(await tx.load(serviceRows)),
    incidents: new Map(byProvider.map(([provider, own]) => [provider, new Map(own.map((one) => [one.id, one]))])),
  };
  heldByTransaction.set(tx, held);
  return held;
}

type Poll = Pick<ServiceRow, 'provider' | 'url' | 'status' | 'api_status' | 'problem' | 'components' | 'maintenance'>;

async function count({ tx, at, date }: Run, poll: Poll): Promise<void> {
  const { services } = await heldIn(tx);
  const { provider, status, api_status } = poll;
  const before = services.get(provider);
  if (before && before.checked_at > at) return;
  if (before && before.date < date) await tx.put(statusDays, [before]);

  const today = before?.date === date ? before : undefined;
  const dayAgo = hourOf(Date.parse(at) - DAY_MS);
  const hours = Object.fromEntries(Object.entries(before?.api_hours ?? {}).filter(([hour]) => hour > dayAgo));
  const hour = hourOf(at);
  const readAt = status === 'unknown' ? null : at;
  const row: ServiceRow = {
    ...poll,
    checked_at: at,
    last_known: status === 'unknown' ? (before?.last_known ?? null) : { status, api_status, at },
    date,
    polls: totalPolls([today?.polls ?? {}, { [status]: 1 }]),
    api_polls: totalPolls([today?.api_polls ?? {}, { [api_status]: 1 }]),
    read_from: today?.read_from ?? readAt,
    read_until: readAt ?? today?.read_until ?? null,
    api_hours: { ...hours, [hour]: totalPolls([hours[hour] ?? {}, { [api_status]: 1 }]) },
  };
  services.set(provider, row);
  await tx.put(serviceStatus, [row]);

  // Losing sight of a page is no transition: a change is measured from the last state that was read.
  const from = before?.last_known?.status;
  if (from && status !== 'unknown' && status !== from) {
    tx.logChange({ at, type: 'status.changed', subject: provider, provider, detail: { from, to: status, api_status } });
  }
}

export function recordFailure(run: Run, page: PageId, reason: string): Promise<void> {
  const problem = sanitize(reason, MAX_NAME_LENGTH);
  return count(run, { ...page, status: 'unknown', api_status: 'unknown', problem, components: [], maintenance: [] });
}

/** Loads all that one page said in a round. */
export async function recordReadings(run: Run, page: PageId, readings: readonly Reading[]): Promise<void> {
  const { provider } = page;
  const held = await heldIn(run.tx);
  const before = held.services.get(provider);
  const whole = readings.filter(({ components, isCut }) => components?.length && !isCut);
  const shown = (whole.length > 0 ? whole : readings).flatMap((reading) => reading.components ?? []);
  const named = shown.map(({ name, status }) => ({ name: sanitize(name, MAX_NAME_LENGTH), status }));
  const components = markApi(named, statusPageOf(provider) ?? {});
  const own = held.incidents.get(provider) ?? new Map<string, Incident>();
  held.incidents.set(provider, own);
  const endings = new Map(readings.flatMap((reading) => Object.entries(reading.endings ?? {})));
  await recordIncidents(run, own, {
    provider,
    listed: readings
      .flatMap((reading) => reading.incidents ?? [])
      .map((one) => ({ ...one, resolved_at: one.resolved_at && (endings.get(one.id) ?? one.resolved_at) })),
    listsAllOpen: readings.some((reading) => reading.listsAllOpen),
    components: components.length > 0 ? components : (before?.components ?? []),
    lastReadAt: before?.last_known?.at,
  });

  const headline = readings.find((reading) => reading.headline)?.headline;
  if (!headline) return;
  const open = [...own.values()].filter(({ resolved_at }) => resolved_at === null);
  const clean = (text: string): string => sanitize(text, MAX_NAME_LENGTH);
  const maintenance = readings
    .flatMap((reading) => reading.maintenance ?? [])
    .map((work) => ({ ...work, title: clean(work.title), components: work.components.map(clean) }));
  const states = judge(headline, components, open, whole.length === 0);
  await count(run, { ...page, ...states, problem: null, components, maintenance });
}
