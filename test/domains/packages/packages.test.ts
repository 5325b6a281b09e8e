import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Served } from '../../../demo/world.ts';
import { mcpDays } from '../../../domains/packages/datasets.ts';
import { configuredRegistry } from '../../../domains/packages/sources/npm.ts';
import { addDays, DAY_MS, HOUR_MS } from '../../../schemas/values/dates.ts';
import { startAlmanac } from '../../support/almanac.ts';

let almanac;
beforeAll(async () => {
  almanac = await startAlmanac({ sample: ['github-releases', 'apis-guru'] });
  almanac.serve(/pypi\.org|pypistats|npm-registry/, new Served('', 404));
});
afterAll(() => almanac.close());

const file = (daysAgo, yanked = false) => ({ upload_time_iso_8601: almanac.world.timeAgo(daysAgo), yanked });
const row = (name, isLatest = true, status = 'active') => ({
  server: { name, version: '1' },
  _meta: { 'io.modelcontextprotocol.registry/official': { isLatest, status } },
});
const serveRegistry = (...pages) =>
  almanac.serve(/registry\.modelcontextprotocol/, ({ url }) => {
    const page = Number(url.searchParams.get('cursor'));
    const nextCursor = page + 1 < pages.length ? String(page + 1) : undefined;
    return pages[page] instanceof Served ? pages[page] : { servers: pages[page], metadata: { nextCursor } };
  });

test('releases are counted from their first file, without yanked ones or pre-releases, and logged once', async () => {
  const releases = {
    '1.9.0': [file(0.1), file(40)],
    '1.9.1': [file(20)],
    '2.0.0rc1': [file(5)],
    '2.0.0': [file(3, true)],
    '0.1': [],
  };
  almanac.serve(/pypi\/openai\//, { info: { name: 'OpenAI', version: '1.9.1' }, releases });
  await almanac.ingest('pypi');
  almanac.serve(/pypi\/openai\//, {
    info: { name: 'OpenAI', version: '2.0.1' },
    releases: { ...releases, '2.0.1': [file(2)] },
  });
  await almanac.ingest('pypi');
  await almanac.ingest('pypi');
  expect((await almanac.ask('packages/releases/velocity?package=OPENAI')).packages).toMatchObject([
    {
      previous_version: '1.9.1',
      bump_kind: 'major',
      breaking: true,
      releases_1d: 0,
      releases_7d: 1,
      releases_30d: 2,
      prereleases_30d: 1,
    },
  ]);
  expect(await almanac.sql("SELECT count(*) n FROM changes WHERE subject = 'openai'")).toMatchObject([{ n: 1 }]);
  expect((await almanac.get('/api/packages/releases')).body.packages[0]).not.toHaveProperty('releases_7d');
});

test('an unknown package or an empty filter costs nothing', async () => {
  expect(await almanac.ask('packages/releases/velocity?package=opnai')).toMatchObject({
    no_charge_reason: 'out_of_coverage',
    did_you_mean: ['openai'],
  });
  expect((await almanac.ask('packages/releases/velocity?min_releases_7d=2')).no_charge_reason).toBe('empty_result');
});

test('npm’s latest tag decides, and one registry’s success does not make the other’s rows fresh', async () => {
  almanac.clock.advance(10 * HOUR_MS);
  const time = {
    created: almanac.world.timeAgo(9),
    '1.0.0': almanac.world.timeAgo(9),
    '0.9.1': almanac.world.timeAgo(1),
  };
  almanac.serve(/example\/@langchain%2Fcore/, {
    name: '@langchain/core',
    'dist-tags': { latest: '1.0.0' },
    versions: { '1.0.0': {}, '0.9.1': {} },
    time,
  });
  await almanac.ingest('npm');
  expect(await almanac.ask('packages/releases/velocity?ecosystem=npm')).toMatchObject({
    packages: [{ latest_version: '1.0.0' }],
    freshness: { fresh: true },
    hint: expect.stringContaining('captured on one day'),
  });
  expect((await almanac.ask('packages/releases/velocity?ecosystem=pypi')).freshness.fresh).toBe(false);
  expect((await almanac.ask('packages/releases/velocity')).freshness.fresh).toBe(false);
});

