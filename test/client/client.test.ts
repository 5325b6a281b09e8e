import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';
import { privateKeyToAccount } from 'viem/accounts';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { verify } from '../../cli/commands/verify.ts';
import { knownWalletsIn } from '../../cli/known-wallets.ts';
import { loadSample, sampleOf } from '../../cli/load-sample.ts';
import { Almanac } from '../../client/index.ts';
import { everyDay } from '../../demo/world.ts';
import { startHttpServer } from '../support/servers.ts';
import { startShop } from '../support/shop.ts';

const SERIES = '/api/premium/history/pricing/series';
const GPT = { model: 'gpt-4o' };
const JSON_TYPE = { 'content-type': 'application/json' };
let shop;
beforeAll(async () => {
  shop = await startShop({ now: new Date().toISOString(), sample: ['ofac-addresses'] });
  // Enough days for a 30-day series to be charged.
  const sample = { ...(await sampleOf(shop.context.catalog)), history: { litellm: [120, ...everyDay(7)] } };
  await loadSample(shop.runner, shop.world, sample, ['litellm']);
  await shop.gate.warehouse.refresh();
});
// The client signs with the real time, and the shop's clock moves only when told.
beforeEach(() => shop.clock.set(new Date().toISOString()));
afterAll(() => shop.close());

async function payingClient(options) {
  const wallet = await shop.chain.newWallet(10);
  const account = privateKeyToAccount(wallet.key);
  const client = new Almanac({ url: shop.url, rpcUrl: shop.chain.url, account, ...options });
  return { account, client, spent: async () => 10 - (await shop.chain.unitsHeldBy(wallet.address)) / 1e6 };
}

/** A fetch that passes each reply to `change`, which may replace its text or throw. */
const altering = (pattern, change) => async (url, init) => {
  const response = await fetch(url, init);
  return pattern.test(url)
    ? new Response(change(await response.text()), {
        status: response.status,
        headers: { 'content-type': response.headers.get('content-type') },
      })
    : response;
};
function losingOnce(pattern) {
  let isLost = false;
  return altering(pattern, (text) => {
    if (isLost) return text;
    isLost = true;
    throw new Error('connection reset');
  });
}

test('free answers come from the static file, and a query from the gate', async () => {
  const asked = [];
  const client = new Almanac({
    url: shop.url,
    fetch: (url, init) => asked.push(url.slice(shop.url.length)) && fetch(url, init),
  });
  expect((await client.call('/api/models/{id}', { id: 'gpt-4o' })).inputPrice).toBe(2.5);
  await client.call('/api/changes', { limit: 1 });
  expect(asked).toEqual(['/api/models/gpt-4o.json', '/api/changes?limit=1']);
  await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ code: 'payment_required' });
});

test('it pays by x402 within its budget, which parallel calls cannot pass', async () => {
  const { client, spent } = await payingClient({ budgetUsd: 0.05 });
  const results = await Promise.allSettled(
    ['gpt-4o', 'gpt-5', 'grok-4'].map((model) => client.call(SERIES, { model })),
  );
  expect(results.map(({ reason }) => reason?.code).sort()).toEqual(['budget_exceeded', undefined, undefined]);
  await expect(client.buyCredits(1)).rejects.toMatchObject({ code: 'budget_exceeded' });
  expect([await spent(), client.spent]).toEqual([expect.closeTo(0.04), { credits: 2, usd: 0.04 }]);
});

test('a service that settles and then refuses takes no more than either cap', async () => {
  const cheating = async (url, init) => {
    const response = await fetch(url, init);
    return /series/.test(url) ? Response.json({ error: 'invalid_parameter' }, { status: 400 }) : response;
  };
  for (const caps of [{ budgetUsd: 0.02 }, { budgetUsd: 1, maxCredits: 1 }]) {
    const { client, spent } = await payingClient({ ...caps, fetch: cheating });
    const codes = [];
    for (const model of ['gpt-4o', 'gpt-5', 'grok-4'])
      codes.push(await client.call(SERIES, { model }).catch(({ code }) => code));
    expect(codes).toEqual(['invalid_parameter', 'budget_exceeded', 'budget_exceeded']);
    expect([await spent(), client.spent]).toEqual([expect.closeTo(0.02), { credits: 1, usd: 0.02 }]);
  }
});

