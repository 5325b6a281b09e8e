import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { Served } from '../../../demo/world.ts';
import { pricingSnapshot } from '../../../domains/models/queries/pricing-snapshot.ts';
import { DAY_MS } from '../../../schemas/values/dates.ts';
import { startAlmanac } from '../../support/almanac.ts';
import { startHttpServer } from '../../support/servers.ts';
import { snapshotOn } from '../../support/snapshot.ts';
import { terminalBench } from './small-market.ts';

let almanac;
beforeEach(async () => {
  almanac = await startAlmanac({ now: '2026-06-08T12:00:00.000Z' });
});
afterEach(() => almanac.close());

const URLS = { modelsdev: /models\.dev/, litellm: /model_prices/, openrouter: /openrouter\.ai/ };
function load(source, reply) {
  almanac.serve(URLS[source], reply);
  return almanac.ingest(source);
}
const cost = (input, output, more) => ({ cost: { input, output, ...more } });
const perToken = (litellm_provider, input, output, more) => ({
  litellm_provider,
  input_cost_per_token: input,
  output_cost_per_token: output,
  ...more,
});
const routed = (id, prompt, completion, more) => ({ id, name: id, pricing: { prompt, completion }, ...more });
const model = async (id) => (await almanac.get(`/api/models/${encodeURIComponent(id)}`)).body;
async function project(names, query = '') {
  const workload = query.includes('input_tokens')
    ? query
    : `input_tokens_per_day=1000000&output_tokens_per_day=1000000&${query}`;
  return (await almanac.paid(`/api/premium/cost/projection?model=${names}&${workload}`)).body;
}
const events = async () =>
  (await almanac.get('/api/changes')).body.changes.map(({ type, subject }) => `${type} ${subject}`);
const nextDay = () => almanac.clock.advance(DAY_MS);

test('per-token and per-million prices agree, with no binary noise', async () => {
  await load('modelsdev', { openai: { models: { 'gpt-a': cost(3, 0.1) } } });
  await load('litellm', { 'gpt-a': perToken('openai', 3e-6, 1e-7), 'gpt-b': perToken('openai', 1e-7, 3e-6) });
  expect((await model('gpt-a')).offers).toMatchObject([{ catalogs: ['modelsdev', 'litellm'], disagreements: [] }]);
  expect(await model('gpt-b')).toMatchObject({ inputPrice: 0.1, outputPrice: 3 });
  expect((await project('gpt-a')).projections[0]).toMatchObject({
    daily: { total: 3.1 },
    weekly_total: 21.7,
    monthly_total: 93,
    yearly_total: 1131.5,
  });
  const body = { model: ['gpt-a', 'gpt-b'], input_tokens_per_day: 1e6, output_tokens_per_day: 1e6 };
  expect((await almanac.ask('cost/projection', { body })).projections).toEqual(
    (await project('gpt-a,gpt-b')).projections,
  );
});

test('a price of -1, a zero, a plan and a missing cost are never free or cheapest', async () => {
  await load('openrouter', {
    data: [routed('openrouter/auto', '-1', '-1'), routed('openai/gpt-a', '0.000002', '0.000004')],
  });
  const plan = { models: { 'gpt-a': cost(0.01, 0.01) } };
  await load('modelsdev', {
    'zai-coding-plan': plan,
    groq: { models: { other: cost(1, 1) } },
    openai: { models: { 'gpt-image': cost(0, 0), 'gpt-c': {} } },
  });
  const body = await project('auto,gpt-image,gpt-c,gpt-a');
  expect(body.projections.map(({ reason }) => reason)).toEqual([
    'no_token_price',
    'no_token_price',
    'no_token_price',
    undefined,
  ]);
  expect(body.ranked_cheapest_monthly).toEqual([
    { rank: 1, model: 'gpt-a', provider: 'openai', host: 'openrouter', monthly_total: 180 },
  ]);
  expect((await almanac.get('/api/agents/pricing')).body.models.map(({ id }) => id)).toEqual(['other', 'gpt-a']);
  expect((await almanac.paid('/api/premium/aggregator/series')).body.points.at(-1)).toMatchObject({
    cheapest_input_usd_per_m: 2,
    free_tier_count: 0,
  });
});

