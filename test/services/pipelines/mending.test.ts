import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { lineageOf } from '../../../catalog/lineage.ts';
import { examine } from '../../../cli/commands/doctor.ts';
import { welcome } from '../../../cli/welcome.ts';
import { Served } from '../../../demo/world.ts';
import { freshnessOf } from '../../../gate/freshness.ts';
import { rebuild } from '../../../pipelines/rebuild.ts';
import { readRuns } from '../../../pipelines/run-log.ts';
import { dueAt } from '../../../pipelines/schedule.ts';
import { startScheduler } from '../../../pipelines/scheduler.ts';
import { DAY_MS, MINUTE_MS } from '../../../schemas/values/dates.ts';
import { latestRelease, partHashesOf, partKey } from '../../../snapshots/release.ts';
import { cve, kevCatalog } from '../../domains/security/replies.ts';
import { NOW, startAlmanac, temporaryDirectory, testClock } from '../../support/almanac.ts';

let almanac;
let warehouse;
beforeAll(async () => {
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'security,packages' } });
  ({ warehouse } = almanac.runner.options);
});
afterAll(() => almanac.close());
afterEach(() => vi.useRealTimers());

const entries = (length) => Array.from({ length }, (_, n) => ({ cveID: `CVE-2026-100${n}` }));
const serveKev = (rows) => almanac.serve(/known_exploited/, kevCatalog(rows));

test('an unreadable reply and a partial run are retried with backoff, however rare the schedule', () => {
  const minutesUntil = (entry) =>
    (dueAt('0 0 1 1 *', { attempted_at: NOW, ...entry }, new Date(NOW)) - Date.parse(NOW)) / MINUTE_MS;
  expect([1, 3, 40].map((failures) => minutesUntil({ status: 'quarantined', failures }))).toEqual([5, 20, 1440]);
  expect([1, 2].map((retries) => minutesUntil({ status: 'partial', failures: 0, retries }))).toEqual([5, 10]);
});

test('an HTML page in place of a reply is quarantined, and the stored entry says to ask again in minutes', async () => {
  almanac.serve(/known_exploited/, '<html>Maintenance</html>');
  const { status, attempted_at } = await almanac.ingest('kev');
  const stored = (await latestRelease(warehouse.store)).sources.kev;
  const pauseMs = dueAt('0 0 1 1 *', stored, almanac.clock.now()) - Date.parse(attempted_at);
  expect([status, pauseMs]).toEqual(['quarantined', 5 * MINUTE_MS]);
});

test('a KEV entry that cannot be read stays listed, and is not news when it can be again', async () => {
  for (const rows of [entries(3), [{ cveID: 'CVE-2026-1000', product: null }, ...entries(3).slice(1)], entries(3)]) {
    serveKev(rows);
    almanac.clock.advance(MINUTE_MS);
    expect((await almanac.ingest('kev')).status).toBe('ok');
    expect((await almanac.get('/api/security/kev')).body.total_entries).toBe(3);
  }
  expect(await almanac.sql('FROM changes')).toEqual([]);
  const runs = await readRuns(warehouse.store, ['kev'], 2);
  expect(runs).toMatchObject([{ set_aside: 1, rows: { kev_entries: { rows: 2, removed: 0 } } }, { checks: 'passed' }]);
});

test('a dry run shows what would change, and stores nothing', async () => {
  serveKev([{ cveID: 'CVE-2026-1000', product: 'Other' }, ...entries(4).slice(1)]);
  const stored = await warehouse.store.list('');
  const { changes } = await almanac.runner.dryRun(almanac.runner.select(['kev'])[0]);
  expect(changes).toMatchObject([{ dataset: 'kev_entries', added: 1, changed: 1, removed: 0 }]);
  expect(changes[0].examples.changed).toMatchObject([
    { key: { cve_id: 'CVE-2026-1000' }, after: { product: 'Other' } },
  ]);
  expect(await warehouse.store.list('')).toEqual(stored);
});