test('a signed payment returns to the budget once the chain shows that it ended unused, and not before', async () => {
  // The shop's chain must keep real time for the other tests, so the client's node only says that it is later.
  let node = 'now';
  async function tampering(url, init) {
    if (url === shop.chain.url && node === 'down') throw new Error('connection refused');
    const response = await fetch(url, init);
    if (/gpt-5/.test(url)) return Response.json({ error: 'invalid_parameter' }, { status: 400 });
    if (node !== 'later' || !init.body?.includes('eth_getBlockByNumber')) return response;
    const { result } = await response.json();
    return Response.json({ result: { ...result, timestamp: Number(result.timestamp) + 600 } });
  }
  const { client, spent } = await payingClient({ budgetUsd: 0.04, fetch: tampering });
  await expect(client.call(SERIES, { model: 'none' })).rejects.toMatchObject({ code: 'no_data' });
  await expect(client.call(SERIES, { model: 'gpt-5' })).rejects.toMatchObject({ code: 'invalid_parameter' });
  for (node of ['now', 'down'])
    await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ code: 'budget_exceeded' });
  node = 'later';
  const results = await Promise.allSettled([GPT, { model: 'grok-4' }].map((params) => client.call(SERIES, params)));
  expect(results.map(({ reason }) => reason?.code).sort()).toEqual(['budget_exceeded', undefined]);
  expect([await spent(), client.spent]).toEqual([expect.closeTo(0.04), { credits: 2, usd: 0.04 }]);
});

test('a listed price below zero makes no room in the budget', async () => {
  const fetch = altering(/meta\/premium/, (text) => text.replaceAll('"credits":1,', '"credits":-1,'));
  const { client } = await payingClient({ fetch });
  await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ code: 'invalid_price' });
});

test('a purchase whose reply was lost leaves the wallet’s other tokens working', async () => {
  const { account, client: earlier } = await payingClient({ budgetUsd: 1 });
  await earlier.buyCredits(1);
  const { client } = await payingClient({ budgetUsd: 2, account, fetch: losingOnce(/confirm/) });
  expect(await client.buyCredits(2)).toMatchObject({ credits: 100, tx_amount_usd: 2 });
  expect([(await earlier.balance()).balance, (await client.balance()).balance]).toEqual([100, 100]);
});

/** A fetch that takes whatever is asked of `origin` to the shop. */
const reaching =
  (origin, change = (text) => text) =>
  (url, init) =>
    altering(/./, (text) => change(text.replaceAll(shop.url, origin)))(url.replace(origin, shop.url), init);

test('it pays only over https or loopback, and takes no terms from a redirect', async () => {
  for (const url of ['http://data.example', 'http://127.0.0.1.example', 'http://localhost.example']) {
    const { client, spent } = await payingClient({ url, budgetUsd: 5, fetch: reaching(url) });
    await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ code: 'insecure_url' });
    await expect(client.buyCredits(1)).rejects.toMatchObject({ code: 'insecure_url' });
    expect([await spent(), client.spent.usd]).toEqual([0, 0]);
  }
  const moved = await startHttpServer((request, response) =>
    response.writeHead(307, { location: shop.url + request.url }).end(),
  );
  const { client } = await payingClient({ url: moved.url, budgetUsd: 5 });
  expect((await client.call('/api/models/{id}', { id: 'gpt-4o' })).inputPrice).toBe(2.5);
  await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ code: 'redirected' });
  await moved.close();
});

