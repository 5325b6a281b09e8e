// LiteLLM's past through a mock of GitHub's commits API, behind two live days. The tests build on each other.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { tidyCaptures } from '../../../cli/open-pipelines.ts';
import { Served } from '../../../demo/world.ts';
import { RateHistory } from '../../../domains/models/costing/rate-history.ts';
import { backfill } from '../../../pipelines/past/backfill.ts';
import { rebuild } from '../../../pipelines/rebuild.ts';
import { rollBack } from '../../../pipelines/rollback.ts';
import { DAY_MS } from '../../../schemas/values/dates.ts';
import { startAlmanac } from '../../support/almanac.ts';

const entry = (input, output) => ({
  litellm_provider: 'openai',
  input_cost_per_token: input / 1e6,
  output_cost_per_token: output / 1e6,
});
const file = (o3, a, more = {}) => ({ o3: entry(...o3), 'gpt-a': entry(a, 9), 'gpt-b': entry(1, 1), ...more });
const old = { 'gpt-old': entry(7, 8) };
const COMMITS = [
  ['2025-05-01T10:00:00Z', file([10, 40], 3, old)],
  ['2025-05-20T09:00:00Z', file([10, 40], 99, old)],
  ['2025-05-20T10:00:00Z', file([10, 40], 4, old)],
  ['2025-05-22T10:00:00Z', file([10, 40], 3, old)],
  ['2025-06-01T10:00:00Z', '{"cut short'],
  ['2025-06-12T10:00:00Z', file([10, 40], 3, old)],
  ['2025-06-20T10:00:00Z', file([2, 8], 3)],
  ['2025-07-10T10:00:00Z', file([2, 8], 2.5)],
].map(([date, content], index) => ({ sha: String(index + 1).repeat(40), date, content }));

let almanac;
let warehouse;
let isLimited = true;
const all = (...tables) => Promise.all(tables.map((table) => almanac.sql(`FROM ${table} ORDER BY ALL`)));
const everything = () => all('offers', 'catalog_listings', 'observed_days', 'past_changes', 'changes');
const projection = (date) =>
  almanac.ask(`cost/projection?model=o3&input_tokens_per_day=1000000&output_tokens_per_day=0&date=${date}`);

beforeAll(async () => {
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'packages', ALMANAC_CAPTURE_DAYS: '5' } });
  warehouse = almanac.runner.options.warehouse;
  const listed = { id: 'secret/closed-model', name: 'Closed', pricing: { prompt: '0.000001', completion: '0.000002' } };
  almanac.serve(/openrouter\.ai\/api\/v1\/models/, { data: [listed] });
  await almanac.ingest('openrouter');
  for (const price of [2, 1]) {
    almanac.serve(/litellm\/main/, file([2, 8], price));
    await almanac.ingest('litellm');
    almanac.clock.advance(DAY_MS);
  }
  almanac.serve(/api\.github\.com\/repos\/BerriAI\/litellm\/commits/, ({ url: { searchParams: query } }) => {
    if (isLimited) return new Served({ message: 'API rate limit exceeded' }, 403);
    const own = COMMITS.filter(({ date }) => date >= query.get('since') && date <= query.get('until'));
    return own.toReversed().map(({ sha, date }) => ({ sha, commit: { committer: { date } } }));
  });
  almanac.serve(/litellm\/\d{40}\//, ({ url }) => COMMITS.find(({ sha }) => url.pathname.includes(sha)).content);
});
afterAll(() => almanac.close());

test('a rate limit is named, and sources with no past are refused', async () => {
  expect((await backfill(almanac.runner, ['litellm']))[0].error).toContain('ALMANAC_GITHUB_TOKEN');
  await expect(backfill(almanac.runner, ['epoch'])).rejects.toThrow('epoch has no past');
  await expect(backfill(almanac.runner, ['models'], { repository: '.' })).rejects.toThrow('one source');
  isLimited = false;
});

test('the past goes behind the present and touches none of it, and a second run writes nothing', async () => {
  const present = async () => {
    const { sources, last_change, datasets } = warehouse.data.release;
    const rows = await all('(FROM offers WHERE valid_to IS NULL)', 'changes', 'catalog_entries');
    return [rows, sources, last_change, datasets.offers.confirmed];
  };
  const before = await present();
  await almanac.publish();
  expect(await backfill(almanac.runner, ['litellm'], { since: '2025-06-15' })).toMatchObject([{ days: 2 }]);
  const [result] = await backfill(almanac.runner, ['litellm']);
  expect(result).toMatchObject({ added: 5, days: 6, first: '2025-05-01', last: '2025-07-10' });
  expect(result.skipped).toMatchObject([{ commit: COMMITS[4].sha, reason: expect.stringContaining('not valid JSON') }]);
  expect(await present()).toEqual(before);
  const { sequence } = warehouse.data.release;
  expect(await backfill(almanac.runner, ['litellm'])).toMatchObject([{ added: 0, days: 6 }]);
  expect(warehouse.data.release.sequence).toBe(sequence);
  await almanac.gate.warehouse.refresh();
});

