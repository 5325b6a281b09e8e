import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAlmanac } from '../../support/almanac.ts';
import { terminalBench } from './small-market.ts';

const sold = (...input) => ({
  cost: { input: 1, output: 1 },
  open_weights: true,
  modalities: { input, output: ['text'] },
});
const relayed = (id) => ({
  id,
  name: id,
  pricing: { prompt: '0.000001', completion: '0.000001' },
  architecture: { input_modalities: ['text'], output_modalities: ['text'] },
});
const SEEING = sold('text', 'image');

let almanac;
beforeAll(async () => {
  almanac = await startAlmanac({ env: { ALMANAC_DOMAINS: 'models' } });
  almanac.serve(/models\.dev/, {
    deepseek: { models: { 'deepseek-text': sold('text'), 'deepseek-seeing': SEEING } },
    groq: { models: { 'deepseek-text': SEEING, 'deepseek-seeing': SEEING, 'llama-9-8b': SEEING } },
  });
  almanac.serve(/openrouter\.ai/, { data: ['deepseek/deepseek-text', 'deepseek/deepseek-seeing'].map(relayed) });
  const scored = ['deepseek-text', 'deepseek-seeing', 'llama-9-8b'];
  almanac.serve(/benchmark_data/, terminalBench(scored.map((model) => `${model},Terminus,0.5`)));
  for (const source of ['modelsdev', 'openrouter', 'epoch']) await almanac.ingest(source);
});
afterAll(() => almanac.close());

test('a host’s word gives no vision to a model that OpenRouter and its maker list without it', async () => {
  const { recommendations } = await almanac.ask('routing?task=code&capabilities=vision&hosts=groq');
  expect(recommendations.map(({ model }) => model.id).sort()).toEqual(['deepseek-seeing', 'llama-9-8b']);
});
