// What reaches the public store as almanac.yaml is edited between starts.
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, expect, test } from 'vitest';
import { sha256 } from '../../platform/hash.ts';
import { DAY_MS } from '../../schemas/values/dates.ts';
import { startAlmanac } from '../support/almanac.ts';
import { ownFolder, WEATHER_CSV, WEATHER_TABLE } from '../support/own-folder.ts';

const folder = ownFolder();
afterAll(folder.remove);
const shown = (path, sql, more = '') => `  ${path}:\n    summary: A test\n    sql: ${sql}\n${more}`;
const byCity = shown(
  '/api/weather/{town}',
  'SELECT max(day) AS day FROM weather WHERE city = $town',
  '    params: { town: text }\n    example: { town: Oslo }\n',
);

/** Starts on the same data as before, and publishes. */
async function started(data, yaml, look, failures = 0) {
  const catalog = await folder.load(yaml);
  const almanac = await startAlmanac({
    catalog,
    directory: join(folder.path, data),
    env: { ALMANAC_BASE_URL: 'http://127.0.0.1:1' },
  });
  try {
    if (yaml.includes('weather:')) await almanac.ingest('weather');
    expect((await almanac.publish()).failures).toHaveLength(failures);
    const { public: store } = await almanac.context.stores();
    const keys = async (prefix) => (await store.list(prefix)).map(({ key }) => key);
    return await look({ almanac, store, keys, read: async (key) => JSON.parse(await store.get(key)) });
  } finally {
    await almanac.close();
  }
}

test('files follow the keys and the SQL, a removed endpoint’s go, and nothing else of the table is public', async () => {
  const latest = (sql) => `${WEATHER_TABLE}endpoints:\n${shown('/api/weather/latest', sql)}`;
  await started(
    'edits',
    latest('SELECT count(*) AS n FROM weather') + byCity,
    async ({ almanac, store, keys, read }) => {
      expect(await keys('api/weather/')).toEqual(['api/weather/Oslo.json', 'api/weather/latest.json']);
      expect((await read('api/weather/latest.json')).rows).toEqual([{ n: 4 }]);
      expect((await almanac.get('/api/weather/S%C3%A3o%20Paulo')).body.rows).toEqual([{ day: '2026-06-13' }]);
      for (const key of await keys('')) expect(String(await store.get(key)), key).not.toMatch(/16\.25|^PAR1/);
      expect((await almanac.get('/data/index.json')).status).toBe(404);
      expect((await almanac.get('/llms.txt')).text).toContain('GET /api/weather/{town}: A test');
      expect((await almanac.publish()).uploaded).toBe(0);
    },
  );
  await started('edits', latest('SELECT count(DISTINCT city) AS n FROM weather'), async ({ keys, read }) => {
    expect(await keys('api/weather/')).toEqual(['api/weather/latest.json']);
    expect((await read('api/weather/latest.json')).rows).toEqual([{ n: 3 }]);
  });
});

test('a query that fails keeps its files, but not those from before an edit', async () => {
  const yaml = (columns) =>
    `${WEATHER_TABLE}endpoints:\n${shown('/api/weather', `SELECT ${columns}, if(city = 'Rome', error('No'), 1) FROM weather`)}`;
  const isPublic = ({ store }) => store.has('api/weather.json');
  await started('failing', yaml('city, celsius'), async ({ almanac, store }) => {
    folder.write('weather.csv', `${WEATHER_CSV}Rome,2026-06-13,1\n`);
    await almanac.ingest('weather');
    for (const force of [false, true]) {
      expect([(await almanac.publish(force)).failures.length, await isPublic({ store })]).toEqual([1, true]);
    }
  });
  expect(await started('failing', yaml('city'), isPublic, 1)).toBe(false);
  folder.write('weather.csv', WEATHER_CSV);
});

