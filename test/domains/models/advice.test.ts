import { afterAll, beforeAll, expect, test } from 'vitest';
import { examine } from '../../../cli/commands/doctor.ts';
import { zipOf } from '../../../domains/common/sample/zip.ts';
import { MINUTE_MS } from '../../../schemas/index.ts';
import { startAlmanac } from '../../support/almanac.ts';
import { poll } from '../status/pages.ts';

const sold = (input, { cache_read, context = 200_000, ...extra } = {}) => ({
  cost: { input, output: input, cache_read },
  limit: { context },
  tool_call: true,
  release_date: '2025-01-01',
  ...extra,
});
const recent = { release_date: '2026-05-01' };
const open = { open_weights: true };
const lite = (litellm_provider, usd, extra) => ({
  litellm_provider,
  input_cost_per_token: usd / 1e6,
  output_cost_per_token: usd / 1e6,
  ...extra,
});
const going = { deprecation_date: '2026-09-01' };
const notice = (provider, model_id, shutdown_date, replacement) => ({
  provider,
  model_id,
  shutdown_date,
  announcement_date: '2026-01-01',
  replacement_models: replacement && [replacement],
});
const NOTICES = [
  notice('Azure', 'gpt-5', '2027-06-01'),
  notice('Azure', 'gpt-6', '2026-03-01'),
  notice('Azure', 'gpt-2', '2027-06-01'),
  notice('xAI', 'grok-1', '2026-05-01'),
  notice('Google', 'gemini-1', '2026-07-01'),
  notice('OpenAI', 'gpt-0-tiny', '2026-02-01', 'gpt-7-codex-nano'),
  notice('OpenAI', 'gpt-7.1-codex-nano', '2026-03-01', 'gpt-2-mini'),
  notice('OpenAI', 'gpt-0', '2026-02-01', 'gpt-never'),
  notice('OpenAI', 'computer-use-preview', '2026-09-01'),
];

const CATALOG = {
  openai: {
    'gpt-1': sold(5),
    'gpt-1-nano': sold(0.1),
    'gpt-2': sold(9, recent),
    'gpt-2-mini': sold(4, { ...recent, context: 1_000_000 }),
    'gpt-3': sold(5, recent),
    'gpt-4': sold(90, { release_date: '2026-06-01' }),
    'gpt-5': sold(8),
    'gpt-6': sold(8),
    'gpt-0': sold(9),
    'gpt-0-tiny': sold(1, { release_date: '2026-06-01' }),
  },
  anthropic: { 'claude-b': sold(3), 'claude-1-haiku-latest': sold(1), 'claude-1-haiku-20240101': sold(1) },
  'amazon-bedrock': {
    'anthropic.claude-b': sold(3),
    'global.anthropic.claude-b': sold(3),
    'us.anthropic.claude-b': sold(3.3),
  },
  azure: {
    'computer-use-preview': sold(3),
    'claude-b': sold(3),
    'deepseek-d': sold(0.2, open),
    'gpt-2': sold(9, recent),
    'gpt-5': sold(8),
    'gpt-6': sold(8),
  },
  google: { 'gemini-1': sold(2) },
  'google-vertex': { 'gemini-1': sold(2) },
  deepinfra: { 'llama-9-8b': sold(0.5, open), 'deepseek-old': sold(0.5, open) },
  'azure-cognitive-services': { 'claude-b': sold(3) },
  deepseek: { 'deepseek-d': sold(1, { ...open, cache_read: 0.01 }) },
  groq: { 'Org/DeepSeek-D': sold(0.5, { ...open, tool_call: false, context: 8000 }) },
  ...Object.fromEntries(['a', 'b', 'c', 'd'].map((host) => [host, { 'gpt-4': sold(90, recent) }])),
};
const LITELLM = {
  'gpt-1': lite('openai', 5, going),
  'gpt-1-nano': lite('openai', 0.1, going),
  'gpt-3': lite('openai', 5, { mode: 'responses' }),
  'codex-0': lite('openai', 1),
  'claude-1-haiku-20240101': lite('anthropic', 1, going),
  'azure/gpt-6-2024-05-13': lite('azure', 16),
  'azure_ai/grok-1': lite('azure_ai', 3),
  'deepseek/deepseek-old': lite('deepseek', 0.1),
  'deepinfra/llama-9-8b': lite('deepinfra', 0.5),
  'groq/org/deepseek-d': lite('groq', 0.5),
};
const csv = (column, rows) => [`Model version,${column},Release date`, ...rows].join('\n');
const ARCHIVE = {
  ...Object.fromEntries(
    ['gpqa_diamond', 'math_level_5', 'otis_mock_aime_2024_2025'].map((name) => [`${name}.csv`, csv('mean_score', [])]),
  ),
  'benchmark_metadata.csv':
    'benchmark,source_file,superseded_by\nFM,frontiermath.csv,FM v2\nFM v2,frontiermath_v2.csv,',
  'frontiermath.csv': csv('mean_score', ['gpt-1,0.1,2025-01-01']),
  'frontiermath_v2.csv': csv('mean_score', ['gpt-2,0.7,2026-05-01']),
  'swe_bench_verified.csv': csv('mean_score', [
    'gpt-2,0.8,2026-05-01',
    'gpt-3,0.9,2026-05-01',
    'gpt-2-mini,0.7,2026-05-01',
    'claude-b,0.6,2025-01-01',
    'deepseek-d,0.4,2025-01-01',
  ]),
  'simpleqa_verified.csv': csv('mean_score', ['claude-b,0.5,2025-01-01']),
};