test('a change has the vendor’s day where that is known, and a typo is none', async () => {
  const { events } = await almanac.ask('substrate-changelog/history?from=2025-05-01&to=2025-07-20');
  expect(events.map(({ at, type, subject }) => `${at.slice(0, 10)} ${type} ${subject}`)).toEqual([
    '2025-07-10 model_repriced gpt-a',
    '2025-06-20 model_removed gpt-old',
    '2025-06-10 model_repriced o3',
  ]);
  expect(events[2].detail).toContain('from genai-prices; litellm first showed it on 2025-06-20');
  expect((await almanac.get('/api/changes?after=0')).body.changes).toHaveLength(1);
  const { points } = await almanac.ask('history/pricing/series?model=o3&from=2025-05-22&to=2025-06-12');
  expect(points.map(({ input }) => input)).toEqual([10, 2]);
  const rates = new RateHistory((await almanac.get('/api/rates')).body);
  expect(['2025-06-09', '2025-06-10'].map((day) => rates.quote('o3', day).card.rates[0].input)).toEqual([10, 2]);
});

test('a dated price says when it was seen, and one unseen for long is no data', async () => {
  expect((await projection('2025-07-15')).projections).toMatchObject([{ observed_at: '2025-07-10T10:00:00.000Z' }]);
  expect(await projection('2025-11-15')).toMatchObject({
    no_charge_reason: 'empty_result',
    projections: [{ reason: 'not_observed' }],
  });
});

test('files show the past: a model’s history, a model that has ended, and Parquet with open rows only', async () => {
  expect((await almanac.publish()).failures).toEqual([]);
  const store = (await almanac.context.stores()).public;
  const published = async (key) => JSON.parse(await store.get(key));
  expect((await published('api/models/o3.json')).history).toMatchObject([
    { input: 10, to: '2025-06-10T00:00:00.000Z', dated_by: 'litellm' },
    { input: 2, to: null, dated_by: 'genai-prices', first_seen: '2025-06-20T10:00:00.000Z' },
  ]);
  expect(await published('api/models/gpt-old.json')).toMatchObject({
    ended: true,
    inputPrice: null,
    last_seen: '2025-06-12T10:00:00.000Z',
    history: [{ input: 7 }],
  });

  const duckdb = await (await DuckDBInstance.create()).connect();
  const query = async (text) => (await duckdb.runAndReadAll(text)).getRowObjectsJson();
  const { datasets } = await published('data/index.json');
  expect(datasets.map(({ name }) => name)).toEqual(['offers', 'catalog_listings']);
  for (const { columns, rows, files } of datasets) {
    const key = new URL(files[0].url).pathname.slice(1);
    const table = `'${join(store.location, key)}'`;
    expect(
      createHash('sha256')
        .update(await store.get(key))
        .digest('hex'),
    ).toBe(files[0].sha256);
    const types = await query(`SELECT column_name AS name, column_type AS type FROM (DESCRIBE FROM ${table})`);
    expect(types).toEqual(columns);
    expect(await query(`SELECT host, count(*)::INT AS n FROM ${table} GROUP BY 1`)).toEqual([
      { host: 'openai', n: rows },
    ]);
  }
  expect(await almanac.sql("FROM offers WHERE host = 'openrouter'")).toHaveLength(1);
  duckdb.closeSync();
});

test('a rebuild loses nothing, before and after the live captures are trimmed; a rollback takes the past with it', async () => {
  const before = await everything();
  await rebuild(almanac.runner, ['litellm']);
  expect(await everything()).toEqual(before);
  almanac.clock.advance(30 * DAY_MS);
  expect(await tidyCaptures(almanac.context, warehouse)).toBeGreaterThan(0);
  expect((await rebuild(almanac.runner, ['litellm'])).notes).toHaveLength(1);
  expect(await everything()).toEqual(before);
  const { sequence } = warehouse.data.release;
  await rollBack(almanac.runner, 1, ['litellm']);
  expect(await all('offers', 'past_changes')).toEqual([[], []]);
  await rollBack(almanac.runner, sequence, ['litellm']);
  expect(await everything()).toEqual(before);
});
