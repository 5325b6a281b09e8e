// The public store behind a server that knows only files.
import { utimesSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseAtomFeed } from 'feedsmith';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Almanac } from '../../../client/index.ts';
import { startAlmanac } from '../../support/almanac.ts';
import { ownFolder } from '../../support/own-folder.ts';
import { startHttpServer } from '../../support/servers.ts';

const YAML = `domains: []
packs: [./tides.mjs]
tables:
  weather: { from: ./weather.csv, columns: { city: text, day: date, celsius: number }, key: [city, day], open: true }
  secrets: { from: ./weather.csv, columns: { city: text, day: date, celsius: number }, key: [city, day] }
  readings: { from: ./weather.csv, columns: { city: text, celsius: number }, key: [], open: true }
`;
const folder = ownFolder();
let almanac;
let bucket;
let sockets;
let asked = [];

async function log(count, more = () => undefined) {
  await almanac.runner.options.warehouse.transact(async (tx) => {
    const at = almanac.clock.now().toISOString();
    for (let index = 0; index < count; index++)
      tx.logChange({ at, type: 'tide.turned', subject: `Q&A <${index}`, provider: null, detail: {} });
    more(tx, at);
  });
  await almanac.gate.warehouse.refresh();
  await almanac.publish();
}

async function follow(after, stopAt = Number.POSITIVE_INFINITY) {
  const seen = [];
  for await (const change of new Almanac({ url: bucket.url }).changes({ after, wait: false }))
    if (seen.push(change) === stopAt) break;
  return seen;
}

beforeAll(async () => {
  const describe = `({ subject }) => ({ title: 'The tide turned at ' + subject, importance: 30 })`;
  folder.write(
    'tides.mjs',
    `export default () => ({ name: 'tides', events: [{ type: 'tide.turned', about: 'A turn', describe: ${describe} }] });`,
  );
  almanac = await startAlmanac({ catalog: await folder.load(YAML) });
  sockets = new Set();
  bucket = await startHttpServer(async ({ url, socket }, response) => {
    asked.push(url);
    sockets.add(socket);
    const file = await readFile(join(almanac.directory, 'public', url.split('?')[0])).catch(() => undefined);
    response.writeHead(file ? 200 : 404).end(file);
  });
});
afterAll(async () => {
  await Promise.all([almanac.close(), bucket.close()]);
  folder.remove();
});

test('a follower gets 5,000 events once each through a restart, and then a retraction', async () => {
  await log(4990);
  const before = await follow(0, 2345);
  await log(10);
  const all = [...before, ...(await follow(before.at(-1).seq))];
  expect(all.map(({ seq }) => seq)).toEqual(Array.from({ length: 5000 }, (_, index) => index + 1));
  await log(0, (tx, at) => tx.retract(all[6], at));
  asked = [];
  expect(await follow(5000)).toMatchObject([{ type: 'change.retracted', detail: { seq: 7 } }]);
  expect(asked).toEqual(['/api/changes/head.json', '/api/changes/pages/25.json']);
});

test('a poll that finds nothing moves under 1 KB, headers included', async () => {
  const moved = () => [...sockets].reduce((sum, { bytesRead, bytesWritten }) => sum + bytesRead + bytesWritten, 0);
  const before = moved();
  expect(await follow(5001)).toEqual([]);
  expect(moved() - before).toBeLessThan(1000);
});

test('a place past the end of the log is an error that says to start again', async () => {
  await expect(follow(99_999)).rejects.toMatchObject({ code: 'log_rewound' });
  expect((await almanac.get('/api/changes?after=99999')).body.message).toContain('start again');
});

test('each file that /api/meta names is in the bucket, and the feed has the pack’s sentences', async () => {
  const read = (path) => fetch(bucket.url + path);
  const { endpoints } = (await (await read('/api/meta.json')).json()).api;
  const files = endpoints.flatMap(({ file }) => file ?? []);
  expect(files).toContain('/api/changes/pages/0.json');
  for (const file of files) expect((await read(file)).status, file).toBe(200);
  expect(endpoints.find(({ path }) => path === '/api/payment/info').file).toBeNull();
  expect(await (await read('/llms.txt')).text()).toContain('File: /api/changes/pages/{n}.json');
  const { entries } = parseAtomFeed(await (await read('/api/changes/feed.xml')).text());
  expect(JSON.stringify(entries.slice(0, 2).map(({ title }) => title))).toMatch(
    /Entry 7 .* taken back.*The tide turned at Q&A/,
  );
});

test('a table’s reload is events: rows if it is open and they are few, and otherwise only counts', async () => {
  async function load(rows) {
    const after = almanac.gate.warehouse.data.release.last_change;
    folder.write('weather.csv', `city,day,celsius\n${rows.join('\n')}\n`);
    utimesSync(join(folder.path, 'weather.csv'), 1, 1);
    almanac.clock.advance(1000);
    for (const table of ['weather', 'secrets', 'readings'])
      expect(await almanac.ingest(table)).toMatchObject({ status: 'ok' });
    return (await almanac.get(`/api/changes?after=${after}`)).body.changes.map(
      ({ type, detail: { table, ...detail } }) => [type, detail],
    );
  }
  const kept = ['Bern,2026-06-01,3', 'Rome,2026-06-01,9'];
  expect(await load([...kept, 'Oslo,2026-06-01,1', 'Riga,2026-06-01,2'])).toEqual([]);
  const rows = [...kept, 'Bern,2026-06-02,3', 'Oslo,2026-06-01,5'];
  const events = await load(rows);
  expect(events.filter(([type]) => !type.startsWith('secrets'))).toMatchObject([
    ['weather.added', { key: { city: 'Bern', day: '2026-06-02' } }],
    ['weather.changed', { before: { celsius: 1 }, row: { celsius: 5 } }],
    ['weather.removed', { row: { city: 'Riga' } }],
    ...['Bern', 'Oslo'].map((city) => ['readings.added', { row: { city } }]),
    ...['Oslo', 'Riga'].map((city) => ['readings.removed', { row: { city } }]),
  ]);
  expect(events.filter(([type]) => type.startsWith('secrets'))).toEqual(
    ['added', 'changed', 'removed'].map((verb) => [`secrets.${verb}`, { count: 1 }]),
  );
  const many = Array.from({ length: 101 }, (_, index) => `Town ${index},2026-06-01,4`);
  expect((await load([...rows, ...many]))[0]).toEqual(['weather.added', { count: 101 }]);
});