let almanac;
let epochRun;
const ids = ({ recommendations }) => recommendations.map(({ model }) => `${model.host}/${model.listing}`);

beforeAll(async () => {
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'models' } });
  const load = (source, url, reply) => {
    almanac.clock.advance(MINUTE_MS);
    almanac.serve(url, reply);
    return almanac.ingest(source);
  };
  const catalog = (hosts) => Object.fromEntries(Object.entries(hosts).map(([host, models]) => [host, { models }]));
  await load('litellm', /model_prices/, LITELLM);
  await load('modelsdev', /models\.dev/, catalog({ ...CATALOG, openai: { ...CATALOG.openai, 'codex-0': sold(1) } }));
  await load('modelsdev', /models\.dev/, catalog(CATALOG));
  const pricing = { prompt: '0.0000002', completion: '0.0000002' };
  await load('openrouter', /openrouter\.ai/, { data: [{ id: 'meta-llama/llama-9-8b', name: 'Llama', pricing }] });
  await load('deprecations', /deprecations\.info/, NOTICES);
  epochRun = await load('epoch', /benchmark_data/, zipOf(ARCHIVE));
  await poll(almanac);
});
afterAll(() => almanac.close());

test('the cheapest host is for the caller’s mix, is never a lone outlier, and says what is lost', async () => {
  const path = 'inference/cost-verdict?model=deepseek-d&current_provider=deepseek&output_tokens=0';
  expect(await almanac.ask(`${path}&input_tokens=100000000`)).toMatchObject({
    cheapest: { provider: 'groq', listing: 'Org/DeepSeek-D', monthly_cost_usd: 50 },
    unconfirmed: [{ provider: 'azure', monthly_cost_usd: 20 }],
    recommendation: expect.stringMatching(
      /groq saves 50 USD.*context is 8000.*no tool-use.*no listed loss is deepseek/,
    ),
  });
  // 10 × 1 + 90 × 0.01, against 100 × 0.5.
  expect(await almanac.ask(`${path}&input_tokens=10000000&cache_read_tokens=90000000`)).toMatchObject({
    ranking: [{ provider: 'deepseek', monthly_cost_usd: 10.9 }, { monthly_cost_usd: 50 }],
    recommendation: expect.stringContaining('Stay with deepseek'),
  });
});

