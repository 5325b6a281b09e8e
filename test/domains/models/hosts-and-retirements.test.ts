import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Retirements } from '../../../domains/models/queries/deprecations.ts';
import { PriceBook } from '../../../domains/models/queries/price-book.ts';
import { startSmallMarket } from './small-market.ts';

let almanac;
beforeAll(async () => {
  almanac = await startSmallMarket();
  const providers = [
    { provider: 'groq', status: 'live', throughput: 300 },
    { provider: 'novita', status: 'live', pricing: { input: 3, output: 3 }, throughput: 20 },
    { provider: 'nscale', status: 'error', pricing: { input: 1, output: 1 } },
  ];
  almanac.serve(/router\.huggingface/, { data: [{ id: 'meta-llama/Llama-9-70B', providers }] });
  await almanac.ingest('hf-router');
});
afterAll(() => almanac.close());

describe('hosts', () => {
  test('the cheapest host depends on the split of tokens', async () => {
    const path = 'inference/cost-verdict?model=llama-9-70b&current_provider=Groq';
    // 9M in and 1M out: together 9 + 3, deepinfra 18 + 1, groq 40.
    expect(await almanac.ask(`${path}&input_tokens=9000000&output_tokens=1000000`)).toMatchObject({
      cheapest: { provider: 'together', monthly_cost_usd: 12 },
      current: { monthly_cost_usd: 40, output_tps: 300 },
      savings: { vs_current_usd: 28, vs_current_pct: 70 },
    });
    expect((await almanac.ask(`${path}&monthly_tokens=10000000`)).cheapest).toMatchObject({
      provider: 'deepinfra',
      monthly_cost_usd: 15,
    });
    expect(await almanac.ask(`${path}&input_tokens=5`)).toMatchObject({
      error: 'invalid_parameter',
      parameter: 'output_tokens',
    });
    const split = `${path}&input_tokens=3&output_tokens=1`;
    expect((await almanac.ask(`${split}&monthly_tokens=9000000`)).parameter).toBe('monthly_tokens');
    expect((await almanac.ask(`${split}&monthly_tokens=4`)).workload.input_tokens).toBe(3);
  });

  test('a reseller under a closed model’s list price is not believed', async () => {
    const { ranking, unconfirmed } = await almanac.ask('inference/cost-verdict?model=claude-b');
    expect(ranking.map(({ provider }) => provider)).toEqual(['anthropic', 'bedrock']);
    expect(unconfirmed.map(({ provider }) => provider)).toEqual(['bargain', 'reseller']);
  });

  test('arbitrage gives the gap between hosts', async () => {
    // Blended prices 1.5, 2, 3 and 4.
    expect((await almanac.ask('inference-providers/arbitrage?family=meta')).opportunities).toMatchObject([
      {
        host_count: 4,
        median_blended: 2.5,
        spread_usd: 2.5,
        savings_pct: 62.5,
        savings_vs_median_pct: 40,
        fastest: { provider: 'groq' },
      },
    ]);
    expect((await almanac.ask('inference-providers/arbitrage?family=meta-llama/Llama-9-70B')).count).toBe(1);
    expect((await almanac.ask('inference-providers/arbitrage?min_savings_pct=63')).billing.credits_charged).toBe(0);
  });
});

describe('retirements', () => {
  test('a shutdown 30 days off is MIGRATE_NOW, and 31 days off MIGRATE_SOON', async () => {
    expect(await almanac.ask('model-migration-verdict?model=gpt-ancient-2023-01-01')).toMatchObject({
      verdict: 'MIGRATE_NOW',
      days_until_sunset: 30,
    });
    expect(await almanac.ask('model-migration-verdict?model=gpt-going&deadline=2026-08-01')).toMatchObject({
      verdict: 'MIGRATE_SOON',
      successor: { id: 'gpt-a', method: 'announced' },
      deltas: { cost_blended_per_1m: 2, cost_pct: 25, capability_index: null },
      deadline: { days_from_now: 48, sunset_before_deadline: true },
    });
  });

  test('a replacement that is itself going is passed over', async () => {
    expect((await almanac.ask('model-migration-verdict?model=gpt-old')).successor.id).toBe('gpt-a');
  });

  test('a model with no notice needs no action, and one in no source is free', async () => {
    expect(await almanac.ask('model-migration-verdict?model=claude-b')).toMatchObject({
      verdict: 'NO_ACTION',
      successor: null,
    });
    expect(await almanac.ask('model-migration-verdict?model=claude-q')).toMatchObject({
      did_you_mean: ['claude-b'],
      billing: { credits_charged: 0 },
    });
  });

  test('the timeline puts the soonest first, and the calendar filters', async () => {
    expect((await almanac.ask('model-deprecations/timeline')).entries).toMatchObject([
      { days_until_sunset: 30, urgency_band: 'within_30d' },
      { days_until_sunset: 31, urgency_band: 'within_90d' },
      { days_until_sunset: -13, urgency_band: 'past', migration_chain: ['gpt-going', 'gpt-a'] },
    ]);
    expect((await almanac.ask('model-deprecations/timeline?within_days=30')).count).toBe(1);
    const { body } = await almanac.get('/api/model-deprecations?provider=OpenAI&status=sunsetted');
    expect(body.deprecations).toMatchObject([{ model: 'gpt-old', sunsetDate: '2026-06-01', replacement: 'gpt-going' }]);
  });

  test('a plain name goes only with the last of its snapshots, and only at that host', () => {
    const listed = (listing, host = 'openai') => ({ model: 'gpt-4o', host, listing, input: 1, output: 1 });
    const prices = new PriceBook([
      listed('gpt-4o'),
      listed('gpt-4o-2024-05-13'),
      listed('gpt-4o-2024-11-20'),
      listed('gpt-4o', 'azure'),
    ]);
    const notices = [
      { host: 'openai', listing: 'gpt-4o-2024-05-13', sunset_on: '2026-01-01', replacements: [] },
      { host: 'openai', listing: 'gpt-4o-2024-11-20', sunset_on: '2026-09-01', replacements: [] },
    ];
    expect(new Retirements([], notices.slice(0, 1), prices).of(listed('gpt-4o'))).toBeUndefined();
    expect(new Retirements([], notices, prices).of(listed('gpt-4o')).sunset_on).toBe('2026-09-01');
    expect(new Retirements([], notices, prices).of(listed('gpt-4o', 'azure'))).toBeUndefined();
  });
});
