import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { modelsDev } from '../../../domains/models/sources/models-dev.ts';
import { kev } from '../../../domains/security/sources/kev.ts';
import { correctionsOf } from '../../../pipelines/correct-log.ts';
import { rebuild } from '../../../pipelines/rebuild.ts';
import { replay } from '../../../pipelines/replay.ts';
import { rollBack } from '../../../pipelines/rollback.ts';
import { DAY_MS, HOUR_MS } from '../../../schemas/values/dates.ts';
import { readRelease } from '../../../snapshots/release.ts';
import { trimCaptures, trimReleases } from '../../../snapshots/retention.ts';
import { startAlmanac } from '../../support/almanac.ts';

let almanac;
let warehouse;
beforeAll(async () => {
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'models,packages,security' } });
  warehouse = almanac.runner.options.warehouse;
});
afterAll(() => almanac.close());

const logged = async () => (await almanac.sql('FROM changes ORDER BY seq')).map(({ type }) => type);
const recording = (url, at, body) => ({ url, at, status: 200, headers: {}, body: Buffer.from(JSON.stringify(body)) });
const catalog = { openai: { models: { 'gpt-a': { cost: { input: 2, output: 9 } } } } };

async function withParser(source, parse, work) {
  const spy = vi.spyOn(source, 'parse').mockImplementation(parse);
  await work().finally(() => spy.mockRestore());
}

test('a rebuild retracts what a bad parser logged, and mends that day’s price', async () => {
  almanac.serve(/models\.dev/, catalog);
  const nextDay = () => almanac.ingest('modelsdev').then(() => almanac.clock.advance(DAY_MS));
  const { parse } = modelsDev;
  await nextDay();
  await withParser(modelsDev, (...given) => parse(...given).map((listing) => ({ ...listing, input: 4 })), nextDay);
  await nextDay();
  const priceOnSecondDay = async () => {
    await almanac.gate.warehouse.refresh();
    const { points } = await almanac.ask('history/pricing/series?model=gpt-a&from=2026-06-14');
    return points.find(({ date }) => date === '2026-06-15').input;
  };
  expect(await priceOnSecondDay()).toBe(4);

  const { sequence } = warehouse.data.release;
  const dry = await rebuild(almanac.runner, ['modelsdev'], { isDryRun: true });
  expect(dry).toMatchObject({ retracted: [{ seq: 1 }, { seq: 2 }], logged: [] });
  expect(dry.changes.find(({ dataset }) => dataset === 'offers')).toMatchObject({ changed: 1, removed: 2 });
  expect((await warehouse.refresh()).release.sequence).toBe(sequence);

  for (const _ of [1, 2]) await rebuild(almanac.runner, ['modelsdev']);
  expect(await logged()).toEqual(['price.changed', 'price.changed', 'change.retracted', 'change.retracted']);
  expect(await priceOnSecondDay()).toBe(2);
  const history = await almanac.ask('substrate-changelog/history?from=2026-06-14&to=2026-06-17');
  expect(history.no_charge_reason).toBe('empty_result');
});

test('a recording older than what a related source has loaded is put in its place, and is no news', async () => {
  const before = await logged();
  const entry = { litellm_provider: 'groq', input_cost_per_token: 1e-6, output_cost_per_token: 1e-6 };
  const url = 'https://example.com/model_prices_and_context_window.json';
  await replay(almanac.runner, [recording(url, '2026-06-14T13:00:00.000Z', { 'gpt-a': entry })]);
  expect(await almanac.sql("SELECT valid_from FROM offers WHERE host = 'groq'")).toEqual([
    { valid_from: '2026-06-14T13:00:00.000Z' },
  ]);
  expect(await logged()).toEqual(before);
});

const kevOn = (day, count) =>
  recording(kev.url, `2026-06-${day}T12:00:00.000Z`, {
    catalogVersion: day,
    dateReleased: `2026-06-${day}T10:00:00Z`,
    vulnerabilities: Array.from({ length: count }, (_, index) => ({
      cveID: `CVE-2026-100${index}`,
      vendorProject: 'Acme',
      product: 'Anvil',
      vulnerabilityName: 'Falls',
      dateAdded: '2026-06-01',
    })),
  });

test('two replays at once log each change once, and a rebuild logs once what a quarantine hid', async () => {
  const added = async () => (await logged()).filter((type) => type === 'kev.added').length;
  await Promise.all([1, 2].map(() => replay(almanac.runner, [kevOn('10', 1), kevOn('11', 2)])));
  expect(await added()).toBe(1);
  const broken = () => Promise.reject(new Error('a bug'));
  await withParser(kev, broken, () => replay(almanac.runner, [kevOn('12', 4)]));
  expect(await added()).toBe(1);
  for (const _ of [1, 2]) await rebuild(almanac.runner, ['kev']);
  expect(await added()).toBe(3);
});

test('a long replay releases as it goes, and the next goes on from there', async () => {
  const recordings = ['13', '14', '15'].map((day) => kevOn(day, 4));
  const real = performance.now.bind(performance);
  let skippedMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => real() + skippedMs);
  const { log } = almanac.runner.options;
  log.progress = (done) => {
    if (done === 2) throw new Error('killed');
    skippedMs += 60_000;
  };
  await expect(replay(almanac.runner, recordings)).rejects.toThrow('killed');
  clock.mockRestore();
  log.progress = undefined;
  expect(await replay(almanac.runner, recordings)).toMatchObject({ loaded: 1 });
});

test('the way back from a rollback outlasts the hours that other releases are kept', async () => {
  const { sequence } = warehouse.data.release;
  await rollBack(almanac.runner, 1, ['kev']);
  await trimReleases(warehouse.store, Date.now() + 3 * HOUR_MS);
  await rollBack(almanac.runner, sequence, ['kev']);
  expect(await almanac.sql('FROM kev_entries')).toHaveLength(4);
  await trimReleases(warehouse.store, Date.now() + 15 * DAY_MS);
  expect(await readRelease(warehouse.store, sequence)).toBeUndefined();
});

test('the next trimming frees the bodies that a killed one left', async () => {
  const { store } = warehouse;
  const remove = store.delete.bind(store);
  const killed = vi
    .spyOn(store, 'delete')
    .mockImplementation((keys) => (keys[0]?.includes('bodies') ? Promise.reject(new Error('killed')) : remove(keys)));
  await expect(trimCaptures(store, '2030-01-01', () => 1)).rejects.toThrow('killed');
  killed.mockRestore();
  await trimCaptures(store, '2030-01-01', () => 1);
  expect(await store.list('captures/bodies/')).toHaveLength(3);
});

test('an entry stands for the same change seen on another day, under an older id or with fewer fields', () => {
  const change = (at, subject, detail) => ({ at, type: 'price.changed', subject, detail });
  const standing = [change('3', 'a', { to: 1 }), change('2', 'old-id', { to: 2 }), change('2', 'c', { to: 3 })];
  const found = [
    change('2', 'a', { to: 1, more: true }),
    change('2', 'new-id', { to: 2 }),
    change('2', 'c', { to: 4 }),
  ];
  expect(correctionsOf(standing, found)).toEqual({ retracted: [standing[2]], logged: [found[2]] });
});

test('a free answer points only to a paid endpoint that is loaded', async () => {
  const upgradeOf = async (path) => (await almanac.get(path)).body.upgrade?.premium_endpoint;
  expect(await upgradeOf('/api/substrate-changelog/recent')).toBe('/api/premium/substrate-changelog/history');
  expect(await upgradeOf('/api/substrate-changelog')).toBeUndefined();
});
