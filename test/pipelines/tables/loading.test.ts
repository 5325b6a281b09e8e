import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { rebuild } from '../../../pipelines/rebuild.ts';
import { tableSchema } from '../../../pipelines/tables/index.ts';
import { runScript } from '../../../pipelines/tables/run-script.ts';
import { bodyKeys, listRounds } from '../../../snapshots/archive.ts';
import { trimCaptures } from '../../../snapshots/retention.ts';
import { openTables } from '../../support/tables.ts';

const ENTRY = { from: 'stock.csv', columns: { code: 'text', count: 'integer' }, key: ['code'] };
const CSV = 'code,count\n007,12\n7,34\n';
const ROWS = [
  { code: '007', count: 12 },
  { code: '7', count: 34 },
];

let tables;
beforeEach(async () => {
  tables = await openTables();
  tables.write('stock.csv', CSV);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await tables.close();
});

test('an unchanged file is confirmed without a part or a capture, and an edited one replaces every row', async () => {
  const { run, rows, runner } = tables.table(ENTRY);
  const { store } = tables.warehouse;
  const stored = async () => [await store.list('captures/'), tables.warehouse.data.release.datasets.weather.parts];
  const first = await run();
  const before = await stored();
  const second = await run();
  expect(second.succeeded_at > first.succeeded_at).toBe(true);
  expect(await stored()).toEqual(before);

  tables.write('stock.csv', 'code,count\n007,13\n8,34\n');
  await run();
  const edited = [
    { code: '007', count: 13 },
    { code: '8', count: 34 },
  ];
  expect(await rows()).toEqual(edited);
  await rebuild(runner, []);
  expect(await rows()).toEqual(edited);
  expect(readdirSync(join(tables.directory, 'scratch')).filter((name) => !name.startsWith('part_'))).toEqual([]);
});

test('a file that cannot be archived is not put on sale', async () => {
  const { run, rows } = tables.table(ENTRY);
  const { store } = tables.warehouse;
  const upload = store.upload.bind(store);
  vi.spyOn(store, 'upload').mockImplementation((key, file) =>
    key.startsWith('captures/') ? Promise.reject(new Error('the disk is full')) : upload(key, file),
  );
  expect(await run()).toMatchObject({ status: 'failed', message: expect.stringContaining('the disk is full') });
  expect(await rows()).toEqual([]);
});

test('an archived file is refused if it is damaged, and is read in format 1 too', async () => {
  const { run, runner } = tables.table(ENTRY);
  const { store } = tables.warehouse;
  await run();
  const [{ key }] = await listRounds(store);
  const round = await runner.archive.describe(key);
  const { gzip, brotli } = bodyKeys(round.captures[0].hash);
  await store.put(brotli, brotliCompressSync(CSV.replace('12', '13')));
  await expect(runner.archive.read(key)).rejects.toThrow('is damaged');

  await store.delete([brotli]);
  await store.put(gzip, gzipSync(CSV));
  await store.put(key, JSON.stringify({ ...round, format: 1 }));
  expect((await runner.archive.read(key)).captures[0].text()).toBe(CSV);
});

test('the archived copy of an older file is deleted in time', async () => {
  const { run } = tables.table(ENTRY);
  const { store } = tables.warehouse;
  await run();
  tables.write('stock.csv', `${CSV}8,56\n`);
  await run();
  expect(await trimCaptures(store, '2999-01-01', () => 14)).toBe(2);
  expect(await store.list('captures/bodies/')).toHaveLength(1);
});

test('rows stored under other columns or another key are never served', async () => {
  await tables.table(ENTRY).run();
  const asNumbers = tables.table({ ...ENTRY, columns: { code: 'integer', count: 'integer' } });
  expect(await asNumbers.rows()).toEqual([]);
  expect((await asNumbers.run()).message).toContain('line 3 has the same key as line 2');
  expect(tables.warehouse.data.confirmedAt(asNumbers.dataset)).toBeNull();
  expect(await tables.table(ENTRY).rows()).toEqual(ROWS);

  const keyless = tables.table({ ...ENTRY, columns: { code: 'integer' }, key: [] });
  await keyless.run();
  expect(await keyless.rows()).toEqual([{ code: 7 }, { code: 7 }]);
});

test('one accent in a long English file is still UTF-8', async () => {
  const notes = Array.from({ length: 400 }, (_, index) => `The weather in town ${index} is fine\n`).join('');
  tables.write('notes.csv', `note\n${notes}Köln\n`);
  const table = tables.table({ from: 'notes.csv', columns: { note: 'text' }, key: ['note'] }, 'notes');
  await table.run();
  expect((await table.rows())[0]).toEqual({ note: 'Köln' });
});

test('a changed declaration reads the same file again', async () => {
  tables.write('stock.csv', 'code;count\na;1.000\n');
  for (const [decimal, count] of [
    ['point', 1],
    ['comma', 1000],
  ]) {
    const { run, rows } = tables.table({ ...ENTRY, decimal });
    await run();
    expect(await rows()).toEqual([{ code: 'a', count }]);
  }
});

test('a new check is tried on an unchanged file', async () => {
  await tables.table(ENTRY).run();
  const { run, rows } = tables.table({ ...ENTRY, checks: { columns: { count: { max: 20 } } } });
  expect(await run()).toMatchObject({ status: 'quarantined', message: expect.stringContaining('above 20') });
  expect(await rows()).toEqual(ROWS);
});

