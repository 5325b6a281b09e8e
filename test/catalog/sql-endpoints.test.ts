import { tableFromIPC } from 'apache-arrow';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Almanac } from '../../client/index.ts';
import { ownFolder, WEATHER_TABLE } from '../support/own-folder.ts';
import { startShop } from '../support/shop.ts';

const TYPES = [
  ['1.10::DECIMAL(4, 2)', 1.1],
  ['12345678901234567890.12::DECIMAL(38, 2)', '12345678901234567890.12'],
  ['sum(2::INTEGER)', 2],
  ['9007199254740993', '9007199254740993'],
  ['(-170141183460469231731687303715884105727)::HUGEINT', '-170141183460469231731687303715884105727'],
  [`'nan'::DOUBLE`, null],
  [`['-inf'::FLOAT, 0.1::FLOAT]`, [null, 0.1]],
  [`INTERVAL '14 months 2 days 90 minutes 0.5 seconds'`, 'P1Y2M2DT1H30M0.5S'],
  [`[DATE '1969-07-20', 'infinity']`, ['1969-07-20', null]],
  [`[TIMESTAMP '1969-12-31 23:59:59.999999', 'infinity']`, ['1969-12-31T23:59:59.999999Z', null]],
  [`TIMESTAMPTZ '2026-06-14 12:00:00+02'`, '2026-06-14T10:00:00.000Z'],
  [
    `{s: TIMESTAMP_S '2026-06-14', ms: TIMESTAMP_MS '2026-06-14', ns: TIMESTAMP_NS '2026-06-14 00:00:00.000000001'}`,
    { s: '2026-06-14T00:00:00.000Z', ms: '2026-06-14T00:00:00.000Z', ns: '2026-06-14T00:00:00.000000001Z' },
  ],
  [`TIME '12:30:00'`, '12:30:00'],
  [`'ab'::BLOB`, 'YWI='],
  [`'101'::BIT`, '101'],
  [`'00000000-0000-0000-0000-00000000000a'::UUID`, '00000000-0000-0000-0000-00000000000a'],
  [`'b'::ENUM('a', 'b')`, 'b'],
  [`MAP {1: 2::BIGINT}`, [{ key: 1, value: 2 }]],
  [`array_value(1, 2)`, [1, 2]],
  [`union_value(n := 2::BIGINT)`, 2],
  [`'{"a": [1]}'::JSON`, { a: [1] }],
  [`7::BIGNUM`, 7],
  [`'x'::VARIANT`, 'x'],
];

const sold = (name, sql, params = '{}', example = '{}') =>
  `  /api/premium/${name}:\n    summary: A test\n    credits: 2\n    max_age: 36h\n    params: ${params}\n    example: ${example}\n    sql: |\n      ${sql}\n`;
const ENDLESS = 'SELECT sum(hash(range + $n)) AS total FROM range(1_000_000_000_000)';

const folder = ownFolder();
let shop;
beforeAll(async () => {
  const endpoints = [
    sold(
      'weather/{city}',
      'SELECT day, celsius FROM weather WHERE city = $city AND ($since IS NULL OR day >= $since) ORDER BY day DESC;',
      '{ city: text, since: date? }',
      '{ city: Oslo }',
    ),
    sold('mean', 'SELECT avg(celsius) AS mean FROM weather WHERE city = $city', '{ city: text? }'),
    sold(
      'echo',
      'SELECT $i AS i, $n AS n, $b AS b, year($d) AS y, $t AS t, 1 AS one',
      '{ i: integer?, n: number?, b: boolean?, d: date?, t: timestamp? }',
    ),
    sold('types', `SELECT ${TYPES.map(([sql], index) => `${sql} AS c${index}`).join(', ')}`),
    sold('rows', 'FROM range($n)', '{ n: integer? }'),
    sold('endless', ENDLESS, '{ n: integer? }'),
  ];
  const catalog = await folder.load(`${WEATHER_TABLE}endpoints:\n${endpoints.join('')}`, {
    ALMANAC_SQL_SECONDS: '1',
    ALMANAC_SQL_ROWS: '50',
  });
  shop = await startShop({ catalog, sample: [] });
});
afterAll(() => shop.close().finally(folder.remove));

const outcome = ({ error, no_charge_reason, billing }) => [error ?? no_charge_reason, billing.credits_charged];