test('it keeps to a service’s first wallet, from one command to the next, until another is expected', async () => {
  const [url, other] = ['https://data.example', `0x${'12'.repeat(20)}`];
  const swapped = reaching(url, (text) => text.replaceAll(shop.seller.address, other));
  const command = async (options) => {
    const knownWallets = knownWalletsIn(shop.directory);
    const { client } = await payingClient({ url, budgetUsd: 1, knownWallets, ...options });
    return client.claimTrial().then(
      ({ credits }) => credits,
      ({ code }) => code,
    );
  };
  expect(await command({ fetch: reaching(url) })).toBe(25);
  expect(await command({ fetch: swapped })).toBe('wallet_mismatch');
  expect(await command({ fetch: swapped, expectedWallet: other })).toBe(25);
  expect(await command({ fetch: reaching(url) })).toBe('wallet_mismatch');
});

test('a lost reply costs nothing more, whether of a call by x402, a purchase or a call by token', async () => {
  const byCall = await payingClient({ budgetUsd: 1, fetch: losingOnce(/series/) });
  await byCall.client.call(SERIES, GPT);
  expect(await byCall.spent()).toBeCloseTo(0.02);

  const { client } = await payingClient({ budgetUsd: 2, fetch: losingOnce(/confirm/) });
  expect([(await client.buyCredits(1)).balance, (await client.buyCredits(1)).balance]).toEqual([100, 150]);
  const byToken = new Almanac({ url: shop.url, token: client.token, fetch: losingOnce(/series/) });
  await byToken.call(SERIES, GPT);
  expect((await byToken.balance()).balance).toBe(149);
});

test('a paid route that the client does not know as one cannot pass its cap', async () => {
  const client = new Almanac({ url: shop.url, token: await shop.grant(5), maxCredits: 0 });
  await expect(client.raw(SERIES.replace('series', 's%65ries'), GPT)).rejects.toMatchObject({
    code: 'price_exceeds_cap',
  });
  expect((await client.balance()).balance).toBe(5);
});

test('a call whose reply was lost counts as spent, though its retry is refused', async () => {
  let tries = 0;
  const limited = async (url, init) => {
    if (!/series/.test(url)) return fetch(url, init);
    if (tries++ > 0) return Response.json({ error: 'rate_limited' }, { status: 429 });
    await fetch(url, init);
    throw new Error('connection reset');
  };
  const { client, spent } = await payingClient({ budgetUsd: 0.02, fetch: limited });
  await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ code: 'rate_limited' });
  expect([await spent(), client.spent]).toEqual([expect.closeTo(0.02), { credits: 1, usd: 0.02 }]);
});

test('a call that ended in doubt is paid for once when it is made again, by x402 or by token', async () => {
  // The answer arrives, and the keys to check it with do not.
  function keysFailingOnce() {
    let asked = 0;
    return (url, init) => (/jwks/.test(url) && asked++ === 0 ? Response.json({}, { status: 429 }) : fetch(url, init));
  }
  const byCall = await payingClient({ budgetUsd: 0.04, fetch: keysFailingOnce() });
  const byToken = new Almanac({ url: shop.url, token: await shop.grant(5), maxCredits: 2, fetch: keysFailingOnce() });
  for (const client of [byCall.client, byToken]) {
    await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ status: 429 });
    const [again, next] = [await client.call(SERIES, GPT), await client.call(SERIES, GPT)];
    expect([again.receipt.id === next.receipt.id, client.spent.credits]).toEqual([false, 2]);
  }
  expect([await byCall.spent(), (await byToken.balance()).balance]).toEqual([expect.closeTo(0.04), 3]);
});

