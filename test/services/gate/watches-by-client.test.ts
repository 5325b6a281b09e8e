import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { privateKeyToAccount } from 'viem/accounts';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Almanac } from '../../../client/index.ts';
import { createMcpServer } from '../../../client/mcp/server.ts';
import { startShop } from '../../support/shop.ts';

const WATCH = { spec: { type: 'digest', cadence: 'weekly' }, callback_url: 'https://hooks.example.com/' };
let shop;
beforeAll(async () => {
  shop = await startShop({ now: new Date().toISOString(), sample: ['ofac-addresses'] });
});
afterAll(() => shop.close());

async function endedBy(token, path, { id }) {
  const { watch } = await new Almanac({ url: shop.url, token }).call(`${path}/{id}`, { id }, { method: 'DELETE' });
  return watch.status;
}

test('a free watch is managed with its key as the token', async () => {
  const { key, watch } = await new Almanac({ url: shop.url }).call('/api/watches/free', WATCH);
  expect(await endedBy(key, '/api/watches/free', watch)).toBe('deleted');
});

test('a watch that MCP pays for by x402 comes with the token that manages it', async () => {
  const account = privateKeyToAccount((await shop.chain.newWallet(1)).key);
  const payer = new Almanac({ url: shop.url, rpcUrl: shop.chain.url, account, budgetUsd: 1 });
  const host = new Client({ name: 'test', version: '1' });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await (await createMcpServer(payer, { version: '1', maxCredits: 5 })).connect(theirs);
  await host.connect(ours);
  const path = '/api/premium/watches';
  const { content } = await host.callTool({ name: 'call_endpoint', arguments: { path, params: WATCH } });
  const { payment_token, watch } = JSON.parse(content[0].text);
  expect(await endedBy(payment_token, path, watch)).toBe('deleted');
  await host.close();
});