test.each(['missing', 'corrupt'])(
  'a part that is %s is named, fails only its readers, and is rebuilt',
  async (state) => {
    const file = join(warehouse.store.location, partKey(warehouse.data.release.datasets.kev_entries.parts[0].hash));
    const bytes = readFileSync(file);
    rmSync(file);
    if (state === 'corrupt') writeFileSync(file, bytes.fill(7, 13_000));
    await warehouse.engine.keepOnly(new Set());
    await warehouse.engine.prefetch([warehouse.data.release.datasets.kev_entries.parts[0].hash]);
    await expect(almanac.sql('FROM kev_entries')).rejects.toMatchObject({
      status: 503,
      message: expect.stringContaining('kev_entries'),
    });
    expect(await almanac.sql('FROM kev_releases')).toHaveLength(1);
    const [, , note] = (await examine(almanac.context, ['kev'])).find(([name]) => name === 'dataset kev_entries');
    expect(note).toContain(`is ${state}. Restore it, or run "almanac rebuild kev"`);
    await rebuild(almanac.runner, ['kev']);
    expect(await almanac.sql('FROM kev_entries')).toHaveLength(3);
  },
);

test('a dataset stored in an older format, with no migration, is refused until it is rebuilt', async () => {
  await warehouse.release(async ({ datasets }) => ({
    datasets: { ...datasets, kev_entries: { ...datasets.kev_entries, version: 0 } },
  }));
  await expect(almanac.sql('FROM kev_entries')).rejects.toThrow('almanac rebuild');
  const { changes } = await rebuild(almanac.runner, ['kev'], { isDryRun: true });
  expect(changes).toMatchObject([{ dataset: 'kev_entries', added: 3 }]);
  await rebuild(almanac.runner, ['kev']);
  expect(await almanac.sql('FROM kev_entries')).toHaveLength(3);
});

test('a service starts with its parts missing, lists its endpoints, and charges for no call that reads one', async () => {
  const directory = temporaryDirectory();
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const options = { directory, env: { ALMANAC_DOMAINS: 'models' } };
  const first = await startAlmanac(options);
  await first.ingest('litellm');
  const { store, data } = first.gate.warehouse;
  await first.close();
  await store.delete([...partHashesOf(data.release)].map(partKey));

  const restarted = await startAlmanac(options);
  onTestFinished(() => restarted.close());
  expect(await welcome(restarted)).toContain('is serving');
  for (const path of ['/api/meta', '/api/meta/premium', '/llms.txt'])
    expect((await restarted.get(path)).status, path).toBe(200);
  expect(await restarted.ask('history/pricing/series?model=gpt-4o')).toMatchObject({
    error: 'dataset_damaged',
    billing: { credits_charged: 0 },
  });
});

test('one refused CVE record loses neither the archive nor the records before it', async () => {
  const ids = ['CVE-2026-0102', 'CVE-2026-0101'];
  const log = [
    ...ids.map((cveId, n) => ({ fetchTime: `2026-06-14T0${5 - n}:00:00Z`, new: [{ cveId }] })),
    { fetchTime: '2026-05-20T00:00:00Z' },
  ];
  almanac.serve(/deltaLog/, log);
  almanac.serve(/CVE-2026-010\d/, ({ url }) => cve(/CVE-[\d-]+/.exec(url.pathname)[0]));
  almanac.serve(/CVE-2026-0102/, new Served('', 429));
  expect(await almanac.ingest('cve')).toMatchObject({ status: 'partial', cursor: '2026-06-14T04:00:00.000Z' });
  expect(warehouse.data.release.datasets.cves.confirmed.cve).toBe('2026-06-14T04:00:00.000Z');
  almanac.serve(/releases|all_CVEs/, new Served('', 403));
  almanac.serve(/CVE-2026-0102/, cve(ids[0]));
  expect((await almanac.ingest('cve')).status).toBe('ok');
  expect(await almanac.sql("FROM cves WHERE id LIKE 'CVE-2026-010_'")).toHaveLength(2);
});

