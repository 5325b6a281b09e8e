// Rollback, rebuild and publishing, together with kills, other sources and packs that are off.
import { rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { rebuild } from '../../pipelines/rebuild.ts';
import { rollBack } from '../../pipelines/rollback.ts';
import { publish } from '../../publish/publish.ts';
import { free } from '../../schemas/contract.ts';
import { botHits } from '../../schemas/service/datasets.ts';
import { DAY_MS } from '../../schemas/values/dates.ts';
import { startAlmanac, temporaryDirectory } from '../support/almanac.ts';

async function started(domains, options = {}) {
  const almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: domains }, ...options });
  onTestFinished(() => almanac.close());
  return { almanac, ...almanac.runner.options, stores: await almanac.context.stores() };
}

test('a rebuild retracts nothing that another source logged at the same moment', async () => {
  const { almanac } = await started('security', { sample: ['osv-npm', 'osv-pypi'] });
  for (const id of ['osv-npm', 'osv-pypi'])
    expect(await rebuild(almanac.runner, [id])).toMatchObject({ retracted: [], logged: [] });

  const [{ at }] = await almanac.sql('FROM changes ORDER BY seq DESC');
  const wrong = { at, type: 'advisory.published', subject: 'wrong', provider: null, detail: {} };
  await almanac.runner.options.warehouse.transact(async (tx) => tx.logChange(wrong));
  expect(await rebuild(almanac.runner, ['osv-npm', 'osv-pypi'])).toMatchObject({ retracted: [wrong], logged: [] });
});

test('a rollback is one release, and leaves a source switched off or on', async () => {
  const { almanac, warehouse, settings } = await started('security', { sample: ['kev'] });
  const on = warehouse.data.release.sequence;
  almanac.runner.options.settings = settings.with({ ALMANAC_DISABLED_SOURCES: 'kev' });
  await almanac.runner.register();
  await rollBack(almanac.runner, on, ['kev']);
  expect(warehouse.data.release.sources.kev.switched_off).toBe(true);
  expect(warehouse.data.release.sequence).toBe(on + 2);

  almanac.runner.options.settings = settings;
  await almanac.ingest('kev');
  await rollBack(almanac.runner, on + 1, ['kev']);
  expect(warehouse.data.release.sources.kev.switched_off).toBeUndefined();
});

test('the file of a day that was rolled back is taken down, and returns with the day', async () => {
  const { almanac, warehouse, stores } = await started('briefs');
  const releases = [];
  for (const input of [2, 3]) {
    almanac.serve(/models\.dev/, { openai: { models: { 'gpt-a': { cost: { input, output: 9 } } } } });
    await almanac.ingest('modelsdev');
    almanac.clock.advance(DAY_MS);
    releases.push(warehouse.data.release.sequence);
  }
  const days = async () => {
    await almanac.publish();
    return (await stores.public.list('api/history/')).flatMap(({ key }) => /([\d-]+)\/pricing/.exec(key)?.[1] ?? []);
  };
  expect(await days()).toEqual(['2026-06-14', '2026-06-15']);
  await rollBack(almanac.runner, releases[0], ['modelsdev']);
  expect(await days()).toEqual(['2026-06-14']);
  await rollBack(almanac.runner, releases[1], ['modelsdev']);
  expect(await days()).toHaveLength(2);
});

test.each([
  ['row', (document) => [{ ...document, variants: async () => [] }]],
  ['endpoint', () => []],
])('what a killed publication uploaded is taken down with its %s', async (_, remaining) => {
  const { almanac, warehouse, stores } = await started('none');
  const document = {
    contract: free({
      path: '/api/people/{id}',
      params: z.object({ id: z.string() }),
      response: z.object({}),
      reads: [],
    }),
    variants: async () => ['a', 'b'].map((id) => ({ params: { id } })),
    render: async () => ({}),
  };
  const { site, catalog } = almanac.gate;
  const rendering = { data: warehouse.data, now: almanac.clock.now(), site, listing: catalog.listing };
  const run = (documents) => publish(async () => rendering, { documents, stores });

  const put = stores.private.put.bind(stores.private);
  const killed = vi.spyOn(stores.private, 'put').mockImplementation(async (...given) => {
    if (await stores.public.has('api/people/a.json')) throw new Error('killed');
    return put(...given);
  });
  await expect(run([document])).rejects.toThrow('killed');
  killed.mockRestore();
  await run(remaining(document));
  expect(await stores.public.list('api/people/')).toEqual([]);
});

test('a rebuild keeps what a pack that is off put in the service’s own datasets', async () => {
  const directory = temporaryDirectory();
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const before = await startAlmanac({ env: { ALMANAC_DOMAINS: 'web' }, directory });
  const at = before.clock.now().toISOString();
  await before.runner.options.warehouse.transact(async (tx) => {
    await tx.put(botHits, [{ hour: at, gate: 'cdn-a', bot: 'GPTBot', endpoint: '/', hits: 1, last_at: at }]);
    tx.confirm(botHits, 'cdn-logs', at);
  });
  await before.close();

  const { almanac } = await started('none', { directory });
  for (const id of ['ofac-addresses', 'gate-usage']) await almanac.ingest(id);
  const { notes } = await rebuild(almanac.runner, []);
  expect(await almanac.sql("FROM bot_hits WHERE gate = 'cdn-a'")).toHaveLength(1);
  expect(notes).toEqual([expect.stringContaining('cdn-logs')]);
  await expect(rebuild(almanac.runner, ['gate-usage'])).rejects.toThrow('cdn-logs');
});
