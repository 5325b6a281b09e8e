import PQueue from 'p-queue';
import type { Clock } from '../platform/clock.ts';
import type { Http } from '../platform/http/http.ts';
import type { Log } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { getJson } from '../platform/store/store.ts';
import type { Contract } from '../schemas/contract.ts';
import { messageOf, UsageError } from '../schemas/errors.ts';
import { Archive, type Round } from '../snapshots/archive.ts';
import type { Data } from '../snapshots/data.ts';
import { type DatasetDiff, diffDatasets } from '../snapshots/diff.ts';
import type { SourceEntry } from '../snapshots/release.ts';
import { Transaction } from '../snapshots/transaction.ts';
import type { Warehouse } from '../snapshots/warehouse.ts';
import { fetchRound, type KnownBodies, knownBodiesOf } from './fetch-round.ts';
import { type LoadContext, loadRound, runDerivation } from './load-round.ts';
import { type RunRecord, recordOf, saveRuns } from './run-log.ts';
import { isFrequent } from './schedule.ts';
import type { Pipelines, Source } from './source.ts';
import {
  blockerOf,
  isSource,
  type Job,
  missingInputOf,
  switchedOffEntry,
  updateEntry,
  WAITING_FOR_NETWORK,
} from './source-entry.ts';

export const ETAG_PREFIX = 'etags/';

/** Jobs start this many at a time, and give up their place after a moment, so a slow host delays only itself. */
const STARTS = { atOnce: 4, heldMs: 1000 };
/** Bounds memory. */
const LOADS_AT_ONCE = 3;

export interface DryRun extends RunRecord {
  changes: DatasetDiff[];
}

export interface RunnerOptions {
  warehouse: Warehouse;
  pipelines: Pipelines;
  contracts: readonly Contract[];
  http: Http;
  settings: Settings;
  clock: Clock;
  log: Log;
}

export async function disposeRound(round: Round | undefined): Promise<void> {
  for (const capture of round?.captures ?? []) await capture.dispose();
}

/** Runs one job at a time or several at once; each ends in a release of its own. */
export class Runner {
  readonly options: RunnerOptions;
  readonly archive: Archive;
  /** Every source, and the derivations that have a schedule. */
  readonly jobs: Job[];
  /** By id: the running sources whose first request has had no reply. */
  readonly unanswered = new Map<string, { host: string; sinceMs: number }>();
  /** By id: what each job did when this runner last ran it. */
  readonly lastRuns = new Map<string, RunRecord>();
  readonly #starts = new PQueue({ concurrency: STARTS.atOnce });
  readonly #loads = new PQueue({ concurrency: LOADS_AT_ONCE });

  constructor(options: RunnerOptions) {
    this.options = options;
    this.archive = new Archive(options.warehouse.store, options.warehouse.engine.directory);
    this.jobs = [...options.pipelines.sources, ...options.pipelines.derivations.filter(({ schedule }) => schedule)];
  }

  contextOf(tx: Transaction): LoadContext {
    return { tx, settings: this.options.settings, derivations: this.options.pipelines.derivations };
  }

  /** The jobs with these ids or domains; all of them for an empty list. */
  select(names: readonly string[], givenBy?: string): Job[] {
    const wanted = names.map((name) => name.trim().toLowerCase());
    const unknown = wanted.find((name) => !this.jobs.some(({ id, domain }) => id === name || domain === name));
    if (unknown !== undefined) {
      const known = new Set([...this.jobs.map(({ domain }) => domain), ...this.jobs.map(({ id }) => id)]);
      throw new UsageError(
        `There is no source or domain "${unknown}"${givenBy ? ` (${givenBy})` : ''}. Choose from: ${[...known].join(', ')}`,
      );
    }
    return this.jobs.filter(
      ({ id, domain }) => wanted.length === 0 || wanted.includes(id) || wanted.includes(domain as string),
    );
  }