test('the CVE archive is taken from an earlier release if the latest has none, and bursts are paced', async () => {
  const archive = 'https://github.com/CVEProject/cvelistV5/releases/download/a/2026-06-14_all_CVEs_at_midnight.zip.zip';
  const log = [{ fetchTime: '2026-06-14T05:00:00Z', new: [{ cveId: 'CVE-2026-0101' }] }];
  const replies = [
    [/deltaLog/, log],
    [/releases\/latest$/, { assets: [] }],
    [/releases$/, [{ assets: [] }, { assets: [{ browser_download_url: archive }] }]],
    [/./, {}],
  ];
  const paces = new Map();
  async function get(url, { paceMs } = {}) {
    paces.set(url, paceMs);
    return { ok: true, status: 200, body: Buffer.from(JSON.stringify(replies.find(([match]) => match.test(url))[1])) };
  }
  const http = { request: ({ url, ...options }) => get(url, options) };
  const context = { get, http, record() {}, settings: almanac.context.settings, data: { rows: async () => [] } };
  for (const source of almanac.runner.select(['cve', 'npm-downloads', 'pypistats'])) await source.fetch(context);
  const pacesAt = (pattern) => new Set([...paces].flatMap(([url, paceMs]) => (pattern.test(url) ? paceMs > 0 : [])));
  expect(paces.has(archive)).toBe(true);
  for (const host of [/githubusercontent.*CVE-2026/, /api\.npmjs/, /pypistats/])
    expect(pacesAt(host), host.source).toEqual(new Set([true]));
});

test('data that is dated in the future is not fresh', () => {
  const contract = { freshness: {}, reads: [{}] };
  const isFresh = (asOf) => freshnessOf(contract, { asOf, maxAgeSeconds: 60 }, new Date(NOW)).fresh;
  expect(['2026-06-14T12:01:00Z', '2026-06-15T12:00:00Z'].map(isFresh)).toEqual([true, false]);
});

test('a download counter that breaks for every package is quarantined, and the last good counts stay', async () => {
  const serve = (downloads) =>
    almanac.serve(/api\.npmjs/, ({ url }) => ({ package: url.pathname.split('last-week/')[1], downloads }));
  const statuses = [];
  for (const downloads of [7000, 6500, 0, 3000]) {
    serve(downloads);
    almanac.clock.advance(DAY_MS);
    statuses.push((await almanac.ingest('npm-downloads')).status);
  }
  expect(statuses).toEqual(['ok', 'ok', 'quarantined', 'quarantined']);
  expect(await almanac.sql('SELECT DISTINCT last_week FROM npm_downloads')).toEqual([{ last_week: 6500 }]);
});

test('days on which pypistats counts nothing are quarantined, as is the week that lacks them, and no package is called decelerating', async () => {
  const statuses = [];
  for (const data of [
    { last_day: 1000, last_week: 7000, last_month: 30_000 },
    { last_day: 0, last_week: 3000, last_month: 26_000 },
    { last_day: 1000, last_week: 3000, last_month: 26_000 },
  ]) {
    almanac.serve(/pypistats/, ({ url }) => ({ package: url.pathname.split('/').at(-2), data }));
    almanac.clock.advance(DAY_MS);
    statuses.push((await almanac.ingest('pypistats')).status);
  }
  expect(statuses).toEqual(['ok', 'quarantined', 'quarantined']);
  const { packages } = await almanac.ask('packages/pypi/momentum');
  expect(new Set(packages.map(({ direction }) => direction))).toEqual(new Set(['steady']));
});

