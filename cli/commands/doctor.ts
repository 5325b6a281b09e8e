import { randomUUID } from 'node:crypto';
import PQueue from 'p-queue';
import { checkSelling } from '../../gate/payments/check-selling.ts';
import type { Runner } from '../../pipelines/runner.ts';
import { dueAt } from '../../pipelines/schedule.ts';
import { blockerOf, isSource, type Job, WAITING_FOR_NETWORK } from '../../pipelines/source-entry.ts';
import { tryUpstream } from '../../pipelines/try-upstream.ts';
import { isLoopbackUrl } from '../../platform/http/addresses.ts';
import { DirectoryStore } from '../../platform/store/directory-store.ts';
import { isOffline } from '../../platform/store/open-stores.ts';
import type { Store } from '../../platform/store/store.ts';
import { failedEndpoints, lastPublishedAt } from '../../publish/publish.ts';
import { siteOf } from '../../publish/site.ts';
import { messageOf } from '../../schemas/errors.ts';
import { bareCopies, baseUrl } from '../../schemas/service/settings.ts';
import { HOUR_MS } from '../../schemas/values/dates.ts';
import { findDamage } from '../../snapshots/damage.ts';
import { latestRelease, MANIFEST_PREFIX, partKey } from '../../snapshots/release.ts';
import { checkPublicUrl } from '../check-public-url.ts';
import type { Run } from '../command.ts';
import type { Context } from '../context.ts';
import { checkLedger } from '../open-ledger.ts';
import { assertHasRelease, openHeld } from '../open-pipelines.ts';
import { table } from '../table.ts';

const UPSTREAMS_AT_ONCE = 4;

type Row = [name: string, status: string, note: string];

const isBad = ([, status]: Row): boolean => ['failed', 'quarantined', 'overdue'].includes(status);

function check(name: string, work: () => Promise<string>): Promise<Row> {
  return work().then(
    (note): Row => [name, 'ok', note],
    (error): Row => [name, 'failed', messageOf(error.cause ?? error)],
  );
}

/** The scheduler's role need not be able to read the public store. */
async function checkPublicStore(store: Store): Promise<string> {
  const key = `doctor-${randomUUID()}`;
  await store.put(key, 'written');
  await store.delete([key]);
  return store.location;
}

/** Releases rest on the store refusing a second writer, and some S3 look-alikes do not. */
async function checkPrivateStore(store: Store): Promise<string> {
  const key = `doctor-${randomUUID()}`;
  const writes = [await store.create(key, 'first'), await store.create(key, 'second')];
  await store.delete([key]);
  if (!writes[0] || writes[1]) throw new Error(`${store.location} does not honour conditional writes`);
  return store.location;
}

/** The upstreams may be tried before the first start. */
async function checkRelease(context: Context, isLive: boolean): Promise<string> {
  if (!isLive) await assertHasRelease(context);
  const release = await latestRelease((await context.stores()).private);
  return release.sequence === 0 ? 'none yet' : `number ${release.sequence}, made ${release.created_at}`;
}

/** Hashing every part of a bucket would download them all, so that waits for --live. */
async function damagedRows({ options: { warehouse }, jobs }: Runner, isLive: boolean): Promise<Row[]> {
  const { store, engine, data } = warehouse;
  const isRead = isLive || store instanceof DirectoryStore;
  const found = await findDamage(store, data.release.datasets, isRead ? engine.directory : undefined);
  return found.map(({ dataset, hash, state }) => {
    const feeder = jobs.find(({ id }) => data.release.sources[id]?.feeds.includes(dataset));
    const command = `almanac rebuild${feeder ? ` ${feeder.id}` : ''}`;
    return [`dataset ${dataset}`, 'failed', `${partKey(hash)} is ${state}. Restore it, or run "${command}"`];
  });
}