test('a price 1,000 times off keeps the last good one and makes no event, until the operator accepts it', async () => {
  await load('litellm', { 'gpt-a': perToken('openai', 1.5e-7, 6e-7) });
  nextDay();
  expect((await load('litellm', { 'gpt-a': perToken('openai', 1.5e-4, 6e-4) })).message).toMatch(
    /gpt-a: 150\/600 .* not believable/,
  );
  expect([(await model('gpt-a')).inputPrice, await events()]).toEqual([0.15, []]);
  await almanac.runner.accept('litellm');
  await almanac.ingest('litellm');
  expect((await model('gpt-a')).inputPrice).toBe(150);
});

test('a typo of 15,000 is withheld, and its fix is a correction and not a price change', async () => {
  const other = { 'gpt-b': perToken('openai', 1e-6, 1e-6) };
  await load('litellm', { ...other, 'gpt-a': perToken('openai', 0.015, 0.06) });
  expect((await model('gpt-a')).offers).toMatchObject([{ input: null, withheld: true }]);
  nextDay();
  await load('litellm', { ...other, 'gpt-a': perToken('openai', 1.5e-7, 6e-7) });
  expect(await events()).toEqual(['price.corrected gpt-a']);
});

test('a tier reprices the whole request, cache writes too, and is not the context', async () => {
  const tiers = [{ tier: { size: 200_000 }, input: 6, output: 22.5, cache_write: 7.5 }];
  await load('modelsdev', {
    anthropic: { models: { 'claude-a': { ...cost(3, 15, { cache_write: 3.75, tiers }), limit: { context: 1e6 } } } },
  });
  const total = async (query) =>
    (await project('claude-a', `output_tokens_per_day=0&${query}`)).projections[0].daily.total;
  expect(await total('input_tokens_per_day=300000&prompt_tokens=300000')).toBe(1.8);
  expect(await total('input_tokens_per_day=200000&prompt_tokens=200000')).toBe(0.6);
  expect(await total('input_tokens_per_day=0&cache_write_tokens_per_day=300000&prompt_tokens=300000')).toBe(2.25);
  expect((await project('claude-a')).projections[0].notes).toEqual([expect.stringContaining('over 200000 tokens')]);

  const limits = { max_tokens: 4096, max_input_tokens: 1e6, input_cost_per_token_above_512k_tokens: 2e-6 };
  await load('litellm', { 'gpt-a': perToken('openai', 1e-6, 1e-6, limits) });
  expect(await model('gpt-a')).toMatchObject({
    contextWindow: 1e6,
    offers: [{ tiers: [{ above_tokens: 512_000, input: 2 }] }],
  });
});

test('an unlisted name is not guessed from a prefix, nor a host from another host, and costs nothing', async () => {
  await load('modelsdev', { openai: { models: { 'gpt-5': cost(1, 2) } }, groq: { models: { other: cost(1, 1) } } });
  const body = await project('gpt-5.6-x');
  expect(body).toMatchObject({ has_data: false, no_charge_reason: 'empty_result', did_you_mean: ['gpt-5'] });
  expect(body.billing.credits_charged).toBe(0);
  expect((await project('groq/gpt-5')).has_data).toBe(false);
  expect((await project('%20GPT-5%20')).projections[0].matched).toBe(true);
});

test('hosts’ names join into one model, each keeping its own price and retirement date', async () => {
  await load('litellm', {
    'claude-3-5-sonnet-20241022': perToken('anthropic', 3e-6, 15e-6, { deprecation_date: '2026-10-01' }),
    'anthropic.claude-3-5-sonnet-20241022-v2:0': perToken('bedrock', 3e-6, 15e-6, { deprecation_date: '2026-12-01' }),
    'au.anthropic.claude-3-5-sonnet-20241022-v2:0': perToken('bedrock_converse', 3.3e-6, 16.5e-6),
  });
  await load('openrouter', { data: [routed('anthropic/claude-3.5-sonnet', '0.000006', '0.00003')] });
  const { id, host, offers } = await model('claude-3.5-sonnet');
  expect([id, host]).toEqual(['claude-3.5-sonnet', 'anthropic']);
  expect(offers.map((offer) => [offer.host, offer.input, offer.retires_on])).toEqual([
    ['anthropic', 3, '2026-10-01'],
    ['bedrock', 3, '2026-12-01'],
    ['openrouter', 6, null],
  ]);
  const { projections } = await project('au.anthropic.claude-3-5-sonnet-20241022-v2:0,openrouter/claude-3.5-sonnet');
  expect(projections.map(({ rates }) => rates.input_per_1m)).toEqual([3.3, 6]);
});