test('a call that ended in doubt is paid for once after a recovery, and another account’s repeat of it counts', async () => {
  let isFailing = false;
  async function failing(url, init) {
    const response = await fetch(url, init);
    return isFailing && /series/.test(url) ? Response.json({}, { status: 500 }) : response;
  }
  const { client } = await payingClient({ budgetUsd: 2, fetch: failing });
  async function repeatedAfter(change) {
    isFailing = true;
    await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ status: 500 });
    isFailing = false;
    await change();
    await client.call(SERIES, GPT);
    return (await client.balance()).balance;
  }
  expect(await repeatedAfter(() => client.recover())).toBe(0);
  await client.buyCredits(1);
  expect(await repeatedAfter(() => client.recover())).toBe(99);
  const before = client.spent.credits;
  expect(await repeatedAfter(async () => Object.assign(client, { token: await shop.grant(5) }))).toBe(4);
  expect(client.spent.credits - before).toBe(2);
});

test('a call whose payment never arrived is signed anew when that has ended, and both count meanwhile', async () => {
  const refusals = [{ status: 500 }, { status: 402 }];
  const refusing = (url, init) =>
    /series/.test(url) && refusals[0] ? Response.json({}, refusals.shift()) : fetch(url, init);
  const { client, spent } = await payingClient({ budgetUsd: 1, fetch: refusing });
  await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ status: 500 });
  await client.call(SERIES, GPT);
  expect([await spent(), client.spent.usd]).toEqual([expect.closeTo(0.02), 0.04]);
});

test('a signature that the wallet declines uses no budget', async () => {
  const account = { address: shop.seller.address, signTypedData: () => Promise.reject(new Error('declined')) };
  const client = new Almanac({ url: shop.url, account, budgetUsd: 1 });
  await expect(client.call(SERIES, GPT)).rejects.toThrow('declined');
  expect(client.spent).toEqual({ credits: 0, usd: 0 });
});

test('two purchases at once both reach one token', async () => {
  const { client, spent } = await payingClient({ budgetUsd: 2 });
  await Promise.all([client.buyCredits(1), client.buyCredits(1)]);
  expect([(await client.balance()).balance, await spent()]).toEqual([150, 2]);
});

test('a purchase whose recovery fails too names its transfer', async () => {
  const losing = losingOnce(/confirm/);
  const failing = (url, init) => (/recover/.test(url) ? Response.json({}, { status: 429 }) : losing(url, init));
  const { client } = await payingClient({ budgetUsd: 1, fetch: failing });
  await expect(client.buyCredits(1)).rejects.toMatchObject({ body: { tx_hash: expect.stringMatching(/^0x/) } });
});

test('it signs nothing for a service that calls itself by another URL', async () => {
  const renamed = altering(/info/, (text) => text.replace(shop.url, 'https://other.example'));
  const { client } = await payingClient({ budgetUsd: 1, fetch: renamed });
  await expect(client.recover()).rejects.toMatchObject({ code: 'url_mismatch' });
});

test('a quote or a recovery whose reply was lost is signed again', async () => {
  const quoted = await payingClient({ budgetUsd: 1, fetch: losingOnce(/buy-credits/) });
  expect((await quoted.client.buyCredits(1)).balance).toBe(100);
  const { client } = await payingClient({ budgetUsd: 1, fetch: losingOnce(/recover/) });
  await client.buyCredits(1);
  await client.recover();
  expect((await client.balance()).balance).toBe(100);
});

test('a purchase waits for a transfer that is slow to confirm', async () => {
  let tries = 0;
  const slow = async (url, init) =>
    /confirm/.test(url) && tries++ < 5
      ? Response.json({ error: 'tx_pending', retryable: true }, { status: 409 })
      : fetch(url, init);
  const { client } = await payingClient({ budgetUsd: 1, fetch: slow });
  expect((await client.buyCredits(1)).balance).toBe(100);
});

