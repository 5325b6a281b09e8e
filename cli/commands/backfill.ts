import { type Backfilled, backfill } from '../../pipelines/past/backfill.ts';
import { lastPublishedAt } from '../../publish/publish.ts';
import { siteOf } from '../../publish/site.ts';
import { day } from '../../schemas/dataset.ts';
import { UsageError } from '../../schemas/errors.ts';
import { bareCopies } from '../../schemas/service/settings.ts';
import type { Warehouse } from '../../snapshots/warehouse.ts';
import type { Run } from '../command.ts';
import type { Context } from '../context.ts';
import { openHeld, publishRelease } from '../open-pipelines.ts';
import { mayPublish } from '../recorded-settings.ts';
import { reportSkipped, summaryOfPast } from '../report-past.ts';
import { table } from '../table.ts';

const PUBLISHED_KEY = 'published/pasts.json';

/** A repository of the wrong kind has commits, and none that can be read. */
const isBad = ({ error, days, skipped }: Backfilled): boolean =>
  error !== undefined || (days === 0 && skipped.length > 0);

/**
 * A service that runs no pipelines, such as a replay, would never publish it. The note of what was published is written last, so
 * the next run finishes for one that was killed. Returns the failures.
 */
async function publishPast(context: Context, warehouse: Warehouse): Promise<string[]> {
  const stores = await context.stores();
  const pasts = Object.values(warehouse.data.release.datasets).flatMap(({ past }) => past?.stamp ?? []);
  const note = JSON.stringify({ format: 1, pasts });
  if (pasts.length === 0 || (await stores.private.get(PUBLISHED_KEY))?.toString() === note) return [];
  if (!(await lastPublishedAt({ stores, bareCopies: context.settings.get(bareCopies) }))) return [];
  if (!mayPublish(context, warehouse)) return [];
  const { failures } = await publishRelease(context, warehouse, siteOf(context.settings));
  if (failures.length === 0) await stores.private.put(PUBLISHED_KEY, note);
  return failures;
}

export const backfillCommand: Run = async ({ words, flags, open }) => {
  const { since, repo } = flags as Record<string, string | undefined>;
  if (since !== undefined && !day.safeParse(since).success)
    throw new UsageError('--since takes a UTC day, like 2026-06-14');
  if (repo === '') throw new UsageError('--repo takes the URL or the path of a git repository or a bundle');
  const context = await open();
  const runner = await openHeld(context, 'loading');
  const { warehouse } = runner.options;
  const results = await backfill(runner, words, { since, repository: repo });
  reportSkipped(context.log, results);
  const lines = table(results.map((result) => [result.source, summaryOfPast(result)]));
  console.log(flags.json ? JSON.stringify({ release: warehouse.data.release.sequence, sources: results }) : lines);
  const failures = await publishPast(context, warehouse);
  for (const failure of failures) context.log.error(failure);
  return results.some(isBad) || failures.length > 0 ? 1 : 0;
};
