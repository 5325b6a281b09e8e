import type { Dataset } from '../schemas/dataset.ts';
import { observedDays, pastChanges } from '../schemas/service/datasets.ts';
import { Data } from '../snapshots/data.ts';
import { keptRelease } from '../snapshots/release.ts';
import { keepRelease } from '../snapshots/retention.ts';
import { sql } from '../snapshots/sql.ts';
import type { Transaction } from '../snapshots/transaction.ts';
import { relatedTo } from './related-jobs.ts';
import { ETAG_PREFIX, type Runner } from './runner.ts';

function taking<Value>(
  current: Record<string, Value>,
  older: Record<string, Value>,
  names: readonly string[],
): Record<string, Value> {
  const own = Object.entries(current).filter(([name]) => !names.includes(name));
  return Object.fromEntries([...own, ...Object.entries(older).filter(([name]) => names.includes(name))]);
}

/**
 * Makes a new release with the named jobs' datasets as release `sequence` had them, and returns those jobs' ids. The
 * change log and the gates' own reports stay, since callers hold cursors and receipts.
 */
export async function rollBack(runner: Runner, sequence: number, names: readonly string[]): Promise<string[]> {
  const { warehouse } = runner.options;
  const target = await keptRelease(warehouse.store, sequence);
  const all = runner.jobs.map(({ id }) => id).filter((id) => !id.startsWith('gate-'));
  const { jobs, datasets } = relatedTo(runner, names.length > 0 ? names : all);
  const ids = jobs.map(({ id }) => id);

  // First, or a 304 would vouch for a body that is no longer loaded.
  await warehouse.store.delete(ids.map((id) => `${ETAG_PREFIX}${id}.json`));
  await keepRelease(warehouse.store, (await warehouse.refresh()).release.sequence);
  const then = new Data(warehouse.engine, target);

  async function takeBackDays(tx: Transaction): Promise<void> {
    for (const dataset of [observedDays, pastChanges] as Dataset[]) {
      await tx.rewrite(dataset, sql`FROM ${dataset} WHERE source NOT IN ${ids}`);
      await tx.put(dataset, await then.rows(dataset, sql`source IN ${ids}`));
    }
  }

  await warehouse.transact(takeBackDays, (base) => {
    const revised = Object.entries(target.datasets).map(([name, entry]) => {
      const { hash, revised_in } = base.datasets[name] ?? {};
      return [name, { ...entry, revised_in: hash === entry.hash ? revised_in : base.sequence + 1 }];
    });
    // Whether a source may be sold is today's decision, not part of its data.
    const states = Object.entries(target.sources).map(([id, entry]) => [
      id,
      { ...entry, switched_off: base.sources[id]?.switched_off },
    ]);
    const own = datasets.map(({ name }) => name);
    return {
      ...base,
      datasets: taking(base.datasets, Object.fromEntries(revised), own),
      sources: taking(base.sources, Object.fromEntries(states), ids),
    };
  });
  return ids;
}