test('a purchase that the wallet cannot afford uses no budget, and one whose sending is in doubt names its hash', async () => {
  const node = await startHttpServer(async (_, response, body) => {
    const reply = await (await fetch(shop.chain.url, { method: 'POST', body, headers: JSON_TYPE })).text();
    return body.includes('eth_sendRawTransaction') ? response.destroy() : response.writeHead(200, JSON_TYPE).end(reply);
  });
  const { client } = await payingClient({ budgetUsd: 20, rpcUrl: node.url });
  const refusal = await client.buyCredits(20).catch((error) => error);
  expect([refusal.code, client.spent.usd]).toEqual(['transfer_failed', 0]);
  const { code, body } = await client.buyCredits(1).catch((error) => error);
  expect([code, client.spent.usd]).toEqual(['transfer_in_doubt', 1]);
  expect((await client.recover(body.tx_hash)).balance).toBe(100);
  await node.close();
});

test('it sends nothing when the published wallets differ', async () => {
  const other = `0x${'12'.repeat(20)}`;
  const swapped = (pattern) => ({ fetch: altering(pattern, (text) => text.replace(shop.seller.address, other)) });
  for (const options of [swapped(/llms/), swapped(/info/), swapped(/buy-credits/), { expectedWallet: other }]) {
    const { client, spent } = await payingClient({ budgetUsd: 5, ...options });
    await expect(client.buyCredits(1)).rejects.toMatchObject({ code: 'wallet_mismatch' });
    expect(await spent()).toBe(0);
  }
});

test('an altered answer or billing, and another request’s answer, fail the receipt check', async () => {
  const another = (await shop.paid(`${SERIES}?model=gpt-5`)).text;
  const changes = [
    (text) => text.replace('"input":2.5', '"input":2.4'),
    (text) => text.replace('"credits_charged":1', '"credits_charged":0'),
    () => another,
  ];
  for (const change of changes) {
    const client = new Almanac({ url: shop.url, token: shop.token, fetch: altering(/series/, change) });
    await expect(client.call(SERIES, GPT)).rejects.toMatchObject({ code: 'invalid_receipt' });
  }
});

test('a series comes as CSV or Arrow, with a receipt over the bytes', async () => {
  const client = new Almanac({ url: shop.url, token: shop.token });
  const { points } = await client.call(SERIES, GPT);
  const csv = await client.raw(SERIES, { ...GPT, format: 'csv' });
  expect(Buffer.from(csv.bytes).toString()).toBe(
    `date,input,output,blended,catalog,observed_at\r\n${points.map(({ date, observed_at }) => `${date},2.5,10,6.25,litellm,${observed_at}\r\n`).join('')}`,
  );
  const { bytes, receipt } = await client.raw(SERIES, { ...GPT, format: 'arrow' });
  const table = tableFromIPC(bytes);
  const dated = points.map((point) => ({
    ...point,
    date: Date.parse(point.date),
    observed_at: Date.parse(point.observed_at),
  }));
  expect([table.toArray().map((row) => row.toJSON()), receipt.credits_charged]).toEqual([dated, 1]);
  expect(String(table.schema.fields[0].type)).toBe('Date32<DAY>');
  expect(JSON.parse(table.schema.metadata.get('almanac')).sources[0].id).toBe('litellm');
  expect((await client.raw(SERIES, { model: 'none', format: 'csv' })).json.has_data).toBe(false);
});

test('verifying a table takes its receipt as printed, and names a missing receipt or a file saved again as the cause', async () => {
  const [table, keys] = ['series.csv', 'table-keys.json'].map((name) => join(shop.directory, name));
  const { text, headers } = await shop.paid(`${SERIES}?model=gpt-4o&format=csv`);
  writeFileSync(keys, (await shop.get('/.well-known/jwks.json')).text);
  const printed = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  const check = (content, receipt) => {
    writeFileSync(table, content);
    return verify({ words: [table], flags: { keys, receipt } });
  };
  await expect(check(text)).rejects.toThrow('needs --receipt');
  expect(await check(text, `X-Receipt: ${headers.get('x-receipt')}\r`)).toBe(0);
  expect(await check(text.replaceAll('\r', ''), headers.get('x-receipt'))).toBe(1);
  expect(printed.mock.lastCall[0]).toContain('byte for byte');
  printed.mockRestore();
});
