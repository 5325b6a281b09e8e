import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openTables } from '../../support/tables.ts';

const WEATHER = { columns: { city: 'text', day: 'date', celsius: 'number?' }, key: ['city', 'day'] };
const ROWS = [
  { city: 'Tromsø', day: '2026-01-13', celsius: -1234.5 },
  { city: 'Zürich', day: '2026-02-01', celsius: null },
];
const CLEAN = 'city,day,celsius\nZürich,2026-02-01,\nTromsø,2026-01-13,-1234.5\n';
const OBJECTS = ROWS.map((row) => JSON.stringify(row));

let tables;
let count = 0;
beforeAll(async () => {
  tables = await openTables();
});
afterAll(() => tables.close());

/** The rows, or the reason why there are none. */
async function read(content, entry = {}) {
  const { from = 'weather.csv' } = entry;
  tables.write(from, content);
  const table = tables.table({ ...WEATHER, ...entry, from }, `table_${++count}`);
  const { status, message } = await table.run();
  return status === 'ok' ? table.rows() : message;
}

async function values(type, cells, declared = {}) {
  const lines = cells.map((cell, index) => `${index};${cell}\n`).join('');
  const rows = await read(`id;value\n${lines}`, { columns: { id: 'integer', value: type }, key: ['id'], ...declared });
  return typeof rows === 'string' ? rows : rows.map(({ value }) => value);
}

describe('the same rows come from', () => {
  test.each([
    [
      'a European spreadsheet',
      '\ufeffWetter;;;\r\n\r\n City ;DAY;Celsius;\r\nZürich;01.02.2026;;\r\n;;;\r\nTromsø;13.01.2026;-1.234,5;\r\n',
    ],
    [
      'a sep= line and mixed line ends',
      'sep=|\r\ncity|day|celsius\nZürich|01/02/2026|n/a\r\n  \nTromsø|13/01/2026|(1,234.5)',
    ],
    [
      'spaces and spare separators',
      'city, day, celsius\n  "Zürich", 1 Feb 2026, ,\nTromsø , "Jan 13, 2026", -1234.5,\n',
    ],
    ['UTF-16 with tabs', iconv.encode(CLEAN.replaceAll(',', '\t'), 'utf-16le', { addBOM: true })],
    ['windows-1252', iconv.encode(CLEAN, 'windows-1252')],
    ['gzip', gzipSync(CLEAN), 'weather.csv.gz'],
    ['a JSON list', JSON.stringify(ROWS, null, 2), 'weather.json'],
    ['JSON whose keys change their case', OBJECTS.join('\n').replace('"celsius"', '"Celsius"'), 'weather.jsonl'],
    [
      'JSON with a second key like a column’s',
      JSON.stringify(ROWS.map((row) => ({ _city: 'x', ...row }))),
      'weather.json',
    ],
    ['a list in an object', JSON.stringify({ tags: ['a'], meta: { page: {} }, data: ROWS }), 'weather.json'],
    ['JSON Lines', `\ufeff${OBJECTS.join('\r\n\r\n')}`, 'weather.ndjson'],
  ])('%s', async (_, content, from = 'weather.csv') => {
    expect(await read(content, { from })).toEqual(ROWS);
  });

  test('Parquet, unless it is cut short', async () => {
    const { engine } = tables.warehouse;
    const file = join(engine.directory, 'made.parquet');
    await engine.all(`COPY (FROM (VALUES ('Zürich', DATE '2026-02-01', NULL), ('Tromsø', DATE '2026-01-13', -1234.500))
      given(City, day, celsius)) TO '${file}'`);
    const entry = { from: 'weather.parquet', decimal: 'comma' };
    expect(await read(readFileSync(file), entry)).toEqual(ROWS);
    expect(await read(readFileSync(file).subarray(0, -20), entry)).toMatch(/not a whole Parquet file/);
  });
});