test('no file is named after a key that a count leaves out', async () => {
  const counted = (where) => byCity.replace('max(day) AS day', 'count(*) AS n').replace('WHERE', `WHERE ${where} AND`);
  await started('hidden', `${WEATHER_TABLE}endpoints:\n${counted("city <> 'latest'")}`, async ({ keys }) =>
    expect(await keys('api/weather/')).toEqual(['api/weather/Oslo.json']),
  );
  await started('hidden', `${WEATHER_TABLE}endpoints:\n${counted('true')}`, async ({ keys }) =>
    expect(await keys('api/weather/')).toContain('api/weather/latest.json'),
  );
});

test('an open table is Parquet under its hash, until it is closed', async () => {
  await started('open', `${WEATHER_TABLE}    open: true\n    license: CC0-1.0\n`, async ({ almanac, store, keys }) => {
    const [listed] = (await almanac.get('/data/index.json')).body.datasets;
    expect(listed).toMatchObject({
      name: 'weather',
      license: 'CC0-1.0',
      rows: 4,
      columns: [{ name: 'city' }, { type: 'DATE' }, { type: 'DOUBLE' }],
    });
    const [file] = listed.files;
    const { pathname } = new URL(file.url);
    const { bytes } = await almanac.get(pathname);
    expect([bytes.length, sha256(bytes), pathname]).toEqual([
      file.bytes,
      file.sha256,
      `/data/weather/${file.sha256}.parquet`,
    ]);
    const duckdb = await (await DuckDBInstance.create()).connect();
    const read = await duckdb.runAndReadAll('SELECT sum(celsius) FROM read_parquet($1)', [store.location + pathname]);
    expect(read.value(0, 0)).toBe(52.75);
    expect((await almanac.get('/data/weather/..%2F..%2Fllms.txt')).status).toBe(404);

    for (const celsius of [1, 2]) {
      folder.write('weather.csv', `${WEATHER_CSV}Rome,2026-06-13,${celsius}\n`);
      await almanac.ingest('weather');
      await almanac.publish();
      expect([(await keys('data/weather/')).length, await store.has(pathname.slice(1))]).toEqual([2, celsius === 1]);
    }
  });
  await started('open', WEATHER_TABLE, async ({ keys }) => expect(await keys('data/')).toEqual([]));
});

test('a replaced Parquet file goes after a day, and at once if it has a column that was dropped', async () => {
  folder.write('weather.csv', WEATHER_CSV);
  const open = `${WEATHER_TABLE}    open: true\n`;
  await started('replaced', open, async ({ almanac, keys }) => {
    folder.write('weather.csv', WEATHER_CSV.replace('Oslo', 'Bergen'));
    await almanac.ingest('weather');
    for (const files of [2, 2, 1]) {
      await almanac.publish();
      expect(await keys('data/weather/')).toHaveLength(files);
      almanac.clock.advance(DAY_MS);
    }
  });
  await started('dropped', open, () => undefined);
  await started('dropped', open.replace(', celsius: number', ''), async ({ keys }) =>
    expect(await keys('data/weather/')).toHaveLength(1),
  );
  folder.write('weather.csv', WEATHER_CSV);
});

test('an edited pack is published again, and its immutable files outlive it', async () => {
  const pack = (n) => `export default ({ free, params }) => ({ name: 'days', endpoints: [free({
    path: '/api/days/{day}', summary: 'A test', params: { day: params.text() }, example: { day: 'today' },
    variants: async () => [{ params: { day: 'past' }, immutable: true }, { params: { day: 'today' }, version: '1' }],
    answer: () => ({ n: ${n} }) })] });`;
  for (const n of [1, 2]) {
    folder.write('days.mjs', pack(n));
    await started('pack', 'domains: []\npacks: [./days.mjs]', async ({ read }) =>
      expect((await read('api/days/today.json')).n).toBe(n),
    );
  }
  await started('pack', 'domains: []', async ({ keys }) =>
    expect(await keys('api/days/')).toEqual(['api/days/past.json']),
  );
});