test('an answer has its rows in the query’s order, by token, by x402 and through the client', async () => {
  const rows = [
    { day: '2026-06-13', celsius: 16.25 },
    { day: '2026-06-12', celsius: 14.5 },
  ];
  expect(await shop.ask('weather/Oslo')).toMatchObject({
    count: 2,
    rows,
    billing: { credits_charged: 2 },
    sources: [{ id: 'weather' }],
  });
  const path = '/api/premium/weather/Oslo?since=2026-06-13';
  const headers = await shop.authorize(await shop.chain.newWallet(1), path);
  expect((await shop.get(path, { headers })).body.rows).toEqual([rows[0]]);
  const client = new Almanac({ url: shop.url, token: shop.token, maxCredits: 2 });
  const { json, receipt } = await client.raw('/api/premium/weather/{city}', { city: 'São Paulo' });
  expect([json.rows[0].celsius, receipt.credits_charged]).toEqual([21, 2]);
});

test('parameters are values of their types, never SQL', async () => {
  expect(
    (await shop.ask('echo?i=9007199254740991&n=0.1&b=no&d=2026-01-31&t=2026-06-14T12:00:00%2B02:00')).rows,
  ).toEqual([{ i: 9007199254740991, n: 0.1, b: false, y: 2026, t: '2026-06-14T10:00:00.000Z', one: 1 }]);
  expect((await shop.ask('echo')).rows).toEqual([{ i: null, n: null, b: null, y: null, t: null, one: 1 }]);
  expect(outcome(await shop.ask(`weather/${encodeURIComponent("x' OR '1'='1")}`))).toEqual(['empty_result', 0]);
  expect(outcome(await shop.ask('echo?i=1.5'))).toEqual(['invalid_parameter', 0]);
});

test('a parameter can name any day or time that a table holds', async () => {
  const { rows } = await shop.ask('echo?d=1850-01-01&t=2026-06-14T12:00:00.123456%2B02:00');
  expect(rows).toMatchObject([{ y: 1850, t: '2026-06-14T10:00:00.123456Z' }]);
});

test('an aggregate of no rows is not charged', async () => {
  expect(outcome(await shop.ask('mean?city=Rome'))).toEqual(['empty_result', 0]);
});

test('every type of result is sound JSON', async () => {
  const { rows, message } = await shop.ask('types');
  expect(rows, message ?? shop.logged.join()).toEqual([
    Object.fromEntries(TYPES.map(([, value], index) => [`c${index}`, value])),
  ]);
});

test('CSV, Arrow and OpenAPI have the query’s columns and types', async () => {
  expect((await shop.paid('/api/premium/weather/Oslo?format=csv')).text).toBe(
    'day,celsius\r\n2026-06-13,16.25\r\n2026-06-12,14.5\r\n',
  );
  const row = tableFromIPC((await shop.paid('/api/premium/types?format=arrow')).bytes).get(0);
  expect([row.c0, row.c1, row.c2, row.c3, row.c4]).toEqual([1.1, TYPES[1][1], 2n, 9007199254740993n, TYPES[4][1]]);
  const moment = '2026-06-14T12:00:00.123Z';
  const times = tableFromIPC((await shop.paid(`/api/premium/echo?t=${moment}&format=arrow`)).bytes).getChild('t');
  expect([String(times.type), times.get(0)]).toEqual(['Timestamp<MICROSECOND, UTC>', Date.parse(moment)]);
  const { get } = (await shop.get('/openapi.json')).body.paths['/api/premium/weather/{city}'];
  const { day, celsius } =
    get.responses[200].content['application/json'].schema.allOf[1].anyOf[0].properties.rows.items.properties;
  expect(JSON.stringify([day, celsius])).toMatch(/"format":"date".*"number"/);
});

test('an answer past the row limit is refused whole, and uncharged', async () => {
  expect((await shop.ask('rows?n=50')).count).toBe(50);
  const refused = await shop.ask('rows?n=1000000000000');
  expect([...outcome(refused), refused.rows]).toEqual(['too_many_rows', 0, undefined]);
});

test('runaway queries are stopped and uncharged, and another endpoint’s call does not wait for them', async () => {
  const ended = [];
  const call = (path) => shop.ask(path).then((body) => ended.push(outcome(body)));
  const runaways = [1, 2, 3, 4].map((n) => call(`endless?n=${n}`));
  await shop.get('/healthz');
  await Promise.all([...runaways, call('weather/Oslo?since=2026-01-01')]);
  expect(ended.slice(0, 2)).toEqual([
    [undefined, 2],
    ['query_timeout', 0],
  ]);
  expect(ended.slice(2).map(([, charged]) => charged)).toEqual([0, 0, 0]);
  // The second may just get its turn, and its reply can then come after those of the last two.
  expect(ended.filter(([reason]) => reason === 'overloaded').length).toBeGreaterThanOrEqual(2);
});

test('data older than max_age is sent free', async () => {
  shop.clock.advance(37 * 3_600_000);
  const body = await shop.ask('weather/Oslo');
  expect([...outcome(body), body.count]).toEqual(['stale_data', 0, 2]);
});
