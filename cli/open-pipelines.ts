import { trimRuns } from '../pipelines/run-log.ts';
import { Runner } from '../pipelines/runner.ts';
import { isFrequent } from '../pipelines/schedule.ts';
import { startScheduler } from '../pipelines/scheduler.ts';
import { repeat } from '../platform/repeat.ts';
import { type PublishReport, publish } from '../publish/publish.ts';
import type { Rendering } from '../publish/render.ts';
import type { Site } from '../publish/site.ts';
import { UsageError } from '../schemas/errors.ts';
import { captureDays, pollCaptureDays } from '../schemas/service/operating-settings.ts';
import { bareCopies, disabledSources, now as startTime } from '../schemas/service/settings.ts';
import { DAY_MS, dayOf, HOUR_MS, MINUTE_MS } from '../schemas/values/dates.ts';
import { compact } from '../snapshots/compact.ts';
import { latestRelease } from '../snapshots/release.ts';
import { trimCaptures, trimReleases } from '../snapshots/retention.ts';
import type { Warehouse } from '../snapshots/warehouse.ts';
import type { Context } from './context.ts';
import { NAMES as PACK_NAMES } from './load-catalog.ts';
import { recordSettings } from './recorded-settings.ts';

/** Runs that end close together share one publication. */
const PUBLISH_PAUSE_MS = 2000;
/** Soon, or a service that is often restarted would never be tidied. */
const FIRST_TIDYING_MS = 5 * MINUTE_MS;
const A_CENTURY_DAYS = 36_500;

/** A run in the future would date history and cursors wrongly, and its tidying would delete captures too soon. */
function refuseFutureOnLiveData({ catalog, settings, origin }: Context, { data, store }: Warehouse): void {
  const realNow = new Date().toISOString();
  const hasFetched = catalog.pipelines.sources.some(({ id, isLocal }) => {
    const fetchedAt = data.release.sources[id]?.succeeded_at;
    return !isLocal && fetchedAt && fetchedAt <= realNow;
  });
  if (origin === 'live' && hasFetched && Date.parse(settings.get(startTime) ?? realNow) > Date.parse(realNow)) {
    throw new UsageError(
      `--now is in the future, and would misdate the live data in ${store.location}. Leave it out, or choose another directory with --data.`,
    );
  }
}

/** What a command does with the store decides which of its settings are recorded. */
type Use = 'reading' | 'loading' | 'publishing';

export async function openRunner(context: Context, use: Use = 'publishing'): Promise<Runner> {
  const { catalog, http, settings, clock, log } = context;
  const warehouse = await context.openWarehouse('pipelines');
  warehouse.assertOrigin();
  refuseFutureOnLiveData(context, warehouse);
  const { pipelines, listing } = catalog;
  const runner = new Runner({ warehouse, pipelines, contracts: listing.contracts, http, settings, clock, log });
  // A misspelt name would leave the source on. Those of a pack that is off stay on the list.
  const known = [...PACK_NAMES, ...Object.keys(warehouse.data.release.sources)];
  const others = settings.get(disabledSources).filter((name) => !known.includes(name.toLowerCase()));
  runner.select(others, disabledSources.name);
  if (use !== 'reading') await recordSettings(context, warehouse, use === 'publishing');
  return runner;
}

/** A misspelt `--data` must not pass for a store that is in order. */
export async function assertHasRelease(context: Context): Promise<void> {
  const { private: store } = await context.stores();
  if ((await latestRelease(store)).sequence === 0)
    throw new UsageError(`${store.location} holds no release. Check --data, or run almanac ingest first.`);
}

/** For commands that fetch nothing, and so work on whatever kind of data the store holds. */
export async function openHeld(context: Context, use?: Use): Promise<Runner> {
  context.origin = (await latestRelease((await context.stores()).private)).origin ?? context.origin;
  return openRunner(context, use);
}

export async function publishRelease(
  context: Context,
  warehouse: Warehouse,
  site: Site,
  force = false,
): Promise<PublishReport> {
  const { documents, listing } = context.catalog;
  const newest = async (): Promise<Rendering> => ({
    data: await warehouse.refresh(),
    now: context.clock.now(),
    site,
    listing,
  });
  const stores = await context.stores();
  return publish(newest, { documents, stores, bareCopies: context.settings.get(bareCopies), force });
}

export async function tidyReleases(
  { catalog, clock }: Context,
  warehouse: Warehouse,
): Promise<{ merged: number; deleted: number }> {
  // Deleting comes first: compaction needs room, and may fail without it.
  const deleted = await trimReleases(warehouse.store, Date.now());
  return { deleted, merged: await compact(warehouse, catalog.datasets, dayOf(clock.now())) };
}

export async function tidyCaptures({ catalog, clock, settings }: Context, { store }: Warehouse): Promise<number> {
  const now = clock.now();
  const brief = catalog.pipelines.sources
    .filter((source) => source.keepsNoHistory || (source.schedule !== 'start' && isFrequent(source, now)))
    .map(({ id }) => id);
  const keptDaysOf = (id: string): number => settings.get(brief.includes(id) ? pollCaptureDays : captureDays);
  await trimRuns(store, dayOf(now), keptDaysOf);
  // Bundled data is read only at a start and is the same each time. Without its rounds, a rebuild could not reach before the last.
  const bundled = catalog.pipelines.sources.filter(({ isFallback }) => isFallback).map(({ id }) => id);
  return trimCaptures(store, dayOf(now), (id) => (bundled.includes(id) ? A_CENTURY_DAYS : keptDaysOf(id)));
}

/** Runs each job when it is due, publishes what changed and tidies the store, until the context closes. */
export function keepRunning(context: Context, runner: Runner, site: Site): void {
  const { warehouse, log, clock } = runner.options;
  let last = { state: '', failures: [] as string[], atMs: 0 };

  async function publishIfNew(): Promise<void> {
    const state = `${warehouse.data.release.id} ${dayOf(clock.now())}`;
    const isRetryDue = last.failures.length > 0 && performance.now() - last.atMs > MINUTE_MS;
    if (state !== last.state || isRetryDue) {
      const { failures } = await publishRelease(context, warehouse, site);
      last = { state, failures, atMs: performance.now() };
    }
    if (last.failures.length > 0) throw new Error(last.failures.join('; '));
  }

  const parts = [
    repeat('Publishing', PUBLISH_PAUSE_MS, log, publishIfNew),
    repeat('Tidying releases', HOUR_MS, log, () => tidyReleases(context, warehouse), FIRST_TIDYING_MS),
    repeat('Tidying captures', DAY_MS, log, () => tidyCaptures(context, warehouse), FIRST_TIDYING_MS),
    startScheduler(runner),
  ];
  context.onClose(() => Promise.all(parts.map((part) => part.stop())));
}