test('a file that is emptied or cut short leaves the last good rows, until it is accepted', async () => {
  const { run, rows, runner } = tables.table(ENTRY);
  await run();
  for (const [length, cause] of [
    [0, 'it is empty'],
    [11, 'it has 0 rows, and had 2'],
    [19, 'line 3 has 1 cell'],
    [21, 'may be cut short'],
  ]) {
    tables.write('stock.csv', CSV.slice(0, length));
    expect(await run()).toMatchObject({ status: 'quarantined', message: expect.stringContaining(cause) });
    expect(await rows()).toEqual(ROWS);
  }
  await runner.accept('weather');
  expect((await rows())[1].count).toBe(3);
});

test.each([`${CSV}Total,46\n`, 'code;count\r\n007;12\r\n7;34\r\n;\r\n"SUMME:";46\r\n;\r\n\r\n'])(
  'a last row of totals is not loaded as data: %j',
  async (text) => {
    tables.write('stock.csv', text);
    const { run, rows } = tables.table(ENTRY);
    expect(await run()).toMatchObject({ status: 'quarantined', message: expect.stringContaining('row of totals') });
    expect(await rows()).toEqual([]);
  },
);

test('a row called Total is data once it is accepted, and so is a name that only starts like it', async () => {
  const { run, rows, runner } = tables.table(ENTRY);
  tables.write('stock.csv', `${CSV}Total Energies,46\n`);
  expect((await run()).status).toBe('ok');
  tables.write('stock.csv', `${CSV}Total,46\n`);
  expect((await run()).status).toBe('quarantined');
  await runner.accept('weather');
  for (const text of [CSV, `${CSV}Total,47\n`]) {
    tables.write('stock.csv', text);
    expect((await run()).status).toBe('ok');
  }
  expect(await rows()).toContainEqual({ code: 'Total', count: 47 });
});

test('a file that is being written is read only once that has stopped', async () => {
  const { run, rows } = tables.table(ENTRY);
  const append = (code) => appendFileSync(join(tables.directory, 'stock.csv'), `${code},1\n`);
  append('a');
  const running = run();
  const appending = ['b', 'c', 'd'].map(
    (code, index) => new Promise((done) => setTimeout(() => done(append(code)), 30 * index)),
  );
  await Promise.all([running, ...appending]);
  expect(await rows()).toHaveLength(6);
});

test('a URL is asked with its ETag, except after a change of columns', async () => {
  const replies: number[] = [];
  let isDown = false;
  const server = createServer((request, reply) => {
    replies.push(isDown ? 404 : request.headers['if-none-match'] === '"1"' ? 304 : 200);
    reply.writeHead(replies.at(-1), { etag: '"1"' }).end(CSV);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const from = `http://127.0.0.1:${server.address().port}/export?key=secret`;
    const first = tables.table({ ...ENTRY, from });
    await first.run();
    expect((await first.run()).status).toBe('ok');
    const second = tables.table({ ...ENTRY, from, columns: { code: 'text' } });
    await second.run();
    isDown = true;
    expect(await second.run()).toMatchObject({ status: 'failed', message: expect.stringContaining('status 404') });
    expect(replies).toEqual([200, 304, 200, 404]);
    expect(await second.rows()).toEqual([{ code: '007' }, { code: '7' }]);
    expect(JSON.stringify(tables.warehouse.data.release)).not.toContain('secret');
  } finally {
    server.close();
  }
});

test('a script can import zx, runs beside the YAML without secrets, and loads nothing when it fails', async () => {
  vi.stubEnv('ALMANAC_PAYER_KEY', 'secret');
  const { run, rows } = tables.table({ ...ENTRY, from: 'stock.csv.mjs' });
  tables.write(
    'stock.csv.mjs',
    `import { fs } from 'zx'; echo(fs.readFileSync('stock.csv', 'utf8') + (process.env.ALMANAC_PAYER_KEY ?? ''))`,
  );
  expect((await run()).message).toBeNull();
  tables.write('stock.csv.mjs', `console.log('code,count\\nx,1'); throw new Error('the shop is closed')`);
  expect(await run()).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(/exit code 1.*the shop is closed/),
  });
  expect(await rows()).toEqual(ROWS);
});

test('a script is stopped at its limits', async () => {
  const { directory } = tables;
  const options = { directory, saveTo: join(directory, 'printed'), timeoutMs: 60_000, maxBytes: 10 };
  tables.write('endless.mjs', `console.log('x'.repeat(20)); await sleep(60_000)`);
  const script = join(directory, 'endless.mjs');
  await expect(runScript(script, options)).rejects.toThrow('larger than');
  expect(readFileSync(options.saveTo)).toHaveLength(21);
  await expect(runScript(script, { ...options, timeoutMs: 20, maxBytes: 100 })).rejects.toThrow('stopped after');
});

test.each([
  [{ columns: { code: 'string' } }, 'columns.code must be one of text'],
  [{ key: ['id'] }, 'key.0 names id, which is not one of code, count'],
  [{ columns: { code: 'text?' } }, 'key.0 names code, which may be empty'],
  [{ schedule: 'hourly' }, 'schedule must be a cron expression'],
  [{ timezone: 'Oslo' }, 'timezone must name a time zone'],
  [{ timezone: 'BST' }, 'not an abbreviation'],
])('the entry %j is refused', (change, expected) => {
  const [{ path, message }] = tableSchema.safeParse({ ...ENTRY, ...change }).error.issues;
  expect(`${path.join('.')} ${message}`).toContain(expected);
});