test('a router’s price for an open model is no saving, unless the caller is already there', async () => {
  const path = 'inference/cost-verdict?model=llama-9-8b&monthly_tokens=10000000&current_provider=';
  expect(await almanac.ask(`${path}deepinfra`)).toMatchObject({
    ranking: [{ provider: 'deepinfra', monthly_cost_usd: 5 }],
    unconfirmed: [{ provider: 'openrouter', monthly_cost_usd: 2 }],
  });
  expect((await almanac.ask(`${path}openrouter`)).recommendation).toContain('Stay with openrouter');
});

test.each([
  ['gpt-5', 'whose end is a year off', { openai: [], azure: ['it shuts down there on 2027-06-01'] }],
  ['gpt-6', 'whose undated snapshot went with its plain name', { openai: [] }],
  [
    'gemini-1',
    'that has given no date',
    { vertex: [expect.stringContaining('google’s own shutdown date is 2026-07-01')] },
  ],
  ['grok-1', 'that only LiteLLM lists after the maker’s shutdown', {}],
])('the cost verdict on %s at a cloud %s', async (model, _, caveats) => {
  const { ranking = [] } = await almanac.ask(`inference/cost-verdict?model=${model}`);
  expect(Object.fromEntries(ranking.map((one) => [one.provider, one.caveats]))).toEqual(caveats);
});

test.each([
  ['gpt-0', 'gpt-2', 'gpt-never'],
  ['gpt-0-tiny', 'gpt-2-mini', 'gpt-7-codex-nano'],
])('%s, whose announced replacement no catalog lists, is sent to %s', async (model, id, unlisted) => {
  expect(await almanac.ask(`model-migration-verdict?model=${model}`)).toMatchObject({
    successor: { id, method: 'heuristic' },
    recommendation: expect.stringContaining(`No catalog lists ${unlisted}`),
  });
});

test('a successor stays at a cloud where its own end is far off', async () => {
  const { successor, drop_in_note } = await almanac.ask('model-migration-verdict?model=azure/gpt-6');
  expect([successor.id, drop_in_note]).toEqual(['gpt-2', expect.stringContaining('Same host')]);
});

test('a successor has the same API and class, or there is said to be none', async () => {
  expect((await almanac.ask('model-migration-verdict?model=gpt-1')).successor).toMatchObject({ id: 'gpt-2' });
  expect(await almanac.ask('model-migration-verdict?model=gpt-1-nano')).toMatchObject({
    successor: null,
    recommendation: expect.stringContaining('No successor of the same class and API'),
  });
});

test.each(['claude-1-haiku-latest', 'codex-0', 'computer-use-preview'])(
  '%s, whose snapshot is ending or which a catalog dropped, gets no all-clear',
  async (model) => {
    expect((await almanac.ask(`model-migration-verdict?model=${model}`)).verdict).toBe('MIGRATE_SOON');
  },
);

test('failover names each cloud once, by an id that it takes', async () => {
  const { failover_to, alternatives } = await almanac.ask(
    'failover-verdict?from=anthropic&model=claude-b&hosts=aws,azure',
  );
  const named = [failover_to, ...alternatives].map(({ model }) => `${model.host}/${model.listing}`);
  expect(named.sort()).toEqual(['azure/claude-b', 'bedrock/global.anthropic.claude-b']);
});

test('a host whose end is far off is a route, and a router for an open model only when there is no other', async () => {
  const hostOf = async (query) =>
    (await almanac.ask(`route-verdict?require_operational=false&${query}`)).verdict?.model.host;
  expect(await hostOf('model=gpt-5&hosts=azure')).toBe('azure');
  expect(await hostOf('model=llama-9-8b')).toBe('deepinfra');
  expect(await hostOf('model=llama-9-8b&exclude_hosts=deepinfra')).toBe('openrouter');
  expect(await hostOf('model=deepseek-old')).toBe('deepinfra');
  expect(await hostOf('model=grok-1')).toBeUndefined();
});