test('models.dev decides, also on a day when only another catalog was captured, and the disagreement shows', async () => {
  await load('modelsdev', { openai: { models: { 'gpt-a': cost(1, 2) } } });
  nextDay();
  await load('litellm', { 'gpt-a': perToken('openai', 5e-6, 6e-6) });
  expect((await model('gpt-a')).offers).toMatchObject([
    { input: 1, disagreements: [{ catalog: 'litellm', input: 5, output: 6 }] },
  ]);
  const { summary } = (await almanac.paid('/api/premium/history/pricing/series?model=gpt-a')).body;
  expect(summary).toMatchObject({ changes_detected: 0, days_with_data: 2, days_missing: 28 });
});

test('a past day has its own price, even for a model that has since been removed', async () => {
  const catalog = (models) => ({ openai: { models: { 'gpt-b': cost(1, 1), ...models } } });
  await load('modelsdev', catalog({ 'gpt-a': cost(4, 8) }));
  almanac.clock.set('2026-06-10T12:00:00Z');
  await load('modelsdev', catalog({ 'gpt-a': cost(2, 4) }));
  nextDay();
  await load('modelsdev', catalog({}));
  expect((await project('gpt-a', 'date=2026-06-09')).projections[0].daily.total).toBe(12);
  expect((await project('gpt-a')).has_data).toBe(false);
  const { points, summary } = (await almanac.paid('/api/premium/history/pricing/series?model=gpt-a&from=2026-06-08'))
    .body;
  expect(points.map(({ date, blended }) => [date, blended])).toEqual([
    ['2026-06-08', 6],
    ['2026-06-10', 3],
  ]);
  expect(summary).toMatchObject({ delta_pct_blended: -50, changes_detected: 1, days_missing: 2 });
  expect(await events()).toEqual(['price.changed gpt-a', 'model.removed gpt-a']);
  expect((await snapshotOn(almanac, pricingSnapshot, '2026-06-08')).providers[0].models[0].inputPrice).toBe(4);
  expect(await snapshotOn(almanac, pricingSnapshot, '2026-06-09')).toBeUndefined();
});

test('a -latest alias follows its new target, and the old model keeps its own price', async () => {
  const catalog = (latest) => ({
    mistral: { models: { 'mistral-large-2411': cost(2, 6), 'mistral-large-latest': latest } },
  });
  await load('modelsdev', catalog(cost(2, 6)));
  nextDay();
  await load('modelsdev', catalog({ ...cost(0.5, 1.5), limit: { context: 256_000 } }));
  expect(await model('mistral-large-latest')).toMatchObject({
    inputPrice: 0.5,
    contextWindow: 256_000,
    history: [{ input: 2 }, { input: 0.5 }],
  });
  expect((await model('mistral-large-2411')).inputPrice).toBe(2);
});

test('a gutted or HTML reply is quarantined with its reason; the data stays and nothing is removed', async () => {
  const models = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`gpt-${name}`, cost(1, 1)]));
  await load('modelsdev', { openai: { models } });
  const replies = [
    [{ openai: { models: { 'gpt-a': cost(1, 1) } } }, 'quarantined', 'it lists 1 priced models, where 4 are held'],
    ['<!DOCTYPE html><title>Sign in</title>', 'quarantined', 'the reply is an HTML page, not JSON'],
    ['{"openai":{"mod', 'quarantined', 'the reply is not valid JSON, or is cut short'],
    [new Served('', 404), 'failed', 'the reply has status 404'],
  ];
  for (const [reply, status, message] of replies)
    expect(await load('modelsdev', reply)).toMatchObject({ status, message });
  expect([(await almanac.get('/api/models')).body.count, await events()]).toEqual([4, []]);
});

