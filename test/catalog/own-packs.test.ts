import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startAlmanac } from '../support/almanac.ts';
import { ownFolder } from '../support/own-folder.ts';

const folder = ownFolder();
afterAll(folder.remove);
const YAML = 'domains: []\npacks: [./mine.mjs]';
const packOf = (
  body,
) => `export default async ({ dataset, historyDataset, source, free, paid, z, params, sql, datasetsOf, coverageOf, observedDays }) => {
  const table = { name: 'levels', key: ['port'], columns: { port: z.string(), metres: z.number() } };
  const page = { path: '/api/levels', summary: 'A test', answer: () => ({}) };
  ${body} };`;

test.each([
  ['export const pack = 1;', 'its default export must be (almanac) => definition'],
  [packOf(''), 'must return the definition'],
  [packOf('missing();'), 'missing is not defined'],
  [packOf(`return { name: 'a', endpoint: [] };`), 'pack a: endpoint is not a known key. Did you mean endpoints?'],
  [packOf(`return { name: 'a', endpoints: [page] };`), 'endpoints.0 must be made by free() or paid()'],
  [packOf(`dataset({ ...table, key: ['id'] });`), 'dataset levels: its key id is not one of its columns'],
  [packOf(`dataset({ ...table, columns: { port: 'text' } });`), 'columns.port must be a type from z or params'],
  [packOf(`source({ id: 's', writes: [dataset(table)] });`), 'source s: give it a url or a fetch'],
  [packOf(`source({ id: 's', url: 'x', writes: [dataset(table)], schedule: 'hourly' });`), 'must be a cron expression'],
  [packOf(`paid({ ...page, path: '/api/premium/a' });`), 'paid /api/premium/a: credits is required'],
  [packOf(`paid({ ...page, path: '/api/premium/a', credits: 1, hasTable: true });`), 'hasTable needs a response'],
  [
    packOf(`paid({ ...page, path: '/api/premium/a', credits: 1, hasTable: true, response: { n: z.int() } });`),
    'hasTable needs a response',
  ],
  [packOf(`free({ ...page, path: '/api/a/{id}' });`), '{id} is not declared in params'],
  [packOf(`free({ ...page, params: { id: params.id() } });`), 'its example needs id'],
  [
    packOf(`return { name: 'a', endpoints: [free({ ...page, path: '/api/health' })] };`),
    'declared twice: by service and by a',
  ],
  [packOf('coverageOf(3, 7);'), 'coverageOf takes a list of days'],
  [packOf(`coverageOf(['2026-06-14T12:00:00.000Z'], 7);`), 'coverageOf takes a list of days'],
  [packOf(`coverageOf(['2026-06-14']);`), 'the number of days asked for'],
  [packOf(`return { name: 'a', needs: ['b'] };`), 'needs b, and there is no such pack'],
])('a malformed pack is refused with the cause (%#)', async (code, cause) => {
  folder.write('mine.mjs', code);
  const message = await folder.refusal(YAML);
  expect(message).toMatch(/^almanac\.yaml:2: packs\.0: /);
  expect(message).toContain(cause);
});

test('a pack brings the built-in packs that it needs, and may read their datasets', async () => {
  folder.write(
    'mine.mjs',
    packOf(`const { offers } = await datasetsOf('models');
    return { name: 'a', needs: ['models'], endpoints: [free({ ...page, reads: [offers] })] };`),
  );
  const { domains } = await folder.load(YAML);
  expect(domains.find(({ name }) => name === 'a').endpoints[0].contract.reads[0].name).toBe('offers');
  expect(domains.map(({ name }) => name)).toContain('models');
});

test.each([
  ['dataset', 1],
  ['historyDataset', 2],
])('a source with only a url fills a %s, and a bad reply leaves it as it was', async (kind, rows) => {
  folder.write(
    'mine.mjs',
    packOf(
      `return { name: 'a', sources: [source({ id: 's', url: 'https://tides.example/all', writes: [${kind}(table)] })] };`,
    ),
  );
  const almanac = await startAlmanac({ catalog: await folder.load(YAML) });
  const run = (reply) => {
    almanac.serve(/tides\.example/, reply);
    almanac.clock.advance(1000);
    return almanac.ingest('s');
  };
  try {
    const brest = (metres) => ({ port: 'brest', metres });
    for (const metres of [1, 2]) expect(await run([brest(metres)])).toMatchObject({ status: 'ok' });
    expect((await run([brest(3), brest(4)])).message).toContain('two rows have the key ["brest"]');
    expect((await run([])).message).toContain('it lists no rows');
    expect(await almanac.sql('SELECT count(*) AS rows, max(metres) AS most FROM levels')).toEqual([{ rows, most: 2 }]);
  } finally {
    await almanac.close();
  }
});

test('an unchanged history is charged for once its source has been read on a second day', async () => {
  folder.write(
    'mine.mjs',
    packOf(`const series = paid({ ...page, path: '/api/premium/levels', credits: 2, alsoReads: [observedDays],
      answer: async (_, { data }) => ({ days: (await data.rows(observedDays, sql\`source = 's'\`)).map(({ date }) => date) }),
      evidence: ({ days }) => coverageOf(days, 7) });
    const gauges = source({ id: 's', url: 'https://tides.example/all', writes: [historyDataset(table)] });
    return { name: 'a', sources: [gauges], endpoints: [series] };`),
  );
  const almanac = await startAlmanac({ catalog: await folder.load(YAML) });
  try {
    almanac.serve(/tides\.example/, [{ port: 'brest', metres: 1 }]);
    for (const [days, credits] of [
      [1, 0],
      [2, 2],
    ]) {
      await almanac.ingest('s');
      const { body } = await almanac.paid('/api/premium/levels');
      expect(body).toMatchObject({ coverage: { days_with_data: days }, billing: { credits_charged: credits } });
      almanac.clock.advance(86_400_000);
    }
  } finally {
    await almanac.close();
  }
});

test('rows stored under another column type are not read', async () => {
  const seen = [];
  for (const type of ['number', 'string']) {
    folder.write(
      'mine.mjs',
      packOf(`const levels = dataset({ ...table, columns: { ...table.columns, metres: z.coerce.${type}() } });
      return { name: 'a', sources: [source({ id: 's', url: 'https://tides.example/all', writes: [levels] })] };`),
    );
    const almanac = await startAlmanac({ catalog: await folder.load(YAML), directory: join(folder.path, 'data') });
    almanac.serve(/tides\.example/, [{ port: 'brest', metres: 1 }]);
    seen.push(await almanac.sql('SELECT metres FROM levels'));
    await almanac.ingest('s');
    seen.push(await almanac.sql('SELECT metres FROM levels'));
    await almanac.close();
  }
  expect(seen).toEqual([[], [{ metres: 1 }], [], [{ metres: '1' }]]);
});