describe('values', () => {
  test.each([
    ['text', ['007', 'NA', '"a;""b"""', '1.10'], {}, ['007', 'NA', 'a;"b"', '1.10']],
    ['integer', ['-7', '+7', '3.0', '1 234', '1,234,567', '12-'], {}, [-7, 7, 3, 1234, 1234567, -12]],
    ['number', ['1.234', '2,5', '−1,5E3', '1.234,5'], {}, [1234, 2.5, -1500, 1234.5]],
    ['number', ['1.234', '1,234'], { decimal: 'point' }, [1.234, 1234]],
    ['boolean', ['TRUE', 'no', '1', 'FALSCH'], {}, [true, false, true, false]],
    [
      'date',
      ['01/02/2026', '2026/3/4', '20260506', '7-Aug-26', '2026-09-10T00:00:00+02:00'],
      { dates: 'month-first' },
      ['2026-01-02', '2026-03-04', '2026-05-06', '2026-08-07', '2026-09-10'],
    ],
    [
      'timestamp',
      ['2026-01-02 03:04:05', '2026-01-02T03:04:05.5-0530', '1/13/2026 12:30 AM', '1767323045'],
      {},
      ['2026-01-02T03:04:05.000Z', '2026-01-02T08:34:05.500Z', '2026-01-13T00:30:00.000Z', '2026-01-02T03:04:05.000Z'],
    ],
    [
      'timestamp',
      ['2026-07-01 12:00:00', '2026-07-01T12:00:00Z'],
      { timezone: 'Europe/Oslo' },
      ['2026-07-01T10:00:00.000Z', '2026-07-01T12:00:00.000Z'],
    ],
  ])('%s %j %j', async (type, cells, declared, expected) => {
    expect(await values(type, cells, declared)).toEqual(expected);
  });

  test.each([
    ['integer', '1.5', {}, 'not a whole number'],
    ['integer', '0x10', {}, 'not a whole number'],
    ['integer', '9007199254740993', {}, 'as text to keep every digit'],
    ['number', 'inf', {}, 'not a number'],
    ['number', '1.234', {}, '"decimal: point" (to read it as 1.234) or "decimal: comma" (to read it as 1234)'],
    ['number', '1.5', { decimal: 'comma' }, 'not a number with a decimal comma'],
    ['date', '01/02/2026', {}, '"dates: day-first" (to read it as 2026-02-01) or "dates: month-first"'],
    ['date', '13.02.26', {}, 'has a year of two digits'],
    ['date', '2026-02-30', {}, 'not a date'],
    ['date', '2026-02-03 23:00', {}, 'not a date'],
    ['timestamp', '2026-02-03 10:00:00 EST', {}, 'not a time'],
    ['timestamp', '2026-10-25 02:30:00', { timezone: 'Europe/Oslo' }, 'has twice'],
  ])('%s %s %j is refused', async (type, cell, declared, cause) => {
    const message = await values(type, [cell], declared);
    expect(message).toContain(`weather.csv: line 2: value is "${cell}"`);
    expect(message).toContain(cause);
  });

  test('a convention that shows only far down the file holds for all of it', async () => {
    const cells = [...Array(2500).fill('01/02/2026'), '13/02/2026'];
    expect((await values('date', cells))[0]).toBe('2026-02-01');
  });
});

test.each([
  ['Title\n\ncity,day,celsius\r\n"Os\r\nlo",2026-01-01,1\r\n\r\nBergen,,2\r\n', 'line 7: day is empty'],
  [
    'city,day,celsius\nOslo,2026-01-01,1\n\nBergen,2026-01-01,2\nOslo,1 Jan 2026,3\n',
    'line 5 has the same key as line 2',
  ],
  ['city,day,celsius\nOslo,2026-01-01,1\nBergen,2026-01-01', 'line 3 has 2 cells, but the header has 3'],
  ['city,day,celsius\nOslo,2026-01-01,1\nBergen,2026-01-01,1,\n', 'line 3 has 4 cells'],
  ['city,day,celsius\nOslo,2026-01-01,1\nBergen,2026-01-01,"1', 'line 3 has a quote that is never closed'],
  ['city,date,celsius\nOslo,2026-01-01,1\n', 'it has no column day. Its columns are: city, date, celsius'],
  ['city,day,day,celsius\n', 'its columns 2 and 3 could both be day'],
  ['<!DOCTYPE html><p>Sign in', 'an HTML or XML page'],
  [`[\n${OBJECTS[0]},\n${OBJECTS[1]}`, 'a bracket is never closed', 'weather.json'],
  [`[\n${OBJECTS[0]},\n\n${OBJECTS[0]}]`, 'line 4 has the same key as line 2', 'weather.json'],
  [`${OBJECTS[0]}\n\n{"city": Oslo}\n`, 'line 3 starts a row that is not valid JSON', 'weather.jsonl'],
  [`${OBJECTS[0]}\noops\n`, 'line 2 is not a JSON object', 'weather.jsonl'],
])('%j is refused: %s', async (content, cause, from = 'weather.csv') => {
  expect(await read(content, { from })).toContain(cause);
});