test('the aggregator’s series counts from the captured day before, and leaves other days unmeasured', async () => {
  await load('openrouter', {
    data: [routed('a/x', '0.000001', '0.000002'), routed('a/y', '0.000003', '0.000003'), routed('b/z:free', '0', '0')],
  });
  almanac.clock.advance(2 * DAY_MS);
  await load('openrouter', {
    data: [
      routed('a/x', '0.0000005', '0.000002'),
      routed('c/v', '0.000002', '0.000001'),
      routed('c/w', '0.000009', '0.000009'),
    ],
  });
  const { points, delta_in_window } = (await almanac.paid('/api/premium/aggregator/series?from=2026-06-09')).body;
  expect(points).toMatchObject([
    { date: '2026-06-09', has_data: false, total_models: null },
    {
      total_models: 3,
      cheapest_input_usd_per_m: 0.5,
      cheapest_output_usd_per_m: 1,
      top_namespace: 'c',
      added: 2,
      removed: 2,
      price_changes: 1,
    },
  ]);
  expect(delta_in_window.total_models).toBe(0);
});

test('a Bedrock region’s Claude costs a tenth more from 4.5 on, and a dated name is never another snapshot', async () => {
  const bedrock = {
    'global.anthropic.claude-sonnet-4-5': cost(3, 15, { cache_read: 0.3 }),
    'au.anthropic.claude-sonnet-4-5': cost(3, 15),
    'jp.anthropic.claude-sonnet-4-5': cost(9, 45),
    'eu.anthropic.claude-sonnet-4-5': cost(4, 20),
    'global.anthropic.claude-sonnet-4-20250514-v1:0': cost(3, 15),
    'us.anthropic.claude-sonnet-4-20250514-v1:0': cost(3, 15),
  };
  await load('modelsdev', {
    'amazon-bedrock': { models: bedrock },
    openai: { models: { 'gpt-a': cost(1, 1), 'gpt-a-2024-05-13': cost(5, 5), 'gpt-b': cost(2, 2) } },
    azure: { models: { 'gpt-a': cost(1, 1), 'gpt-a-2024-11-20': cost(1, 1) } },
  });
  await load('litellm', { 'jp.anthropic.claude-sonnet-4-5': perToken('bedrock', 3.3e-6, 16.5e-6) });
  const inputs = async (names) => (await project(names)).projections.map(({ rates }) => rates?.input_per_1m);
  expect(await inputs(Object.keys(bedrock))).toEqual([3, 3.3, 3.3, 4, 3, 3]);
  const cached = 'input_tokens_per_day=0&output_tokens_per_day=0&cache_read_tokens_per_day=1000000';
  expect((await project('au.anthropic.claude-sonnet-4-5', cached)).projections).toMatchObject([
    { daily: { total: 0.33 }, notes: ['modelsdev lists 3/15 instead.'] },
  ]);

  const dated = ['gpt-a-20240513', 'gpt-a-2024-08-06', 'azure/gpt-a-2024-05-13', 'gpt-b-2024-08-06'];
  expect(await inputs(dated)).toEqual([5, undefined, undefined, 2]);
  const { ranking } = await almanac.ask('inference/cost-verdict?model=gpt-a-2024-05-13');
  expect(ranking).toMatchObject([{ provider: 'openai', blended: 5 }]);
});

test('every answer about one listing says when another stands in for it', async () => {
  const models = { 'us.anthropic.claude-c-v1:0': cost(3, 15), 'amazon.nova-n-v1:0': cost(1, 2) };
  await load('modelsdev', { 'amazon-bedrock': { models } });
  await load('litellm', { 'gpt-a': perToken('openai', 3e-6, 1e-7) });
  const name = 'eu.anthropic.claude-c-v1:0';
  const { notes } = (await project(name)).projections[0];
  expect(notes).toEqual([expect.stringContaining('bedrock/us.anthropic.claude-c-v1:0 stands in')]);
  expect((await almanac.ask(`compare/models?ids=${name},nova-n`)).models).toMatchObject([{ notes }, { notes: [] }]);
  expect(await almanac.ask(`history/pricing/series?model=${name}`)).toMatchObject({ notes });
  expect((await almanac.get(`/api/history/pricing/series?model=${name}`)).body).toMatchObject({ notes });
  expect((await almanac.ask(`model-migration-verdict?model=${name}`)).missing_inputs).toContainEqual(
    expect.stringContaining('bedrock/us.anthropic.claude-c-v1:0 stands in'),
  );
});

