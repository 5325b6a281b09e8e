import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Almanac } from '../../client/index.ts';
import { searchOf } from '../../client/mcp/search.ts';
import { createMcpServer } from '../../client/mcp/server.ts';
import { startAlmanac } from '../support/almanac.ts';
import { BIN } from '../support/processes.ts';
import { PROJECTION } from '../support/shop.ts';
import { askableOf, HELD_OUT, missedOf, TUNED_ON } from './search-questions.ts';

let almanac;
const client = new Client({ name: 'test', version: '1' });
beforeAll(async () => {
  almanac = await startAlmanac({ sample: ['litellm'] });
  const args = [BIN, 'mcp', '--offline', '--url', almanac.url, '--token', almanac.token, '--max-credits', '2'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
});
afterAll(async () => {
  await client.close();
  await almanac.close();
});

const textFrom = async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text;
const use = async (name, input) => JSON.parse(await textFrom(name, input));

test('with at most eight tools, a model finds and calls a free and a paid endpoint, and is stopped at the cap', async () => {
  expect((await client.listTools()).tools.length).toBeLessThanOrEqual(8);
  const [free] = await use('search_endpoints', { query: 'compact price list for agents' });
  expect((await use('call_endpoint', { path: free.path })).models.length).toBeGreaterThan(5);

  const [{ path, credits }] = await use('search_endpoints', { query: 'what will my workload cost' });
  expect([path, credits]).toEqual(['/api/premium/cost/projection', 1]);
  const { example, parameters } = await use('describe_endpoint', { path });
  expect(parameters.find(({ name }) => name === 'horizon').values).toContain('yearly');
  const replies = await Promise.all([1, 2, 3].map(() => use('call_endpoint', { path: example.url })));
  expect(replies.map(({ error, receipt }) => error ?? receipt.verified).sort()).toEqual([
    'budget_exceeded',
    true,
    true,
  ]);
  expect(await use('balance')).toEqual({ balance: 99_998, spent: 2, cap: 2 });
  expect((await use('call_endpoint', { path: '/api/payment/revoke' })).error).toBe('not_found');
});

test('a paid call that the host gave up on is charged once when the model makes it again', async () => {
  const patience = new AbortController();
  async function slow(url, init) {
    const response = await fetch(url, init);
    if (url.endsWith(PROJECTION)) patience.abort();
    return response;
  }
  const payer = new Almanac({ url: almanac.url, token: await almanac.grant(5), fetch: slow });
  const host = new Client({ name: 'test', version: '1' });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await (await createMcpServer(payer, { version: '1', maxCredits: 5 })).connect(theirs);
  await host.connect(ours);
  const call = (options) =>
    host.callTool({ name: 'call_endpoint', arguments: { path: PROJECTION } }, undefined, options);
  const remaining = async () => JSON.parse((await call()).content[0].text).billing.credits_remaining;
  await expect(call({ signal: patience.signal })).rejects.toThrow();
  expect([await remaining(), await remaining()]).toEqual([4, 3]);
  await host.close();
});

test('a model reads its usage, ends a watch, and may send null for a parameter that it leaves out', async () => {
  const body = { spec: { type: 'digest', cadence: 'daily' }, callback_url: 'https://hooks.example.com/' };
  const path = `/api/premium/watches/${(await almanac.ask('watches', { body })).watch.id}`;
  expect((await use('call_endpoint', { path, method: 'DELETE' })).watch.status).toBe('deleted');
  expect((await use('call_endpoint', { path: '/api/payment/usage' })).by_endpoint['/api/premium/watches'].calls).toBe(
    1,
  );
  const params = { limit: 1, since: null };
  expect((await use('call_endpoint', { path: '/api/changes', params })).changes).toHaveLength(1);
});

test('plain questions find their endpoints, and words that find none get the subjects', async () => {
  const [free, paid] = await Promise.all(['/api/meta', '/api/meta/premium'].map((path) => almanac.get(path)));
  const endpoints = [...paid.body.endpoints, ...free.body.api.endpoints];
  const search = searchOf(endpoints, (await almanac.get('/api/meta/search')).body);
  // A little slack, so that rewording one summary does not fail it.
  expect(missedOf(askableOf(TUNED_ON, endpoints), search, 3).slice(4)).toEqual([]);
  expect(missedOf(askableOf(HELD_OUT, endpoints), search, 3).slice(HELD_OUT.length / 10)).toEqual([]);
  expect(search('outage')[0].path).toBe('/api/status');
  expect(search('vulnerabilties in my lokfile')[0].path).toBe('/api/premium/cve-check');
  expect(await textFrom('search_endpoints', { subject: 'Status' })).toContain('GET /api/premium/probe/series [5] ');
  const [first] = await use('search_endpoints', { query: 'which of my models are being retired' });
  expect(first.path).toContain('model-deprecations');
  expect((await use('search_endpoints', { query: 'zzz' })).message).toContain('models, status');
});

test('the description of a watch has the fields of each type', async () => {
  const [spec] = (await use('describe_endpoint', { path: '/api/premium/watches' })).parameters;
  expect(spec.kinds.map(({ type }) => type)).toContain('price');
});

test('a model’s price is short', async () => {
  const text = await textFrom('model_price', { model: 'gpt-4o' });
  expect(JSON.parse(text)).toMatchObject({ inputPrice: 2.5, outputPrice: 10, host: 'openai' });
  // Even at two characters a token, that is under 500 tokens.
  expect(text.length).toBeLessThan(1000);
});

test('parameters may be JSON text and options null, and an argument that would go unread is refused', async () => {
  const path = '/api/changes';
  expect((await use('call_endpoint', { path, params: '{"limit":1}', method: null })).changes).toHaveLength(1);
  expect((await use('call_endpoint', { path, params: null, method: 'get' })).ok).toBe(true);
  expect((await use('call_endpoint', { path, params: 'limit: 1' })).message).toContain('params must be a JSON object');
  expect((await use('call_endpoint', { path, limit: 1 })).message).toContain('limit is not a known parameter');
});

test('tool schemas hold only described scalars, which every model API takes', async () => {
  for (const { inputSchema } of (await client.listTools()).tools) {
    const { type, properties, required, ...others } = inputSchema;
    expect(others).toEqual({});
    for (const { enum: _, ...field } of Object.values(properties))
      expect(field).toEqual({ type: expect.stringMatching(/^(string|integer)$/), description: expect.any(String) });
  }
});

test('a long result comes in pages that say so and join up again', async () => {
  const pages = [await textFrom('call_endpoint', { path: '/api/meta' })];
  const count = Number(/^\[Page 1 of (\d+)\. .*read_page/.exec(pages[0])[1]);
  for (let page = 2; page <= count; page++) pages.push(await textFrom('read_page', { result: 'r1', page }));
  expect(Math.max(...pages.map(({ length }) => length))).toBeLessThan(21_000);
  expect(JSON.parse(pages.map((page) => page.slice(page.indexOf('\n') + 1)).join(''))).toEqual(
    (await almanac.get('/api/meta')).body,
  );
});
