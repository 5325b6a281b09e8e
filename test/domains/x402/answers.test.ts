import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SANCTIONED_SAMPLE } from '../../../demo/service.ts';
import { Served } from '../../../demo/world.ts';
import { manifestOf } from '../../../domains/common/x402-manifest.ts';
import { answerRpc } from '../../../domains/x402/sample/node.ts';
import { sampleWallet } from '../../../domains/x402/sample/publishers.ts';
import { HOUR_MS, MINUTE_MS } from '../../../schemas/values/dates.ts';
import { startAlmanac } from '../../support/almanac.ts';

let almanac;
let transfers;
beforeAll(async () => {
  almanac = await startAlmanac({ sample: ['x402', 'service'] });
  transfers = await almanac.sql('SELECT * FROM x402_transfers');
});
afterAll(() => almanac.close());

const unitsIn = (rows) => rows.reduce((total, { units }) => total + units, 0);
const dollars = (rows) => (unitsIn(rows) / 1e6).toFixed(6);
const between = (from, to) => transfers.filter(({ block_time }) => block_time > from && block_time <= to);

describe('the index', () => {
  test('a shared wallet counts once, for its first lister', async () => {
    const { ecosystem, ranking, verdict } = await almanac.ask('x402-settlement-verdict');
    const week = between('2026-06-07T11:59', '2026-06-14T11:59');
    const prior = between('2026-05-31T11:59', '2026-06-07T11:59');
    const shares = ['weather', 'geocode', 'translate', 'quotes'].map(
      (name) => (100 * unitsIn(week.filter(({ wallet }) => wallet === sampleWallet(name)))) / unitsIn(week),
    );
    expect(ecosystem).toMatchObject({ volume_usdc: dollars(week), count: week.length, unique_publishers: 4 });
    expect(ecosystem.hhi).toBe(Math.round(shares.reduce((total, share) => total + share * share, 0)));
    expect(ecosystem.volume_change_pct).toBeCloseTo((unitsIn(week) / unitsIn(prior) - 1) * 100, 1);
    expect(verdict.concentration).toBe('concentrated');
    expect(ranking.filter(({ shared_wallet }) => shared_wallet)).toHaveLength(1);
  });

  test('a wallet that was listed lately is not growth', async () => {
    const old = (rows) => rows.filter(({ wallet }) => wallet !== sampleWallet('quotes'));
    const [month, prior] = [between('2026-05-15T11:59', '2027'), between('2026-04-15T11:59', '2026-05-15T11:59')];
    const { ecosystem } = await almanac.ask('x402-settlement-verdict?window=30d');
    expect(old(month).length).toBeLessThan(month.length);
    expect(ecosystem.volume_change_pct).toBeCloseTo((unitsIn(old(month)) / unitsIn(old(prior)) - 1) * 100, 1);
  });

  test('a series has zero days inside the index, and none before it', async () => {
    const { rollup } = await almanac.ask('x402-index/publisher/Dormant.x402.example?from=2026-04-01&to=2026-06-14');
    expect(rollup.daily_series[0]).toMatchObject({ date: '2026-04-11', partial: true });
    expect(rollup.daily_series.at(-2)).toEqual({
      date: '2026-06-13',
      volume_usdc: '0.000000',
      count: 0,
      partial: false,
    });
    expect(rollup.volume_usdc).toBe(dollars(transfers.filter(({ wallet }) => wallet === sampleWallet('dormant'))));
    expect(await almanac.ask('x402-index/series?from=2026-01-01&to=2026-01-31')).toMatchObject({
      no_charge_reason: 'out_of_coverage',
    });
  });

  test('a day’s hours add up to the day', async () => {
    const { series } = await almanac.ask(
      'x402-index/series?metric=count&granularity=hour&from=2026-06-10&to=2026-06-10',
    );
    expect(series).toHaveLength(24);
    expect(series.reduce((total, { value }) => total + value, 0)).toBe(between('2026-06-10', '2026-06-11').length);
  });

  test('a domain outside the registry is a 404 with a hint', async () => {
    const { status, body } = await almanac.paid('/api/premium/x402-index/publisher/wether.x402.example');
    expect([status, body.did_you_mean[0], body.billing.credits_charged]).toEqual([404, 'weather.x402.example', 0]);
  });

  test.each([
    ['weather', { verdict: 'settling', shared_wallet: true }],
    ['dormant', { verdict: 'quiet', momentum_30d: 'contracting' }],
    ['unsold', { verdict: 'never_settled', last_settled_at: null }],
    ['departed', { verdict: 'unknown', no_charge_reason: 'out_of_coverage' }],
    ['stranger', { verdict: 'unknown', no_charge_reason: 'out_of_coverage' }],
  ])('the verdict on the publisher %s', async (name, expected) => {
    expect(await almanac.ask(`x402-publisher-verdict?domain=${name}.x402.example`)).toMatchObject(expected);
  });
});

