import { randomUUID } from 'node:crypto';
import PQueue from 'p-queue';
import type { Clock } from '../platform/clock.ts';
import type { Store } from '../platform/store/store.ts';
import type { Dataset } from '../schemas/dataset.ts';
import { UsageError } from '../schemas/errors.ts';
import { canonicalJson } from '../schemas/protocol/canonical-json.ts';
import { changes } from '../schemas/service/datasets.ts';
import { DamagedData, isDamage } from './damage.ts';
import { Data } from './data.ts';
import { Engine, type EngineOptions } from './engine.ts';
import { canRead, rewritten, versionError } from './migrate.ts';
import {
  type DatasetEntry,
  EMPTY_RELEASE,
  latestRelease,
  type Origin,
  partHashesOf,
  type Release,
  writeRelease,
} from './release.ts';
import { Transaction } from './transaction.ts';
import { hashOfParts, partsWith } from './write-part.ts';

/** Each conflict means that another runner made progress, so this is only reached under heavy contention. */
const MAX_CONFLICTS = 20;
const ORIGIN_NAMES: Record<Origin, string> = { live: 'live data', replay: 'replayed data', sample: 'sample data' };

class Conflict extends Error {}

/** The newest sources' entries with those that the transaction changed. It must not undo another runner's change to one. */
function sourcesWith({ sourceEntries, release: started }: Transaction, base: Release): Release['sources'] {
  const sources = { ...base.sources };
  for (const [id, entry] of sourceEntries) {
    const before = canonicalJson(started.sources[id]);
    if (canonicalJson(entry) === before) continue;
    if (canonicalJson(base.sources[id]) !== before) throw new Conflict(`Other runners keep running ${id}`);
    sources[id] = entry;
  }
  return sources;
}

export interface WarehouseOptions extends EngineOptions {
  clock: Clock;
  /** The kind of data that this process writes. Kinds never mix in one store. */
  origin: Origin;
  /** Take up a release only once all its parts are here, and the views in use are built. */
  prefetches?: boolean;
}

/** The datasets in a private store: the newest release to read, and transactions that make the next. */
export class Warehouse {
  readonly engine: Engine;
  readonly store: Store;
  #data: Data;
  readonly #options: WarehouseOptions;
  readonly #commits = new PQueue({ concurrency: 1 });

  private constructor(engine: Engine, release: Release, options: WarehouseOptions) {
    this.engine = engine;
    this.store = options.store;
    this.#data = new Data(engine, release);
    this.#options = options;
  }

  static async open(options: WarehouseOptions): Promise<Warehouse> {
    const release = await latestRelease(options.store);
    const warehouse = new Warehouse(await Engine.open(options), EMPTY_RELEASE, options);
    await warehouse.#adopt(release);
    return warehouse;
  }

  /** The newest release seen. Hold on to the result to keep reading the same one. */
  get data(): Data {
    return this.#data;
  }

  async #adopt(release: Release): Promise<void> {
    if (release.sequence <= this.#data.release.sequence) return;
    const data = new Data(this.engine, release);
    if (this.#options.prefetches) {
      await this.engine.prefetch(partHashesOf(release));
      await data.warmUp();
    }
    if (release.sequence <= this.#data.release.sequence) return;
    this.#data = data;
    await this.engine.keepOnly(partHashesOf(release));
  }

  async refresh(): Promise<Data> {
    // Not at the switch itself: by the next poll, the requests that were on the older release have ended.
    if (this.#options.prefetches) this.#data.dropOlderViews();
    await this.#adopt(await latestRelease(this.store, this.#data.release));
    return this.#data;
  }

  assertOrigin(release: Release = this.#data.release): void {
    const { origin } = this.#options;
    if (release.origin && release.origin !== origin) {
      throw new UsageError(
        `${this.store.location} holds ${ORIGIN_NAMES[release.origin]}, which never mixes with ${ORIGIN_NAMES[origin]}. ` +
          'Choose another directory with --data.',
      );
    }
  }

  /** Makes the next release from the newest. `change` is called again if another runner gets there first. */
  release(change: (base: Release) => Promise<Partial<Release>>): Promise<void> {
    return this.#commits.add(async () => {
      for (;;) {
        const { release: base } = await this.refresh();
        this.assertOrigin(base);
        const next: Release = {
          ...base,
          ...(await change(base)),
          sequence: base.sequence + 1,
          id: randomUUID(),
          created_at: this.#options.clock.now().toISOString(),
          origin: this.#options.origin,
        };
        // After a long stall, such as a machine's sleep, the next number may have been used and freed by retention.
        if ((await this.refresh()).release !== base) continue;
        if (await writeRelease(this.store, next)) return this.#adopt(next);
      }
    });
  }