/** A release that no load followed, such as a compaction's, has nothing new to publish. */
async function isBehind(store: Store, publishedAt: Date): Promise<boolean> {
  const waiting = (await store.list(MANIFEST_PREFIX)).find(({ modifiedAt }) => modifiedAt > publishedAt);
  if (!waiting || Date.now() - waiting.modifiedAt.getTime() < HOUR_MS) return false;
  const { sources } = await latestRelease(store);
  return Object.values(sources).some(({ succeeded_at }) => succeeded_at && new Date(succeeded_at) > publishedAt);
}

async function checkPublishing(context: Context): Promise<string> {
  const destination = { stores: await context.stores(), bareCopies: context.settings.get(bareCopies) };
  const failed = await failedEndpoints(destination);
  if (failed.length > 0) throw new Error(`${failed.join(', ')} could not be published; almanac publish says why`);
  const at = await lastPublishedAt(destination);
  if (at && (await isBehind(destination.stores.private, at)))
    throw new Error(`data loaded since ${at.toISOString()} is not published. Run almanac publish`);
  return at ? `last done ${at.toISOString()}` : 'nothing is published yet';
}

async function publicUrlRows({ settings, catalog }: Context): Promise<Row[]> {
  if (!settings.isGiven(baseUrl)) return [];
  const site = siteOf(settings);
  if (isOffline(settings) && !isLoopbackUrl(site.baseUrl)) return [['public URL', 'waiting', WAITING_FOR_NETWORK]];
  return [await check('public URL', () => checkPublicUrl(site, catalog.listing))];
}

async function lastRun({ options: { warehouse, settings, clock } }: Runner, job: Job): Promise<Row> {
  const { sources, origin } = warehouse.data.release;
  const entry = sources[job.id];
  const blocker = blockerOf(job, settings);
  if (blocker || !entry?.attempted_at || entry.status === 'waiting') {
    return [job.id, 'waiting', blocker ?? entry?.message ?? 'has not run yet'];
  }
  const trouble = isSource(job) && (await job.troubleIn?.(warehouse.data));
  if (trouble) return [job.id, 'failed', trouble];
  const lateMs = clock.now().getTime() - dueAt(job.schedule ?? 'start', entry, clock.now(), new Date(0));
  const note = [`last run ${entry.attempted_at}`, entry.message].filter(Boolean).join('; ');
  return [job.id, origin === 'live' && lateMs > HOUR_MS ? 'overdue' : entry.status, note];
}

function liveTrials(runner: Runner, jobs: readonly Job[]): Promise<Row[]> {
  const sources = jobs.filter(isSource).filter(({ isLocal }) => !isLocal);
  return new PQueue({ concurrency: UPSTREAMS_AT_ONCE }).addAll(
    sources.map((source) => async (): Promise<Row> => {
      const { status, note } = await tryUpstream(runner, source);
      return [source.id, status, note];
    }),
  );
}

/** What `almanac doctor` prints. `names` are sources or domains; none means all. */
export async function examine(context: Context, names: readonly string[], isLive = false): Promise<Row[]> {
  const stores = await context.stores();
  const release = await check('release', () => checkRelease(context, isLive));
  const rows = [
    await check('public store', () => checkPublicStore(stores.public)),
    await check('private store', () => checkPrivateStore(stores.private)),
    release,
    await check('publishing', () => checkPublishing(context)),
    await check('ledger', () => checkLedger(context)),
    await check('selling', () => checkSelling(context.settings)),
    ...(await publicUrlRows(context)),
  ];
  if (isBad(release)) return rows;
  const runner = await openHeld(context, 'reading');
  const jobs = runner.select(names);
  rows.push(...(await damagedRows(runner, isLive)));
  return [
    ...rows,
    ...(isLive ? await liveTrials(runner, jobs) : await Promise.all(jobs.map((job) => lastRun(runner, job)))),
  ];
}

export const doctor: Run = async ({ open, flags, words }) => {
  const rows = await examine(await open(), words, flags.live === true);
  const ok = !rows.some(isBad);
  const checks = rows.map(([name, status, note]) => ({ name, status, note }));
  console.log(flags.json ? JSON.stringify({ ok, checks }) : table(rows));
  return ok ? 0 : 1;
};