describe('the registry', () => {
  test('a day that was not observed is missing, and changes are against the last one that was', async () => {
    const { points, delta_in_window } = await almanac.ask('x402-registry/series');
    const on = (date) => points.find((point) => point.date === date);
    expect(on('2026-05-25')).toMatchObject({
      total: 8,
      added: 1,
      added_sample: ['quotes.x402.example'],
      federation_count: 1,
    });
    expect(on('2026-05-26')).toMatchObject({ has_data: false, total: null, added: null });
    expect(on('2026-06-11')).toMatchObject({ total: 7, removed: 1, ok_count: 4, agent_fair_trade_count: 1 });
    expect(delta_in_window).toMatchObject({ total: -1, paid_endpoints_total: -1 });
  });

  test('a wallet counts only where it takes USDC on a known network, and an error is no manifest', () => {
    const [usdc, other, example] = ['a', 'b', 'c'].map((digit) => `0x${digit.repeat(40)}`);
    const endpoints = [
      { pay_to: usdc },
      { payTo: other, asset: other },
      { price: '$0', extensions: { payTo: example } },
    ];
    expect(manifestOf(JSON.stringify({ network: 'base', endpoints }))).toEqual({
      networks: ['eip155:8453'],
      wallets: [`eip155:8453/${usdc}`],
      paid_endpoints: 2,
      free_endpoints: 1,
    });
    expect(manifestOf('{"error":"no route /.well-known/x402"}')).toBeUndefined();
  });

  test.each([
    ['a list that stops short', { items: [], pagination: { total: 14 } }, 'ok'],
    ['an empty list', { items: [], pagination: { total: 0 } }, 'quarantined'],
  ])('%s removes no publisher', async (_, reply, status) => {
    almanac.serve(/discovery\/resources/, reply);
    expect(await almanac.ingest('bazaar')).toMatchObject({ status });
    expect((await almanac.get('/api/x402-registry/snapshot')).body.total).toBe(7);
  });
});

describe('counterparties', () => {
  const trust = (address, more = '') => almanac.ask(`counterparty/trust-verdict?address=${address}${more}`);

  test('a seller with a long history is established, and its agent is confirmed', async () => {
    const { verdict, evidence } = await trust(sampleWallet('weather'), '&agent_id=1');
    expect([verdict, evidence.agent_id_matches]).toEqual(['established', true]);
    expect(evidence.chain.agent).toMatchObject({ feedback_count: 3, feedback_mean: 92.5 });
  });

  test.each([
    ['a sanctioned address', SANCTIONED_SAMPLE.toUpperCase(), '', 'avoid'],
    ['a claim to another’s agent', sampleWallet('geocode'), '&agent_id=1', 'avoid'],
    ['a claim to an unregistered agent', sampleWallet('geocode'), '&agent_id=2', 'avoid'],
    ['a wallet that only holds funds', sampleWallet('nobody'), '', 'limited_history'],
  ])('%s', async (_, address, more, verdict) => {
    expect(await trust(address, more)).toMatchObject({ verdict, billing: { credits_charged: 1 } });
  });

  test('an address that was never used is unknown, and free', async () => {
    const unused = 'e5'.repeat(20);
    almanac.serve(/node\.chain/, (request) => {
      if (!request.body.includes(unused)) return answerRpc(request);
      return { result: request.body.includes('eth_getCode') ? '0x' : `0x${'0'.repeat(64)}` };
    });
    expect(await trust(`0x${unused}`)).toMatchObject({ verdict: 'unknown', billing: { credits_charged: 0 } });
  });

  test.each([
    ['down', new Served('', 502), 'status 502'],
    ['answering nonsense', { result: 'welcome' }, 'makes no sense'],
  ])(
    'with the node %s, the call ends uncharged and without a verdict',
    async (fault, reply, cause) => {
      almanac.serve(/node\.chain/, reply);
      const body = await trust(sampleWallet(fault));
      almanac.serve(/node\.chain/, answerRpc);
      expect([body.no_charge_reason, body.billing.credits_charged, body.verdict]).toEqual([
        'upstream_failure',
        0,
        undefined,
      ]);
      expect(body.hint).toMatch(cause);
      expect(body.hint).not.toMatch(/sample-key|node\.chain/);
    },
    20_000,
  );
});