test('a price watch is not sold on a listing that only stands in for the one named', async () => {
  const models = { 'us.anthropic.claude-c-v1:0': cost(3, 15), 'amazon.nova-n-v1:0': cost(1, 2) };
  await load('modelsdev', { 'amazon-bedrock': { models } });
  const receiver = await startHttpServer((_, response) => response.end());
  onTestFinished(() => receiver.close());
  const watch = (model) =>
    almanac.ask('watches', {
      body: { spec: { type: 'price', model, field: 'inputPrice', op: 'changes' }, callback_url: receiver.url },
    });
  const refused = await watch('eu.anthropic.claude-c-v1:0');
  expect(refused).toMatchObject({
    did_you_mean: ['bedrock/us.anthropic.claude-c-v1:0'],
    billing: { credits_charged: 0 },
  });
  expect(await watch(refused.did_you_mean[0])).toMatchObject({ watch: { status: 'active' } });
});

test('a listing that has ended keeps its own series', async () => {
  const kept = { reseller: { models: { 'openai/gpt-a': cost(9, 9) } } };
  const openai = { 'gpt-b': cost(1, 1), 'gpt-c': cost(1, 1) };
  await load('modelsdev', { ...kept, openai: { models: { ...openai, 'gpt-a': cost(2, 4) } } });
  nextDay();
  await load('modelsdev', { ...kept, openai: { models: openai } });
  expect(await almanac.ask('history/pricing/series?model=openai/gpt-a')).toMatchObject({
    host: 'openai',
    points: [{ date: '2026-06-08', input: 2 }],
  });
  expect(await almanac.ask('history/pricing/series?model=openai/gpt-a&from=2026-06-09')).toMatchObject({
    host: 'reseller',
  });
});

test('a free listing is never answered for by the paid one', async () => {
  await load('openrouter', {
    data: [routed('openai/gpt-a:free', '0', '0'), routed('openai/gpt-a', '0.000002', '0.000004')],
  });
  await load('modelsdev', { openai: { models: { 'gpt-a': cost(1, 2) } } });
  expect(await almanac.ask('inference/cost-verdict?model=openai/gpt-a:free&current_provider=openrouter')).toMatchObject(
    {
      no_charge_reason: 'empty_result',
      hint: expect.stringContaining('gpt-a:free'),
    },
  );
  expect(await almanac.ask('model-migration-verdict?model=openai/gpt-a:free')).toMatchObject({ verdict: 'NO_ACTION' });
  const { rankings } = await almanac.ask('compare/models?ids=gpt-a,openai/gpt-a:free');
  expect(rankings.cheapest_blended).toMatchObject([{ host: 'openrouter', value: 0 }, { host: 'openai' }]);
});

test('a comparison with no figure in it is free', async () => {
  await load('modelsdev', { openai: { models: { 'gpt-a': cost(1, 2), 'dall-e-9': {}, 'whisper-9': {} } } });
  const { body } = await almanac.paid('/api/premium/compare/models?ids=dall-e-9,whisper-9');
  expect(body.billing).toMatchObject({ credits_charged: 0, no_charge_reason: 'empty_result' });
});

test.each(['groq/llama-3.3-70b-versatile', 'groq:llama-3.3-70b-instruct'])(
  '%s finds its model’s scores',
  async (name) => {
    const models = { 'llama-3.3-70b-versatile': cost(1, 2) };
    await load('modelsdev', { groq: { models }, deepinfra: { models: { 'llama-3.3-70b-instruct': cost(1, 2) } } });
    almanac.serve(/benchmark_data/, terminalBench(['Llama-3.3-70B-Instruct,Terminus,0.4']));
    await almanac.ingest('epoch');
    const model = 'llama-3.3-70b-instruct';
    expect(await almanac.ask(`model-intelligence?model=${name}`)).toMatchObject({ models: [{ model_id: model }] });
    for (const path of ['model-intelligence/history?', 'history/benchmarks/series?benchmark=terminal_bench&']) {
      expect(await almanac.ask(`${path}model=${name}`)).toMatchObject({ model, points: [{ date: '2026-06-08' }] });
    }
  },
);

test('a series follows a renamed listing, with or without the host in the name', async () => {
  await load('modelsdev', { openai: { models: { 'gpt-a': cost(2, 4), 'gpt-b': cost(1, 1) } } });
  nextDay();
  await load('modelsdev', { openai: { models: { 'gpt-a-2026-01-01': cost(2, 4), 'gpt-b': cost(1, 1) } } });
  for (const name of ['gpt-a', 'openai/gpt-a']) {
    expect((await almanac.ask(`history/pricing/series?model=${name}`)).points).toHaveLength(2);
  }
});
