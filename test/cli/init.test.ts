import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { init } from '../../cli/commands/init.ts';
import { Settings } from '../../platform/settings.ts';
import { startAlmanac } from '../support/almanac.ts';
import { ownFolder } from '../support/own-folder.ts';

const folder = ownFolder();
afterAll(folder.remove);

async function initFor(name, content, flags = {}) {
  rmSync(folder.env.ALMANAC_CONFIG, { force: true });
  folder.write(name, content);
  utimesSync(join(folder.path, name), 1, 1);
  const printing = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  await init({ words: [join(folder.path, name)], flags, settings: new Settings(folder.env) }).finally(() =>
    printing.mockRestore(),
  );
  return readFileSync(folder.env.ALMANAC_CONFIG, 'utf8');
}

test('a European sheet is served as init describes it, and sold once the last lines are uncommented', async () => {
  const sheet =
    '\ufeffMessungen;;;\r\n;;;\r\nOrder;Tag;Grad °C;PLZ\r\nKöln: "A";13.06.2026;1.234,5;01067\r\n;;;\r\nOslo;14.06.2026;;0150\r\n';
  const yaml = await initFor('Select.csv', sheet);
  const almanac = await startAlmanac({ catalog: await folder.load(yaml.replace(/^ {2}# (?!To sell)/gm, '  ')) });
  try {
    expect(await almanac.ingest('my_select')).toMatchObject({ status: 'ok' });
    const oslo = { order: 'Oslo', tag: '2026-06-14', grad_c: null, plz: '0150' };
    const cologne = { order: 'Köln: "A"', tag: '2026-06-13', grad_c: 1234.5, plz: '01067' };
    expect((await almanac.get('/api/my_select')).body.rows).toEqual([cologne, oslo]);
    expect(await almanac.ask('my_select/Oslo')).toMatchObject({ rows: [oslo], billing: { credits_charged: 1 } });
  } finally {
    await almanac.close();
  }
});

test('a date that could be either way round asks for a flag, which is then written down', async () => {
  const sheet = 'id,day\n1,01/02/2026\n';
  await expect(initFor('days.csv', sheet)).rejects.toThrow(
    'days.csv: day is "01/02/2026", which could be day-first or month-first. Add --dates day-first (to read it as ' +
      '2026-02-01) or --dates month-first (to read it as 2026-01-02) to this command',
  );
  expect(await initFor('days.csv', sheet, { dates: 'day-first' })).toContain('    dates: day-first\n');
});

test('dates that a spreadsheet saved as day numbers are not taken for integers', async () => {
  await expect(initFor('a.csv', 'id,day\n1,46035\n2,46036\n')).rejects.toThrow(
    'a.csv: day is "46035", which looks like a spreadsheet’s number for a date',
  );
  expect(await initFor('a.csv', 'day,salary\n1,46035\n2,46036\n')).toMatch(/day: integer\s+salary: integer/);
});

test('a stray value that makes a column text is pointed out', async () => {
  expect(await initFor('a.csv', 'id,kg\na,1.5\nb,2\nc,about 3\n')).toContain(
    'kg: text # Most are numbers, but not "about 3"',
  );
});

test('digits that a number would lose are pointed out, and part numbers stay text', async () => {
  const sheet = 'id,ether,sum,part\na,1.123456789012345678,0.30000000000000004,12E3\nb,2,1.500000000000000000,7001\n';
  expect(await initFor('a.csv', sheet)).toMatch(
    /ether: number # Rounds "1.123456789012345678".*\s+sum: number\s+part: text\n/,
  );
});

test.each([
  ['wrapped headers', '"Price\n(€)","Price\n($)"\nx,1\n'],
  ['a key of two lines', 'address,n\n"Storgata 1\nOslo",1\n'],
  ['a key called constructor', 'constructor,points\nFerrari,1\n'],
])('what it writes for %s can be started', async (_, sheet) => {
  const yaml = await initFor('a.csv', sheet);
  const { listing } = await folder.load(yaml.replace(/^ {2}# (?!To sell)/gm, '  '));
  expect(listing.contracts.some(({ path }) => path.startsWith('/api/premium/a/'))).toBe(true);
});

test('an almanac.yaml is never overwritten', async () => {
  folder.write('almanac.yaml', 'domains: []\n');
  await expect(init({ words: [], flags: {}, settings: new Settings(folder.env) })).rejects.toThrow('is there already');
});