describe('rails', () => {
  test('fees are gas times the coin’s price, beside a card’s', async () => {
    const { ranking, card_baseline } = await almanac.ask('settlement/rail-verdict?payment_usd=10&prefer=cost');
    expect(ranking.map(({ id, network_fee_usd }) => [id, network_fee_usd])).toEqual([
      ['polygon', 0.0004125],
      ['base', 0.00099],
      ['avalanche', 0.0011],
      ['solana', 0.001503],
      ['arbitrum', 0.00165],
    ]);
    expect(card_baseline).toMatchObject({ fee_usd: 0.59, fee_pct_of_payment: 5.9 });
  });

  test.each([
    ['payment_usd=10', 'avalanche'],
    ['payment_usd=0.01', 'polygon'],
    ['prefer=finality&accepted_rails=Base,solana', 'solana'],
  ])('%s gives %s', async (query, rail) => {
    expect((await almanac.ask(`settlement/rail-verdict?${query}`)).verdict.rail).toBe(rail);
  });
});

test('the leaderboard sums our own counts, and shows no token or wallet', async () => {
  const token = await almanac.grant(10);
  await almanac.paid('/api/premium/settlement/rail-verdict', { token });
  await almanac.paid('/api/premium/settlement/rail-verdict?prefer=luck', { token });
  await almanac.gate.usage.report(almanac.gate.warehouse.store, almanac.clock.now());
  await almanac.ingest('gate-usage');
  const { leaderboard } = await almanac.ask('agents/leaderboard/full?metric=spend&window=all');
  expect(leaderboard.at(-1)).toMatchObject({
    calls: 2,
    errors: 1,
    reliability_pct: 50,
    credits_spent: 1,
    streak_days: 1,
  });
  expect(leaderboard.filter(({ caller }) => !/^[0-9a-f]{12}$/.test(caller) || token.includes(caller))).toEqual([]);
  expect((await almanac.ask('agents/leaderboard/full?metric=reliability')).total).toBe(leaderboard.length - 1);
});

describe('as time passes', () => {
  test('a re-poll is free until a settlement lands, and an index that falls behind is free', async () => {
    async function poll(ms, since) {
      almanac.clock.advance(ms);
      await almanac.ingest('x402-index');
      return almanac.ask(`x402-settlement-verdict?since=${since}`);
    }
    const { cursor } = await poll(5 * MINUTE_MS, 'none');
    const again = await poll(5 * MINUTE_MS, cursor);
    expect([again.no_charge_reason, again.ranking]).toEqual(['no_new_since_cursor', undefined]);
    expect((await poll(6 * HOUR_MS, cursor)).billing.credits_charged).toBe(1);

    const stuckAt = almanac.clock.now();
    almanac.serve(/node\.chain/, (request) => answerRpc({ ...request, at: stuckAt }));
    expect((await poll(11 * MINUTE_MS, cursor)).no_charge_reason).toBe('stale_data');
  });

  test('a wallet that a publisher has just added is not its growth', async () => {
    const verdict = () => almanac.ask('x402-publisher-verdict?domain=geocode.x402.example');
    const before = await verdict();
    const accepts = [{ network: 'base', payTo: sampleWallet('quotes') }];
    almanac.serve(/geocode\.x402\.example\/\.well-known\/x402\.json/, { x402Version: 2, accepts });
    await almanac.ingest('x402-manifests');
    const after = await verdict();
    expect(after.last_30d.count).toBeGreaterThan(before.last_30d.count);
    expect(after.volume_change_pct).toBe(before.volume_change_pct);
  });

  test('a rail whose node is down is left out, not priced at its old fee', async () => {
    almanac.serve(/polygon\.drpc/, new Served('', 403));
    expect(await almanac.ingest('gas')).toMatchObject({ status: 'partial' });
    expect(await almanac.ask('settlement/rail-verdict?prefer=cost')).toMatchObject({
      verdict: { rail: 'base' },
      unpriced: ['polygon'],
    });
  });
});