  /** Polls, local sources and derivations never wait for another source's download or load. */
  #queues(job: Job): boolean {
    return isSource(job) && !job.isLocal && !isFrequent(job, this.options.clock.now());
  }

  /** Calls `run`, which runs the job, when its turn comes. */
  inTurn<Result>(job: Job, run: () => Promise<Result>): Promise<Result> {
    if (!this.#queues(job)) return run();
    return new Promise((resolve, reject) => {
      const hold = (free: (value?: unknown) => void): void => {
        const timer = setTimeout(free, STARTS.heldMs);
        run()
          .then(resolve, reject)
          .finally(() => free(clearTimeout(timer)));
      };
      void this.#starts.add(() => new Promise(hold));
    });
  }

  /** The data stands without the log of runs, so a failure to write it is only reported. */
  async record(runs: readonly RunRecord[]): Promise<void> {
    const { warehouse, log } = this.options;
    for (const run of runs) this.lastRuns.set(run.source, run);
    await saveRuns(warehouse.store, runs).catch((error) =>
      log.error(`A run could not be recorded: ${messageOf(error)}`),
    );
  }

  #update(job: Job, update: Partial<SourceEntry>): Promise<SourceEntry> {
    const { warehouse, pipelines } = this.options;
    return warehouse.transact(async (tx) => updateEntry(tx, job, pipelines.derivations, update));
  }

  /** Lists every job in the release, with what it waits for, so that an empty answer can name its cause. */
  async register(waitsFor: (job: Job) => string | undefined = () => undefined): Promise<void> {
    const { warehouse, pipelines, settings } = this.options;
    await warehouse.transact(async (tx) => {
      for (const job of this.jobs) {
        const message = waitsFor(job) ?? blockerOf(job, settings);
        const hasRun = Boolean(tx.sourceEntry(job.id)?.attempted_at);
        const update = hasRun ? {} : { message: message ?? 'has not run yet' };
        updateEntry(tx, job, pipelines.derivations, switchedOffEntry(job, settings) ?? update);
      }
    });
  }

  async #fetch(source: Source, data: Data, now: Date, known?: KnownBodies): Promise<Round | undefined> {
    const { settings, clock, contracts } = this.options;
    let isFirst = true;
    const http: Http = {
      request: (request) => {
        // A large file is silent until it is whole.
        if (isFirst && !request.saveTo && URL.canParse(request.url)) {
          this.unanswered.set(source.id, { host: new URL(request.url).host, sinceMs: clock.elapsedMs() });
        }
        isFirst = false;
        return this.options.http.request(request).finally(() => this.unanswered.delete(source.id));
      },
    };
    const cursor = data.release.sources[source.id]?.cursor ?? null;
    return fetchRound(source, { http, archive: this.archive, settings, data, cursor, now, contracts, known });
  }

  async #runSource(source: Source, onRun: LoadContext['onRun']): Promise<SourceEntry> {
    const { warehouse, clock } = this.options;
    const data = await warehouse.refresh();
    warehouse.assertOrigin();
    const etagKey = `${ETAG_PREFIX}${source.id}.json`;
    const { succeeded_at } = data.release.sources[source.id] ?? {};
    const known = succeeded_at ? ((await getJson(warehouse.store, etagKey)) as KnownBodies | undefined) : undefined;
    const now = clock.now();
    const missing = missingInputOf(source, data);
    const round = missing ? undefined : await this.#fetch(source, data, now, known);
    if (!round) {
      return this.#update(source, {
        status: 'waiting',
        message: missing ?? WAITING_FOR_NETWORK,
        attempted_at: now.toISOString(),
      });
    }
    if (round.captures.length > 0) round.saving = this.archive.save(round);
    const saveEnded = Promise.allSettled([round.saving]);
    try {
      // A reply that is history must outlast a load that ends the process. Any other can be fetched again.
      if (!source.keepsNoHistory) await round.saving;
      const load = () =>
        warehouse.transact(async (tx) => {
          const loadedAt = tx.sourceEntry(source.id)?.succeeded_at;
          // Another runner has loaded a later round meanwhile, which this one would undo.
          const isOvertaken = loadedAt && loadedAt !== succeeded_at && loadedAt >= round.at;
          return isOvertaken ? undefined : loadRound(source, round, { ...this.contextOf(tx), onRun });
        });
      const entry = await (this.#queues(source) ? this.#loads.add(load) : load());
      if (!entry) return warehouse.data.release.sources[source.id] as SourceEntry;
      // A 304 must never vouch for a body that was not loaded.
      const bodies = JSON.stringify(entry.status === 'ok' || !source.skipsUnchanged ? knownBodiesOf(round) : {});
      if (bodies !== JSON.stringify(known ?? {})) await warehouse.store.put(etagKey, bodies);
      return entry;
    } finally {
      await saveEnded;
      await disposeRound(round);
    }
  }

  /** A job's own failure is recorded and returned, so it never stops another. */
  async run(job: Job): Promise<SourceEntry> {
    const { warehouse, settings, clock, log } = this.options;
    const blocker = blockerOf(job, settings);
    if (blocker) return this.#update(job, switchedOffEntry(job, settings) ?? { status: 'waiting', message: blocker });
    if (warehouse.data.release.sources[job.id]?.switched_off) await this.#update(job, { switched_off: undefined });

    const at = clock.now().toISOString();
    const before = warehouse.data.release.sources[job.id];
    const runs: RunRecord[] = [];
    const running = isSource(job)
      ? this.#runSource(job, (run) => runs.push(run))
      : warehouse.transact((tx) => runDerivation(job, at, this.contextOf(tx)));
    const entry = await running.catch((error) => {
      runs.length = 0;
      const failures = (warehouse.data.release.sources[job.id]?.failures ?? 0) + 1;
      return this.#update(job, { status: 'failed', message: messageOf(error), attempted_at: at, failures });
    });
    if (entry.status !== 'waiting') await this.record([runs.at(-1) ?? recordOf(job.id, entry)]);
    // This one waits for the operator's word. Other failures come many at once, so whoever runs the jobs sums them up.
    if (entry.status === 'quarantined' && entry.held_round && entry.message !== before?.message) {
      log.warn(`${job.id} quarantined: ${entry.message}`);
    }
    return entry;
  }

  /** Fetches, checks and loads as `run` does, and says what would change. No capture, ETag or release is stored. */
  async dryRun(job: Job): Promise<DryRun> {
    const { warehouse, settings, clock } = this.options;
    const data = await warehouse.refresh();
    const now = clock.now();
    const tx = new Transaction(warehouse.engine, data.release);
    const ended = (status: SourceEntry['status'], message: string | null): DryRun => ({
      ...recordOf(job.id, { attempted_at: now.toISOString(), status, message }),
      changes: [],
    });
    const blocker = blockerOf(job, settings) ?? missingInputOf(job, data);
    if (blocker) return ended('waiting', blocker);
    const round = isSource(job) ? await this.#fetch(job, data, now) : undefined;
    if (isSource(job) && !round) return ended('waiting', WAITING_FOR_NETWORK);
    try {
      const runs: RunRecord[] = [];
      const context = { ...this.contextOf(tx), onRun: (run: RunRecord) => void runs.push(run) };
      const entry = await (isSource(job)
        ? loadRound(job, round as Round, context)
        : runDerivation(job, now.toISOString(), context));
      const written = [...tx.stages.values(), ...tx.replacements.values()].map(({ dataset }) => dataset);
      const own = [...new Set(written)].filter(({ name }) => entry.feeds.includes(name));
      const changes = await diffDatasets(data, tx, own, { currentOnly: true });
      return { ...(runs[0] ?? recordOf(job.id, entry)), changes };
    } catch (error) {
      return ended('failed', messageOf(error));
    } finally {
      await tx.discard();
      await disposeRound(round);
    }
  }

  /** Loads a source's held round without its plausibility checks. */
  async accept(name: string): Promise<SourceEntry> {
    const { warehouse } = this.options;
    const id = name.trim().toLowerCase();
    const source = this.select([id]).find((job) => job.id === id);
    const { held_round: key, message } = (await warehouse.refresh()).release.sources[id] ?? {};
    if (!source || !isSource(source) || !key) {
      const problem = message ? `, and accepting would not mend this: ${message}` : '';
      throw new UsageError(`Nothing of ${id} is held back as implausible${problem}`);
    }
    const round = { ...(await this.archive.read(key)), accepted: true };
    try {
      await this.archive.save(round);
      const runs: RunRecord[] = [];
      const onRun = (run: RunRecord): void => void runs.push(run);
      const entry = await warehouse.transact((tx) => loadRound(source, round, { ...this.contextOf(tx), onRun }));
      await this.record(runs.slice(-1));
      return entry;
    } finally {
      await disposeRound(round);
    }
  }
}