test.each([
  ['npm-downloads', 'npm_downloads', (name, count) => ({ package: name, downloads: count })],
  [
    'pypistats',
    'pypi_downloads',
    (name, count) => ({ package: name, data: { last_day: count / 7, last_week: count, last_month: 30_000 } }),
  ],
])('one package that %s counts as 0 keeps its last count', async (id, table, replyOf) => {
  almanac.serve(/api\.npmjs|pypistats/, ({ url }) => {
    const name = /(?:last-week|packages)\/(.+?)(\/overall)?$/.exec(url.pathname)[1];
    return replyOf(name, name === 'openai' ? 0 : 7000);
  });
  almanac.clock.advance(MINUTE_MS);
  expect((await almanac.ingest(id)).status).toBe('partial');
  expect(await almanac.sql(`FROM ${table} WHERE last_week = 0`)).toEqual([]);
});

test('when pypistats refuses our address, the last counts stay and are not sold once they are old', async () => {
  const before = await almanac.sql('FROM pypi_downloads ORDER BY ALL');
  almanac.serve(/pypistats/, new Served('', 403));
  almanac.clock.advance(7 * DAY_MS);
  expect(await almanac.ingest('pypistats')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('403'),
  });
  expect(await almanac.sql('FROM pypi_downloads ORDER BY ALL')).toEqual(before);
  expect(await almanac.ask('packages/pypi/momentum')).toMatchObject({
    freshness: { fresh: false },
    billing: { credits_charged: 0 },
  });
});

test('lineage leads from a source to its endpoints, and back', () => {
  const { catalog } = almanac.context;
  expect(lineageOf(catalog, 'KEV')[0]).toMatchObject({
    dataset: 'kev_entries',
    endpoints: expect.arrayContaining(['/api/security/kev']),
  });
  expect(lineageOf(catalog, '/api/security/kev').flatMap(({ writers }) => writers)).toContain('kev');
  expect(() => lineageOf(catalog, 'kev_entrys')).toThrow('Did you mean kev_entries');
});

test('hanging hosts delay nobody and share one summary; polls resume when the clock is set back', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  const clock = testClock();
  const warnings = [];
  const ran = [];
  const release = { sources: {}, datasets: {} };
  const hanging = Array.from({ length: 60 }, (_, n) => ({ id: `far-${n}`, schedule: '0 0 * * *', fetch() {} }));
  const poll = { id: 'poll', schedule: '* * * * *', fetch() {} };
  const derived = { id: 'derived', schedule: '0 0 * * *', reads: [{ name: 'polls' }] };
  const options = {
    ...almanac.runner.options,
    clock,
    log: { warn: (line) => warnings.push(line) },
    warehouse: { data: { release }, refresh() {}, engine: {} },
  };
  const runner = new almanac.runner.constructor({
    ...options,
    pipelines: { sources: [...hanging, poll], derivations: [derived] },
  });
  let answer;
  const hung = new Promise((resolve) => {
    answer = resolve;
  });
  runner.run = async ({ id }) => {
    ran.push(id);
    if (id.startsWith('far'))
      await (runner.unanswered.set(id, { host: 'far.example', sinceMs: clock.elapsedMs() }) && hung);
    release.sources[id] = { status: 'ok', attempted_at: clock.now().toISOString() };
    return release.sources[id];
  };
  const scheduler = startScheduler(runner);
  async function pass(seconds) {
    for (let second = 0; second < seconds; second++) {
      clock.advance(1000);
      await vi.advanceTimersByTimeAsync(1000);
    }
  }
  await pass(5);
  release.datasets.polls = { confirmed: { poll: NOW } };
  await pass(50);
  expect([new Set(ran).size, ran.filter((id) => id === 'derived').length]).toEqual([62, 2]);
  expect(warnings).toEqual([
    expect.stringMatching(/^60 sources .* far\.example does not answer.*almanac doctor --live/),
  ]);

  clock.advance(DAY_MS);
  await pass(2);
  clock.advance(-DAY_MS);
  ran.length = 0;
  await pass(2);
  expect(ran).toContain('poll');
  answer();
  await scheduler.stop();
});
