// A host's notice names a model in one way, and callers send it in others.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAlmanac } from '../../support/almanac.ts';
import { poll } from '../status/pages.ts';

const sold = (release_date = '2025-01-01') => ({ cost: { input: 1, output: 1 }, release_date });
const lite = (litellm_provider, deprecation_date) => ({
  litellm_provider,
  deprecation_date,
  input_cost_per_token: 1e-6,
  output_cost_per_token: 1e-6,
});
const notice = (provider, model_id, shutdown_date, ...replacement_models) => ({
  provider,
  model_id,
  shutdown_date,
  announcement_date: '2026-01-01',
  replacement_models,
});

const CATALOG = {
  anthropic: { 'claude-a': sold(), 'claude-b': sold(), 'claude-c': sold() },
  openai: { 'gpt-2': sold('2025-06-01'), 'gpt-3': sold('2025-05-01') },
  'amazon-bedrock': { 'us.anthropic.claude-a-20250101-v1:0': sold() },
  'google-vertex': { 'claude-a@20250101': sold(), 'claude-b': sold(), 'claude-c': sold() },
  azure: { 'claude-a': sold(), 'gpt-1': sold(), 'gpt-2': sold('2025-06-01'), 'gpt-3': sold('2025-05-01') },
  'azure-cognitive-services': { 'gpt-1': sold() },
};
const LITELLM = {
  'eu.anthropic.claude-a-20250101-v1:0': lite('bedrock', '2026-08-01'),
  'azure/eu/gpt-1-2025-01-01': lite('azure'),
  'xai/grok-4-fast-reasoning': lite('xai', '2026-05-15'),
  'xai/grok-5': lite('xai'),
  'azure/gpt-9': lite('azure', '2027-07-01'),
  'ft:gpt-4-0613': lite('openai'),
  'gpt-3.5-turbo-instruct-0914': lite('openai'),
};
const NOTICES = [
  notice('AWS Bedrock', 'anthropic.claude-a-20250101-v1:0', '2026-06-01'),
  notice('Google Vertex', 'claude-a', '2026-06-02'),
  notice('Google Vertex', 'claude-b', '2026-06-21'),
  notice('Google Vertex', 'claude-c', '2026-06-22'),
  notice('Azure', 'gpt-1', '2027-06-03'),
  notice('Azure', 'gpt-2', '2027-03-01'),
  notice('xAI', 'grok-4-fast', '2026-05-15', 'grok-5'),
  notice('OpenAI', 'ft-gpt-4', '2026-10-04'),
  notice('OpenAI', 'gpt-3.5-turbo-instruct', '2026-10-05'),
];

let almanac;
const verdictOn = (model) => almanac.ask(`model-migration-verdict?model=${model}`);

beforeAll(async () => {
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'models' } });
  almanac.serve(/models\.dev/, Object.fromEntries(Object.entries(CATALOG).map(([host, models]) => [host, { models }])));
  almanac.serve(/model_prices/, LITELLM);
  almanac.serve(/deprecations\.info/, NOTICES);
  for (const source of ['modelsdev', 'litellm', 'deprecations']) await almanac.ingest(source);
  await poll(almanac);
});
afterAll(() => almanac.close());

test.each([
  ['us.anthropic.claude-a-20250101-v1:0', '2026-06-01'],
  ['eu.anthropic.claude-a-20250101-v1:0', '2026-08-01'],
  ['vertex/claude-a@20250101', '2026-06-02'],
  ['azure-cognitive-services/gpt-1', '2027-06-03'],
  ['azure/eu/gpt-1-2025-01-01', '2027-06-03'],
  ['ft:gpt-4-0613:acme::x1', '2026-10-04'],
  ['gpt-3.5-turbo-instruct-0914', '2026-10-05'],
])('%s shuts down on %s', async (model, date) => {
  expect((await verdictOn(model)).deprecation?.sunsetDate).toBe(date);
});

test('failover does not lead to another spelling of an id that has ended', async () => {
  const { failover_to, alternatives } = await almanac.ask('failover-verdict?from=anthropic&model=claude-a');
  expect([failover_to, ...alternatives].map(({ model }) => model.listing)).not.toContain('claude-a@20250101');
});

test('an id that a catalog ends on the day of its model’s notice has that notice’s replacement', async () => {
  expect((await verdictOn('grok-4-fast-reasoning')).successor).toMatchObject({ id: 'grok-5', method: 'announced' });
});

test('a successor does not shut down before the model that it replaces', async () => {
  expect((await verdictOn('azure/gpt-1')).successor.id).toBe('gpt-3');
});

test('a model of unknown age whose end is far off is not sent to one that may be older', async () => {
  expect(await verdictOn('azure/gpt-9')).toMatchObject({ verdict: 'MIGRATE_SOON', successor: null });
});

test('failover leads to a host that is ending the model, but not within a week', async () => {
  const hostFor = async (model) =>
    (await almanac.ask(`failover-verdict?from=anthropic&model=${model}`)).failover_to?.model.host;
  expect([await hostFor('claude-b'), await hostFor('claude-c')]).toEqual([undefined, 'vertex']);
});