test('a route says what it cannot know: a cloud’s shutdown date, or a newer version’s score', async () => {
  const { verdict } = await almanac.ask('route-verdict?model=gemini-1');
  expect(verdict.why).toContain('google’s own shutdown date is 2026-07-01');
  const { recommendations } = await almanac.ask('routing?task=code');
  expect(recommendations.find(({ model }) => model.id === 'gpt-3').why).toContain('newer gpt-4 has no code score');
});

test('failover keeps the API if it can, and names what is lost', async () => {
  const { recommendation } = await almanac.ask('failover-verdict?from=openai&model=gpt-2-mini&task=code');
  expect(recommendation).toContain('claude-b at anthropic. But its context is 200000 tokens, not 1000000');
  const { failover_to } = await almanac.ask('failover-verdict?from=deepseek&model=deepseek-d&task=code&hosts=openai');
  expect(failover_to.model.id).toBe('gpt-2');
});

test('a model with no other host fails over to one near its price', async () => {
  const { failover_to } = await almanac.ask('failover-verdict?from=openai&model=codex-0&task=code');
  expect(failover_to.model.id).toBe('deepseek-d');
});

test.each(['budget=4.5', 'min_quality=0.7', 'open_weights=false', 'exclude_hosts=openai'])(
  '%s keeps the order and the scores of those that remain',
  async (filter) => {
    const scores = async (query) =>
      (await almanac.ask(`routing?task=code&${query}`)).recommendations.map(
        ({ model, composite_score }) => `${model.id} ${composite_score}`,
      );
    const [all, some] = [await scores('top_n=10'), await scores(filter)];
    expect(some.length).toBeGreaterThan(1);
    expect(some.length).toBeLessThan(all.length);
    expect(all.filter((one) => some.includes(one))).toEqual(some);
  },
);

test.each([
  ['min_context=500000', ['openai/gpt-2-mini']],
  ['open_weights=true', ['deepseek/deepseek-d']],
  ['hosts=bedrock', ['bedrock/global.anthropic.claude-b']],
  ['hosts=groq,bedrock&capabilities=tool-use', ['bedrock/global.anthropic.claude-b']],
  ['open_weights=true&exclude_hosts=deepseek', ['groq/Org/DeepSeek-D']],
])('routing and its verdict with %s', async (query, expected) => {
  expect(ids(await almanac.ask(`routing?task=code&${query}`))).toEqual(expected);
  const { verdict } = await almanac.ask(`route-verdict?task=code&require_operational=false&${query}`);
  expect(ids({ recommendations: [verdict] })).toEqual(expected);
});

test('a misspelt host is refused, and constraints that nothing meets are free', async () => {
  expect(await almanac.ask('routing?exclude_hosts=opnai')).toMatchObject({
    parameter: 'exclude_hosts',
    message: expect.stringContaining('openai'),
  });
  expect(await almanac.ask('routing?capabilities=audio')).toMatchObject({
    hint: expect.stringContaining('capabilities'),
    billing: { credits_charged: 0 },
  });
});

test('a superseded benchmark gives way, a stopped one fails a check, and notable unscored models are named', async () => {
  const rows = await almanac.sql(`SELECT model FROM benchmark_scores WHERE benchmark = 'frontier_math'`);
  expect(rows).toEqual([{ model: 'gpt-2' }]);
  expect(epochRun.message).toMatch(/simpleqa_verified.csv.*has stopped/);
  expect((await examine(almanac.context, ['epoch'])).at(-1)).toEqual([
    'epoch',
    'failed',
    expect.stringContaining('no new model on SimpleQA Verified since 2025-01-01.'),
  ]);
  const { unscored_models, missing_inputs } = await almanac.ask('routing?task=general');
  expect(unscored_models).toEqual(['gpt-4']);
  expect(missing_inputs).toContain('benchmarks: no new model on SimpleQA Verified since 2025-01-01');
});