  /**
   * Runs `work` and releases what it wrote, all or nothing. `work` runs again if what it relied on has changed. `amend` may
   * change the result, which still has the number of the release before it.
   */
  async transact<Result>(
    work: (transaction: Transaction) => Promise<Result>,
    amend = (applied: Release): Release => applied,
  ): Promise<Result> {
    for (let conflicts = 0; ; conflicts++) {
      const transaction = new Transaction(this.engine, (await this.refresh()).release);
      try {
        const result = await work(transaction);
        await this.release(async (base) => amend({ ...base, ...(await this.#apply(transaction, base)) }));
        return result;
      } catch (error) {
        if (!(error instanceof Conflict) || conflicts >= MAX_CONFLICTS) throw error;
      } finally {
        await transaction.discard();
      }
    }
  }

  async #apply(transaction: Transaction, base: Release): Promise<Partial<Release>> {
    for (const name of [...transaction.stages.keys(), ...transaction.replacements.keys()]) {
      const hasMoved = base.datasets[name]?.hash !== transaction.release.datasets[name]?.hash;
      if (hasMoved && transaction.readNames.has(name)) throw new Conflict(`Other runners keep changing ${name}`);
    }
    const sources = sourcesWith(transaction, base);
    const at = this.#options.clock.now().toISOString();
    const datasets = { ...base.datasets };
    const entryOf = async (dataset: Dataset, isReplaced = false): Promise<DatasetEntry> => {
      const { name, version } = dataset;
      const stored = datasets[name];
      if (stored?.version === version) return stored;
      const empty = { version, hash: hashOfParts([]), parts: [], confirmed: {} };
      if (stored && canRead(dataset, stored.version)) {
        return isReplaced ? { ...empty, confirmed: stored.confirmed } : rewritten(this.engine, dataset, stored, at);
      }
      if (stored && !dataset.isReloadable && !(isReplaced && stored.version < version)) {
        throw versionError(dataset, stored.version);
      }
      return empty;
    };
    for (const { dataset, parts } of transaction.replacements.values()) {
      datasets[dataset.name] = { ...(await entryOf(dataset, true)), parts, hash: hashOfParts(parts) };
    }

    const numbered = new Transaction(this.engine, base);
    try {
      const rows = transaction.changes.map((change, index) => ({ ...change, seq: base.last_change + index + 1 }));
      await numbered.put(changes, rows);
      for (const stage of [...transaction.stages.values(), ...numbered.stages.values()]) {
        const entry = await entryOf(stage.dataset, stage.replacesAll);
        const parts = await partsWith(this.engine, stage, entry.parts, at).catch(async (error) => {
          if (!isDamage(error)) throw error;
          if (!stage.replacesAll) throw new DamagedData([stage.dataset.name]);
          // The stored parts were only read to see whether anything had changed.
          await this.engine.forget(entry.parts.map(({ hash }) => hash));
          return partsWith(this.engine, stage, [], at);
        });
        datasets[stage.dataset.name] = { ...entry, parts, hash: hashOfParts(parts) };
      }
    } finally {
      await numbered.discard();
    }
    for (const [dataset, confirmed] of transaction.confirmations) {
      const entry = await entryOf(dataset);
      datasets[dataset.name] = { ...entry, confirmed: { ...entry.confirmed, ...confirmed } };
    }
    for (const [dataset, past] of transaction.revisions) {
      const entry = await entryOf(dataset);
      const isSame = entry.hash === base.datasets[dataset.name]?.hash;
      datasets[dataset.name] = { ...entry, past, revised_in: isSame ? entry.revised_in : base.sequence + 1 };
    }
    return { datasets, sources, last_change: base.last_change + transaction.changes.length };
  }

  async close(): Promise<void> {
    await this.#commits.onIdle();
    await this.engine.close();
  }
}
