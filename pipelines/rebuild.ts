import { UsageError } from '../schemas/errors.ts';
import { changes, observedDays, pastChanges } from '../schemas/service/datasets.ts';
import { groupBy } from '../schemas/values/collections.ts';
import { type ListedRound, listRounds } from '../snapshots/archive.ts';
import { standingChanges } from '../snapshots/change-log.ts';
import { findDamage } from '../snapshots/damage.ts';
import { type DatasetDiff, diffDatasets } from '../snapshots/diff.ts';
import { outdated } from '../snapshots/migrate.ts';
import type { Release } from '../snapshots/release.ts';
import { keepRelease, trimmedSources } from '../snapshots/retention.ts';
import { sql } from '../snapshots/sql.ts';
import { type Change, Transaction } from '../snapshots/transaction.ts';
import { hashOfParts } from '../snapshots/write-part.ts';
import { type Corrections, correctionsOf } from './correct-log.ts';
import { loadInto, type PastRound } from './load-rounds.ts';
import { replayPast } from './past/replay-past.ts';
import { cutoverOf, loadedPastOf, planPast, splicePast } from './past/splice-past.ts';
import { groupsOf, type Related } from './related-jobs.ts';
import { canRewind, empty, rewind } from './rewind.ts';
import type { RunRecord } from './run-log.ts';
import type { Runner } from './runner.ts';
import type { Derivation, Source } from './source.ts';
import { feedsOf, isSource } from './source-entry.ts';

export interface RebuildOptions {
  isDryRun?: boolean;
  /** Leave the change log as it is. */
  isQuiet?: boolean;
}

export interface Rebuilt extends Corrections {
  ids: string[];
  rounds: number;
  /** What was kept or left out, and why. */
  notes: string[];
  /** Only in a dry run. */
  changes?: DatasetDiff[];
}

interface Plan extends Related {
  rounds: ListedRound[];
  /** The archive is whole only from this time, so what was loaded before it stays. */
  from?: string;
}

/** No load can go on while one of these is damaged. Returns whether entries of the change log were lost. */
async function dropDamagedRecords({ options: { warehouse, log } }: Runner): Promise<boolean> {
  let hasLostChanges = false;
  for (const { name } of [observedDays, changes, pastChanges]) {
    const entry = warehouse.data.release.datasets[name];
    const damaged = entry ? await findDamage(warehouse.store, { [name]: entry }, warehouse.engine.directory) : [];
    if (damaged.length === 0) continue;
    await warehouse.release(async ({ datasets }) => {
      const newest = datasets[name] as NonNullable<typeof entry>;
      const parts = newest.parts.filter((part) => !damaged.some(({ hash }) => hash === part.hash));
      return { datasets: { ...datasets, [name]: { ...newest, parts, hash: hashOfParts(parts) } } };
    });
    log.warn(`${damaged.length} damaged parts of ${name} were left out`);
    hasLostChanges ||= name === changes.name;
  }
  return hasLostChanges;
}

/** A pack may add rows to the service's own datasets, and while it is off they cannot be loaded again. */
function absentSourcesOf({ jobs, datasets }: Related, { datasets: stored }: Release): string[] {
  if (!jobs.some(({ domain }) => domain === 'service')) return [];
  const writers = new Set(datasets.flatMap(({ name }) => Object.keys(stored[name]?.confirmed ?? {})));
  return [...writers].filter((id) => !jobs.some((job) => job.id === id));
}

async function plansFor(runner: Runner, names: readonly string[], notes: string[]): Promise<Plan[]> {
  const { store, data } = runner.options.warehouse;
  const [archived, trimmed] = [await listRounds(store), await trimmedSources(store)];
  return groupsOf(runner, runner.select(names)).flatMap((group): Plan[] => {
    function passBy(cause: string): Plan[] {
      if (names.length > 0) throw new UsageError(`${cause}, so a rebuild would lose history. Name other sources.`);
      notes.push(`${cause}, so their datasets were left as they are.`);
      return [];
    }

    const absent = absentSourcesOf(group, data.release);
    if (absent.length > 0) return passBy(`The packs of ${absent.join(', ')} are not loaded`);
    const sources = group.jobs.filter(isSource);
    const rounds = archived.filter(({ source }) => sources.some(({ id }) => id === source));
    const cut = sources.filter(({ id, keepsNoHistory }) => !keepsNoHistory && trimmed.includes(id)).map(({ id }) => id);
    if (cut.length === 0) return [{ ...group, rounds }];
    const gone = `The early captures of ${cut.join(', ')} are gone`;
    const [old] = outdated(data.release, group.datasets);
    if (old) throw new UsageError(`${gone}, so a rebuild of ${old.name} would lose history. Declare a migration.`);
    if (!group.datasets.every(canRewind)) return passBy(gone);
    const firsts = cut.map((id) => rounds.find(({ source }) => source === id)?.at ?? '');
    const from = firsts.sort().at(-1) as string;
    notes.push(`${gone}, so what was loaded live before ${from} was kept.`);
    return [{ ...group, from, rounds: rounds.filter(({ at }) => at >= from) }];
  });
}

/** The types of change that a round of the source may log, its derivations' included. */
function typesOf(source: Source, derivations: readonly Derivation[]): string[] {
  const fed = feedsOf(source, derivations);
  const derived = derivations.filter(({ writes }) => writes.some(({ name }) => fed.includes(name)));
  return [source, ...derived].flatMap(({ logs = [] }) => logs);
}