test('the npm registry comes from the user’s configuration', () => {
  const npm_config_userconfig = join(almanac.directory, 'npmrc');
  expect(configuredRegistry({ npm_config_userconfig })).toBe('https://registry.npmjs.org');
  writeFileSync(
    npm_config_userconfig,
    '\ufeff; note\r\n@x:registry=https://x.example\r\nregistry = "https://me:pw@r.example/npm/"\r\n',
  );
  expect(configuredRegistry({ npm_config_userconfig })).toBe('https://r.example/npm');
});

test('momentum with nothing to compare is not charged', async () => {
  almanac.serve(/packages\/mcp\//, { package: 'mcp', data: { last_day: 10, last_week: 70, last_month: 70 } });
  await almanac.ingest('pypistats');
  expect((await almanac.ask('packages/pypi/momentum')).no_charge_reason).toBe('empty_result');
});

test('momentum is last week over the weekly mean of the 23 days before; impossible counts are refused', async () => {
  const counts = { openai: [100, 1400, 3700], anthropic: [100, 700, 3000], mcp: [10, 70, 70], vllm: [1, 900, 800] };
  for (const [name, [last_day, last_week, last_month]] of Object.entries(counts)) {
    almanac.serve(new RegExp(`packages/${name}/`), { package: name, data: { last_day, last_week, last_month } });
  }
  await almanac.ingest('pypistats');
  expect((await almanac.ask('packages/pypi/momentum')).packages).toMatchObject([
    { package: 'openai', prior_weekly_mean: 700, momentum_ratio: 2, direction: 'accelerating' },
    { package: 'anthropic', momentum_ratio: 1, direction: 'steady' },
    { package: 'mcp', momentum_ratio: null, direction: 'unknown' },
  ]);
});

test.each([
  ['no day', [], 'ok', 'ok'],
  ['a day of last week', [3], 'quarantined', 'quarantined'],
  ['one earlier day', [12], 'ok', 'ok'],
  ['three earlier days', [12, 13, 14], 'quarantined', 'ok'],
  ['the last four days', [0, 1, 2, 3], 'quarantined', 'quarantined'],
])('a total is used only if enough days were counted: %s lost', async (_, lost, pypi, npm) => {
  const own = await startAlmanac({ env: { ALMANAC_DOMAINS: 'packages' } });
  const end = '2026-06-13';
  const days = Array.from({ length: 40 }, (_, age) => ({
    day: addDays(end, -age),
    downloads: lost.includes(age) ? 0 : 100,
  }));
  const total = (length) => days.slice(0, length).reduce((all, { downloads }) => all + downloads, 0);
  own.serve(/pypistats/, ({ url }) => {
    const [name, kind] = url.pathname.split('/').slice(3);
    const data = days.flatMap(({ day, downloads }) =>
      downloads ? { category: 'without_mirrors', date: day, downloads } : [],
    );
    const totals = { last_day: total(1), last_week: total(7), last_month: total(30) };
    return { package: name, data: kind === 'recent' ? totals : data.toReversed() };
  });
  own.serve(/api\.npmjs/, ({ url }) => {
    const downloads = url.pathname.includes('/point/') ? total(7) : days.slice(0, 7).toReversed();
    return { package: url.pathname.split('last-week/')[1], end, downloads };
  });
  expect([(await own.ingest('pypistats')).status, (await own.ingest('npm-downloads')).status]).toEqual([pypi, npm]);
  if (pypi === 'ok') {
    expect(await own.sql('SELECT DISTINCT last_day, last_week, last_month FROM pypi_downloads')).toEqual([
      { last_day: 100, last_week: 700, last_month: total(30) },
    ]);
    expect(await own.sql('SELECT DISTINCT last_week FROM npm_downloads')).toEqual([{ last_week: 700 }]);
  }
  await own.close();
});

test('the changelog dates releases by publication, and a tag by when it first appeared', async () => {
  const { events } = await almanac.ask(
    'substrate-changelog/history?from=2026-06-01&to=2026-06-14&event_type=spec_version',
  );
  expect(events.map(({ subject, at }) => [subject, at.slice(0, 10)])).toEqual([
    ['x402', '2026-06-14'],
    ['mcp', '2026-06-08'],
  ]);
  expect((await almanac.ask('substrate-changelog/history?from=2020-01-01&to=2020-01-02')).no_charge_reason).toBe(
    'empty_result',
  );
});

test('a price that a new model lacks is put in words', async () => {
  const detail = { host: 'acme', input: 0.02, output: null };
  await almanac.runner.options.warehouse.transact(async (tx) =>
    tx.logChange({ at: '2026-05-01T00:00:00.000Z', type: 'model.added', subject: 'embed', provider: null, detail }),
  );
  await almanac.gate.warehouse.refresh();
  const { events } = await almanac.ask('substrate-changelog/history?from=2026-05-01&to=2026-05-01');
  expect(events).toMatchObject([{ detail: 'Listed by acme at 0.02 in, no price out (USD per 1M tokens)' }]);
});

test('the versions of x402 are its specification files', async () => {
  const names = ['README.md', 'x402-specification-v1.md', 'x402-specification-v2.md', 'x402-specification-v3.md'];
  almanac.serve(
    /x402\/contents\/specs/,
    names.map((name) => ({ name })),
  );
  await almanac.ingest('github-releases');
  const { protocols } = (await almanac.get('/api/substrate-changelog')).body;
  expect(protocols.find(({ protocol }) => protocol === 'x402').version).toBe('v3');
});

test('the API feed keeps AI entries only', async () => {
  expect(await almanac.ask('api-directory/ai-feed')).toMatchObject({ total: 2, new_this_week: 1 });
});

test('the MCP registry is followed to its last page, counting latest, undeleted names', async () => {
  serveRegistry(
    [row('a', false), row('a'), row('b')],
    [row('c', true, 'deprecated'), row('d', true, 'deleted')],
    [row('e', false)],
  );
  await almanac.ingest('mcp-registry');
  expect((await almanac.get('/api/mcp/registry/snapshot')).body.summary).toMatchObject({
    total: 3,
    by_status: { active: 2, deprecated: 1 },
    complete: true,
    delta_1d: null,
  });
});

test('a failed page, endless pages or a gutted list change nothing', async () => {
  almanac.clock.advance(DAY_MS);
  serveRegistry([row('a'), row('b')], new Served('', 404));
  expect((await almanac.ingest('mcp-registry')).status).toBe('failed');
  almanac.serve(/registry\.modelcontextprotocol/, { servers: [row('a')], metadata: { nextCursor: 'again' } });
  expect((await almanac.ingest('mcp-registry')).message).toMatch(/never end/);
  serveRegistry([row('a')]);
  expect((await almanac.ingest('mcp-registry')).status).toBe('quarantined');
  expect((await almanac.get('/api/mcp/registry/snapshot')).body.summary).toMatchObject({
    total: 3,
    date: '2026-06-14',
  });
});

test('two runs on one day make one point, counted from the day before', async () => {
  serveRegistry([row('a'), row('b')], [row('x'), row('y')]);
  await almanac.ingest('mcp-registry');
  almanac.clock.advance(HOUR_MS);
  await almanac.ingest('mcp-registry');
  expect(await almanac.ask('mcp/registry/series?from=2026-06-13')).toMatchObject({
    points: [
      { has_data: false },
      { total: 3 },
      { total: 4, added: 2, removed_sample: ['c'], captured_at: '2026-06-15T23:00:00.000Z' },
    ],
    delta_in_window: { net: 1 },
  });
});

test('a range in which only the first pages were read is not charged, nor offered as the example', async () => {
  await almanac.runner.options.warehouse.transact(async (tx) => {
    const [day] = await tx.rows(mcpDays);
    await tx.put(
      mcpDays,
      ['2026-06-01', '2026-06-16'].map((date) => ({ ...day, date, complete: false })),
    );
  });
  await almanac.gate.warehouse.refresh();
  expect((await almanac.ask('mcp/registry/series?from=2026-06-01&to=2026-06-01')).no_charge_reason).toBe(
    'empty_result',
  );
  const { endpoints } = (await almanac.get('/api/meta/premium')).body;
  expect(endpoints.find(({ path }) => path.includes('mcp/registry')).example.url).toMatch(/to=2026-06-15$/);
});
