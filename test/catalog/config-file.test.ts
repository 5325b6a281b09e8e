import { afterAll, expect, test } from 'vitest';
import { configFileOf, loadCatalog, pinnedSettings, withoutConfig } from '../../cli/load-catalog.ts';
import { Settings } from '../../platform/settings.ts';
import { ownFolder, WEATHER_TABLE } from '../support/own-folder.ts';

const folder = ownFolder();
afterAll(folder.remove);
/** Its path is on line 8, its summary on 9, and these lines from 10. */
const endpoint = (path, ...lines) =>
  `${WEATHER_TABLE}endpoints:\n  ${path}:\n    summary: Readings\n${lines.map((line) => `    ${line}\n`).join('')}`;
const query = (sql, ...lines) => endpoint('/api/w', `sql: ${sql}`, ...lines);
const own = ({ listing }) => listing.contracts.filter(({ domain }) => domain === 'tables');

test.each([
  ['tabels: {}', 1, 'tabels: is not a known key. Did you mean tables?'],
  ['domains: [modles]', 1, 'there is no built-in pack modles. Did you mean models?'],
  ['', 1, 'the file is empty'],
  ['domains: models', 1, 'must be a list'],
  ['tables:\n\tweather: 1', 2, 'Indent with spaces'],
  ['domains: []\ndomains: []', 2, 'unique'],
  [`${WEATHER_TABLE}    schedule: */5 * * * *`, 7, 'starts with * in quotes'],
  [WEATHER_TABLE.replace('key:', 'keys:'), 6, 'tables.weather.keys: is not a known key. Did you mean key?'],
  [WEATHER_TABLE.replace('number', 'float'), 5, 'celsius: must be one of text'],
  [WEATHER_TABLE.replace('weather:', 'changes:'), 3, 'the pack service has a table or source of this name'],
  [query('FROM weather', 'credit: 1'), 11, 'Did you mean credits?'],
  [endpoint('/api/w'), 8, 'sql: is required'],
  [endpoint('/weather', 'sql: FROM weather'), 8, 'a path is /api/NAME'],
  [endpoint('/api/premium/w', 'sql: FROM weather'), 8, 'needs credits'],
  [query('FROM weather', 'credits: 1'), 8, 'must start with /api/premium/'],
  [query('FROM weather', 'max_age: 1h'), 11, 'needs credits'],
  [query('FROM weather', 'max_age: 36'), 11, 'as in 36h'],
  [endpoint('/api/Health', 'sql: FROM weather'), 8, 'clashes with /api/health of the pack service'],
  [endpoint('/api/payment/w', 'sql: FROM weather'), 8, 'keeps this path'],
  [endpoint('/api/w/{city}', 'sql: FROM weather'), 8, '{city} is not declared'],
  [
    query('FROM weather WHERE city = $citi', 'params: { city: text }'),
    10,
    '$citi is not declared under params. Did you mean city?',
  ],
  [query(`SELECT '$city' AS a`, 'params: { city: text? }'), 10, 'the query has no $city'],
  [query('FROM weather WHERE city = ?'), 10, 'as $name'],
  [query('FROM weather WHERE day = $day', 'params: { day: date }'), 8, 'example: day is required'],
  [
    query('FROM weather WHERE day = $day', 'params: { day: date }', 'example: { day: 13.6.2026 }'),
    12,
    'day must be a date',
  ],
  [query('FROM weather WHERE day = $day', 'params: { day: date? }', 'example: { dy: 1 }'), 12, 'Did you mean day?'],
  [query('FROM weather WHERE day = $day', 'params: { day: when }'), 11, 'must be one of text'],
  [
    query('FROM weather WHERE day = $day', 'params: { day: { type: date, descripton: x } }'),
    11,
    'Did you mean description?',
  ],
  [query('DELETE FROM weather'), 10, 'must be a single SELECT'],
  [query(`|\n      FROM weather\n      WHERE day >= '13.01.2026'`), 12, `'13.01.2026' cannot be read as DATE`],
  [query(`FROM weather WHERE celsius IN ('1,5', '2')`), 10, `'1,5' cannot be read as DOUBLE`],
  [query('SELECT 1; SELECT 2'), 10, 'must be a single SELECT'],
  [query('|\n      SELECT city\n      FORM weather'), 12, 'syntax error at or near "weather"'],
  [query('|\n      SELECT city\n      FROM wether'), 12, 'there is no table wether. Did you mean weather?'],
  [query('|\n      SELECT city\n      FROM weather\n      WHERE celcius > 1'), 13, /"celcius" not found.*celsius/],
  [query('FROM offers'), 10, 'load its pack under domains'],
  [query('FROM information_schema.tables'), 10, 'there is no table information_schema.tables'],
  [query(`FROM read_csv('weather.csv')`), 10, 'read_csv() cannot be used'],
  [query('SELECT city FROM weather ORDER BY city, #2'), 10, 'YAML ends it at the #'],
  ['packs: [./none.mjs]', 1, 'none.mjs is not a file that can be read'],
])('a mistake is named with its line and cause (%#)', async (yaml, line, cause) => {
  const message = await folder.refusal(yaml);
  expect(message).toMatch(cause);
  expect(message).toMatch(new RegExp(`^almanac\\.yaml:${line}: `));
});

test('the file means the same however it was saved', async () => {
  const yaml = query(
    `|\n      SELECT 'Tromsø; -- ø' AS a, $zip AS zip; -- all`,
    'params: { zip: text }',
    'example: { zip: 0150 }',
  );
  const crlf = yaml.replaceAll('\n', '\r\n');
  const meanings = [];
  const pasted = `\`\`\`yaml\n${yaml.replace('    sql: ', '\u00a0\u00a0  sql:\u00a0')}\`\`\`\n`;
  for (const saved of [yaml, pasted, `\ufeff${crlf}`, Buffer.from(`\ufeff${crlf}`, 'utf16le')]) {
    const [{ revision, example }] = own(await folder.load(saved));
    meanings.push([revision, example()]);
  }
  expect(meanings).toEqual(Array(4).fill([meanings[0][0], { zip: '0150' }]));
});

test.each([
  ['FROM weather JOIN changes ON true JOIN weather AS twin USING (city)', ['weather', 'changes']],
  ['WITH changes AS (FROM weather) FROM changes', ['weather']],
  ['WITH weather AS (FROM weather WHERE celsius > 0) FROM weather', ['weather']],
])('%s reads %j', async (sql, names) => {
  expect(own(await folder.load(query(sql)))[0].reads.map(({ name }) => name)).toEqual(names);
});

test('the SQL may join a built-in pack, and the setting overrides the file’s domains', async () => {
  const yaml = query('SELECT model FROM offers JOIN weather ON host = city');
  const { domains } = await folder.load(yaml, { ALMANAC_DOMAINS: 'models' });
  expect(domains.find(({ name }) => name === 'tables').needs).toEqual(['models']);
});

test('a child process builds its parent’s catalog, whatever has been edited or added since', async () => {
  const parent = await folder.load(query('SELECT 1 AS n'));
  folder.write('almanac.yaml', 'broken: [');
  const child = await loadCatalog(new Settings(pinnedSettings(parent)));
  expect([own(child).length, child.listing.revision]).toEqual([1, parent.listing.revision]);

  const bare = await loadCatalog(withoutConfig(new Settings({ ...folder.env, ALMANAC_DOMAINS: 'none' })));
  expect(configFileOf(new Settings({ ...folder.env, ...pinnedSettings(bare) }))).toBeUndefined();
});