/** Compares only the types that these jobs declare, at the times of their own rounds. */
async function correctLog(
  runner: Runner,
  tx: Transaction,
  plans: Plan[],
  found: Transaction['changes'],
): Promise<Corrections> {
  const { pipelines, warehouse, clock } = runner.options;
  const types = new Map(pipelines.sources.map((source) => [source.id, typesOf(source, pipelines.derivations)]));
  const timeless = pipelines.sources.filter(({ keepsNoHistory }) => keepsNoHistory).map(({ id }) => id);
  const redone = new Set(
    plans.flatMap(({ rounds }) => rounds.filter(({ source }) => !timeless.includes(source)).map(({ key }) => key)),
  );
  const compared = [...new Set(plans.flatMap(({ jobs }) => jobs.flatMap(({ id }) => types.get(id) ?? [])))];
  if (compared.length === 0) return { retracted: [], logged: [] };
  const roundsAt = groupBy(await listRounds(warehouse.store), ({ at }) => at);
  // A source that is not loaded may have logged any type.
  const authorsOf = ({ type, at }: Change): ListedRound[] =>
    roundsAt.get(at)?.filter(({ source }) => types.get(source)?.includes(type) ?? true) ?? [];
  const isRedone = ({ key }: ListedRound): boolean => redone.has(key);
  const isOwn = (change: Change): boolean => authorsOf(change).some(isRedone);
  const standing = await standingChanges(tx.released, sql`type IN ${compared}`);
  const { retracted, logged } = correctionsOf(standing.filter(isOwn), found.filter(isOwn));
  // An entry does not name its source, so it stays if a round of the same moment that was not redone could have made it.
  const all = { retracted: retracted.filter((entry) => authorsOf(entry).every(isRedone)), logged };
  const now = clock.now().toISOString();
  for (const entry of all.retracted) tx.retract(entry, now);
  for (const change of all.logged) tx.logChange(change);
  return all;
}

/** Returns how many days it loaded. */
async function reloadPast(runner: Runner, tx: Transaction, group: Related): Promise<number> {
  const loaded = loadedPastOf(tx.released, group);
  if (!loaded) return 0;
  const plan = await planPast(runner, group, await cutoverOf(tx, group, loaded.cutover));
  const replayed = await replayPast(runner, plan.rounds, plan.cutover);
  await splicePast(runner, tx, group, plan, replayed).finally(() => replayed.scratch.discard());
  return plan.rounds.length;
}

/** Loads the archive again with today's parsers, as one release, and corrects the change log to match. */
export async function rebuild(
  runner: Runner,
  names: readonly string[],
  options: RebuildOptions = {},
): Promise<Rebuilt> {
  const { warehouse, pipelines } = runner.options;
  const { derivations } = pipelines;
  const before = await warehouse.refresh();
  const listedAt = before.release.sources;
  const notes: string[] = [];
  const plans = await plansFor(runner, names, notes);
  const ids = plans.flatMap(({ jobs }) => jobs.map(({ id }) => id));
  const rounds = plans.flatMap(({ jobs, rounds }) =>
    jobs
      .filter(isSource)
      .flatMap((source) =>
        rounds
          .filter((round) => round.source === source.id)
          .map(({ at, key }): PastRound => ({ source, at, open: () => runner.archive.read(key) })),
      ),
  );
  if (rounds.length === 0 && !plans.some((plan) => loadedPastOf(before, plan))) {
    throw new UsageError(['The archive holds no capture of these sources.', ...notes].join(' '));
  }
  const hasLostChanges = names.length === 0 && !options.isDryRun && (await dropDamagedRecords(runner));
  let runs: RunRecord[] = [];

  async function work(tx: Transaction): Promise<Rebuilt> {
    // A round that was loaded after the archive was listed would be lost.
    const ran = ids.find((id) => tx.sourceEntry(id)?.attempted_at !== listedAt[id]?.attempted_at);
    if (ran) throw new UsageError(`Nothing was changed: ${ran} ran meanwhile. Stop the scheduler for a rebuild.`);
    for (const plan of plans) {
      const { from, rounds } = plan;
      if (from === undefined) await empty(tx, plan, derivations);
      else await rewind(tx, plan, { from, ids: [...new Set(rounds.map(({ source }) => source))], derivations });
    }
    const knownGoodAt = Object.fromEntries(ids.map((id) => [id, listedAt[id]?.succeeded_at]));
    runs = await loadInto(runner, tx, rounds, knownGoodAt);
    const found = tx.changes.splice(0);
    const corrections = await correctLog(runner, tx, options.isQuiet || hasLostChanges ? [] : plans, found);
    let pastDays = 0;
    for (const plan of plans) pastDays += await reloadPast(runner, tx, plan);
    return { ids, rounds: rounds.length + pastDays, notes, ...corrections };
  }

  if (options.isDryRun) {
    const tx = new Transaction(warehouse.engine, before.release);
    try {
      const rebuilt = await work(tx);
      const datasets = [...plans.flatMap((plan) => plan.datasets), pastChanges];
      return { ...rebuilt, changes: await diffDatasets(before.withoutOutdated(datasets), tx, datasets) };
    } finally {
      await tx.discard();
    }
  }
  await keepRelease(warehouse.store, before.release.sequence);
  const rebuilt = await warehouse.transact(work);
  await runner.record(runs);
  return rebuilt;
}
