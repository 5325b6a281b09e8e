import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { cost } from '../../../client/index.ts';
import { cost as command } from '../../../domains/models/commands/cost.ts';
import { LineShapes } from '../../../domains/models/costing/logs/line-shapes.ts';
import { SeenIds } from '../../../domains/models/costing/logs/seen-ids.ts';
import { temporaryDirectory } from '../../support/almanac.ts';
import { AT, jsonLines, price, RATES } from './log-rates.ts';

const M = 1_000_000;
const reply = (model, usage, extra = {}) => ({ timestamp: AT, model, usage, ...extra });
const gemini = (usageMetadata) => ({ timestamp: AT, modelVersion: 'gemini-g', usageMetadata });
const chat = (prompt_tokens, completion_tokens, extra = {}) => ({ prompt_tokens, completion_tokens, ...extra });
const message = (input_tokens, output_tokens, extra = {}) => ({
  input_tokens,
  output_tokens,
  cache_read_input_tokens: 0,
  ...extra,
});
const modality = (modality, tokenCount) => [{ modality, tokenCount }];
const long = {
  cache_creation_input_tokens: 3000,
  cache_creation: { ephemeral_5m_input_tokens: 1000, ephemeral_1h_input_tokens: 2000 },
};
const declined = (content) =>
  reply(
    'claude-c',
    message(100, 10, {
      iterations: [
        { ...message(1000, 0), type: 'message', model: 'claude-big' },
        { ...message(100, 10), type: 'fallback_message', model: 'claude-c' },
      ],
    }),
    { content },
  );
const fallback = (category) => [{ type: 'fallback', trigger: { category } }];

// Each total is in millionths of a dollar: tokens times the price per 1M in log-rates.ts.
test.each([
  [
    'OpenAI’s chat input includes the cache',
    reply('gpt-g', chat(1000, 100, { prompt_tokens_details: { cached_tokens: 800 } })),
    200 * 2 + 800 * 0.5 + 100 * 8,
  ],
  [
    'so does its responses input',
    reply('gpt-g', { input_tokens: 1000, output_tokens: 100, input_tokens_details: { cached_tokens: 800 } }),
    1600,
  ],
  [
    'so does DeepSeek’s',
    reply('deepseek-d', chat(1000, 100, { prompt_cache_hit_tokens: 800 })),
    200 * 1 + 800 * 0.1 + 100 * 2,
  ],
  [
    'so does Gemini’s',
    gemini({ promptTokenCount: 1000, cachedContentTokenCount: 800, candidatesTokenCount: 100 }),
    200 + 800 * 0.25 + 1000,
  ],
  [
    'Google’s Python library uses snake case',
    {
      timestamp: AT,
      model_version: 'gemini-g',
      usage_metadata: { prompt_token_count: 1000, cached_content_token_count: 800, candidates_token_count: 100 },
    },
    1400,
  ],
  [
    'Anthropic’s cache is beside its input',
    reply('claude-c', message(1000, 100, { cache_read_input_tokens: 800 })),
    3000 + 240 + 1500,
  ],
  [
    'so is Bedrock’s, with lifetimes',
    reply('us.anthropic.claude-c-v1:0', {
      inputTokens: 1000,
      outputTokens: 100,
      cacheReadInputTokens: 800,
      cacheWriteInputTokens: 300,
      cacheDetails: [{ ttl: '1h', inputTokens: 200 }],
    }),
    4000 + 320 + 100 * 5 + 200 * 8 + 2000,
  ],
  [
    'Bedrock’s invocation log',
    {
      schemaType: 'ModelInvocationLog',
      timestamp: AT,
      modelId: 'us.anthropic.claude-c-v1:0',
      input: { inputTokenCount: 1000, cacheReadInputTokenCount: 800 },
      output: { outputTokenCount: 100 },
    },
    6320,
  ],
  [
    'Claude through LiteLLM is inclusive',
    reply('claude-c', chat(1000, 100, { cache_read_input_tokens: 800, cache_creation_input_tokens: 100 })),
    300 + 240 + 375 + 1500,
  ],
  [
    'OpenAI’s reasoning is inside its output',
    reply('gpt-g', chat(100, 500, { total_tokens: 600, completion_tokens_details: { reasoning_tokens: 400 } })),
    200 + 4000,
  ],
  [
    'xAI’s is added',
    reply('grok-x', chat(100, 500, { total_tokens: 1000, completion_tokens_details: { reasoning_tokens: 400 } })),
    100 + 900 * 5,
  ],
  [
    'unless its total says not',
    reply('grok-x', chat(100, 500, { total_tokens: 600, completion_tokens_details: { reasoning_tokens: 400 } })),
    100 + 500 * 5,
  ],
  [
    'Gemini’s thoughts are added',
    gemini({ promptTokenCount: 100, candidatesTokenCount: 500, thoughtsTokenCount: 400, totalTokenCount: 1000 }),
    100 + 9000,
  ],
  ['also where only the total shows them', reply('gemini-g', chat(100, 500, { total_tokens: 1000 })), 9100],
  ['flex', reply('gpt-g', chat(1000, 100), { service_tier: 'flex' }), 900 + 360],
  [
    'a batch’s cached tokens cost no more than standard ones',
    reply('gpt-g', chat(1000, 0, { cached_tokens: 800 }), { service_tier: 'batch' }),
    200 + 400,
  ],
  ['priority', reply('gpt-g', chat(1000, 100), { service_tier: 'priority' }), 3500 + 1400],
  [
    'the tier served, not the one asked for',
    {
      timestamp: AT,
      request: { service_tier: 'priority' },
      response: reply('gpt-g', chat(1000, 100), { service_tier: 'default' }),
    },
    2800,
  ],
  [
    'a line of OpenAI’s batch output',
    {
      custom_id: 'a',
      response: {
        body: { created: Date.parse(AT) / 1000, model: 'gpt-g', service_tier: 'default', usage: chat(1000, 100) },
      },
    },
    1400,
  ],
  [
    'a line of Anthropic’s',
    {
      custom_id: 'a',
      result: { type: 'succeeded', message: reply('claude-c', message(1000, 100, { service_tier: 'batch' })) },
    },
    1500 + 750,
  ],
  [
    'Claude’s fast mode',
    reply('claude-c', message(1000, 100, { service_tier: 'standard', speed: 'fast' })),
    18_000 + 9000,
  ],
  ['a call pinned to a region', reply('claude-c', message(1000, 100, { inference_geo: 'us' })), 4950],
  [
    'iterations after a compaction',
    reply('claude-c', message(23_000, 1000, { iterations: [message(180_000, 3500), message(23_000, 1000)] })),
    203_000 * 3 + 4500 * 15,
  ],
  [
    'an advisor at its own rates',
    reply(
      'claude-c',
      message(100, 10, { iterations: [message(100, 10), message(1000, 100, { model: 'claude-big' })] }),
    ),
    450 + 10_000 + 5000,
  ],
  ['a declined attempt that is not billed', declined(fallback('cyber')), 450],
  ['one that is', declined(fallback('bio')), 10_450],
  [
    'a refusal before any output',
    reply('claude-c', message(1000, 0), { stop_reason: 'refusal', stop_details: { category: null } }),
    0,
  ],
  ['one-hour cache writes', reply('claude-c', message(0, 0, long)), 3750 + 12_000],
  [
    'a long prompt that is mostly cached',
    reply('claude-c', message(1000, 100, { cache_read_input_tokens: 200_000 })),
    6000 + 120_000 + 2250,
  ],
  [
    'audio is a part of the totals',
    reply(
      'gpt-g',
      chat(1000, 500, {
        prompt_tokens_details: { audio_tokens: 600 },
        completion_tokens_details: { audio_tokens: 400 },
      }),
    ),
    800 + 600 * 40 + 800 + 400 * 80,
  ],
  [
    'cached audio',
    gemini({
      promptTokenCount: 1000,
      cachedContentTokenCount: 500,
      promptTokensDetails: modality('AUDIO', 600),
      cacheTokensDetails: modality('AUDIO', 400),
    }),
    300 + 100 * 0.25 + 200 * 3 + 400 * 0.75,
  ],
  [
    'Gemini reads an image at the rate of text',
    gemini({ promptTokenCount: 1000, promptTokensDetails: modality('IMAGE', 600) }),
    1000,
  ],
  ['web searches', reply('claude-c', message(0, 0, { server_tool_use: { web_search_requests: 3 } })), 30_000],
  [
    'OpenRouter’s cost is the bill',
    reply('nobody/unlisted', chat(1, 1, { cost: 0.5, cost_details: { upstream_inference_cost: 19 } })),
    500_000,
  ],
  [
    'with your own key it is the fee',
    reply('openai/gpt-g', chat(1, 1, { cost: 0.5, is_byok: true, cost_details: { upstream_inference_cost: 10 } })),
    10.5 * M,
  ],
  ['a call has its own day’s price', reply('gpt-g', chat(1000, 0), { timestamp: '2026-06-01T01:00:00+02:00' }), 4000],
])('%s', async (_, row, millionths) => {
  expect(await price([row])).toMatchObject({ total_usd: Math.round(millionths) / M, rows: 1, unpriced: [] });
});

test.each([
  [reply('gpt-z', chat(1, 1)), 'no catalog lists it'],
  [reply('gpt-g', chat(1, 1), { timestamp: '2025-01-01' }), 'no price is held for it before 2026-01-01'],
  [reply('gpt-g', chat(1, 1), { provider: 'groq' }), 'no catalog lists it at "groq"'],
  [reply('grok-x', chat(1, 1), { service_tier: 'batch' }), 'no batch rate for input, output'],
  [reply('gpt-g', chat(1, 1), { service_tier: 'scale' }), 'no price by the token'],
  [reply('grok-x', chat(9, 1, { prompt_tokens_details: { audio_tokens: 5 } })), 'no standard rate for input_audio'],
  [reply('gpt-g', chat(9, 1, { prompt_tokens_details: { image_tokens: 5 } })), 'no standard rate for input_image'],
  [
    gemini({ promptTokenCount: 1, candidatesTokenCount: 9, candidatesTokensDetails: modality('IMAGE', 9) }),
    'output_image',
  ],
  [reply('gpt-g', chat(1, 1, { cached_tokens: 5 })), 'cached tokens are more than'],
  [reply('gpt-g', chat(1, 1, { total_tokens: 9 })), 'do not add up'],
  [reply('gpt-g', chat(-1, 1)), '-1 is not a count'],
  [reply('gpt-g', null), 'no usage'],
  [reply('gpt-g', chat(null, 1)), 'no count of input tokens'],
  [{ model: 'gpt-g', input_tokens: null, output_tokens: 1 }, 'no usage'],
  [reply(undefined, chat(1, 1)), 'names no model'],
  [declined([]), 'why an attempt was declined'],
  ['{"model": "gpt-g", "secret', 'it is not valid JSON'],
])('a row that cannot be priced is named by its line: %#', async (row, reason) => {
  const good = reply('gpt-g', chat(M, 0));
  expect(await price([good, '', row, good])).toMatchObject({
    total_usd: 4,
    rows: 3,
    unpriced: [{ line: 3, reason: expect.stringContaining(reason) }],
  });
});

test('what is assumed is said', async () => {
  const { total_usd, notes } = await price([{ model: 'grok-x', usage: chat(M, 0, { cached_tokens: 9 }) }]);
  expect([total_usd, notes.map(({ note }) => note).join()]).toEqual([1, expect.stringMatching(/cache_read.*no time/)]);
});

test('Claude Code’s message counts once, at its largest output, in whatever file and order', async () => {
  const line = (id, output) => ({
    type: 'assistant',
    timestamp: AT,
    sessionId: 's',
    message: { id, model: 'claude-c', usage: message(1000, output) },
  });
  const user = { type: 'user', sessionId: 's', message: { content: 'hi' }, toolUseResult: { usage: message(9, 9) } };
  const error = { type: 'assistant', message: { model: '<synthetic>', usage: message(0, 0) } };
  const files = [
    [line('msg_1', 1), user, line('msg_1', 200), line('msg_2', 2), error],
    [line('msg_2', 100), line('msg_1', 1), line('msg_3', 0)],
  ];
  // 3 × 1000 × 3 + 300 × 15
  const expected = { total_usd: 0.0135, rows: 3, duplicates: 3, unpriced: [] };
  expect(await price(...files)).toMatchObject(expected);
  expect(await price(...files.reverse())).toMatchObject(expected);
});

test('ids that a local server repeats, and row numbers, merge nothing', async () => {
  const rows = ['chatcmpl-12', '1'].map((id) => reply('gpt-g', chat(M, 0), { id }));
  expect((await price(rows, rows)).total_usd).toBe(8);
});

test.each(['response', 'result', 'body'])('a logger’s message does not hide the reply under %s', async (key) => {
  const rows = ['called', { role: 'user' }].map((message) => ({ message, [key]: reply('gpt-g', chat(M, 0)) }));
  expect(await price(rows)).toMatchObject({ total_usd: 4, rows: 2, unpriced: [] });
});

test('Gemini’s batch results and repeated replies are told at Vertex and in snake case', async () => {
  const response = gemini({ promptTokenCount: M });
  const python = { model_version: 'gemini-g', response_id: 'a'.repeat(22), usage_metadata: { prompt_token_count: M } };
  expect((await price([{ status: '', processed_time: AT, response }])).total_usd).toBe(0.5);
  expect((await price([{ key: 'a', response: python }])).total_usd).toBe(0.5);
  expect(await price([python, python])).toMatchObject({ total_usd: 1, duplicates: 1 });
});

describe('the result of a run of Claude Code', () => {
  const usage = message(300_000, 0);
  const result = (session_id) => ({ type: 'result', session_id, num_turns: 3, model: 'claude-c', usage });
  const step = { type: 'assistant', session_id: 'a', message: { model: 'claude-c', usage: message(100_000, 0) } };

  test('is left out only where its own messages were counted, and is no one long prompt', async () => {
    expect(await price([step, step, step, result('a'), result('b'), result('c')])).toMatchObject({
      total_usd: 2.7,
      rows: 5,
    });
  });
});

test.each([
  ['cached_tokens,cache_read_input_tokens,cache_creation_input_tokens', '800,0,0', 200 * 3 + 800 * 0.3],
  ['cache_read_tokens,cache_write_tokens,cache_read_input_tokens', '800,200,0', 800 * 0.3 + 200 * 3.75],
  ['cached_tokens,cache_read_tokens', '0,800', 200 * 3 + 800 * 0.3],
  ['cached_tokens,cache_read_input_tokens', '0,800', 3000 + 800 * 0.3],
  ['cache_read_input_tokens,reasoning_tokens,total_tokens', '0,100,1100', 3000 + 1500],
  ['cache_read_tokens,cache_creation_input_tokens', '800,100', 'two'],
  ['cache_write_1h_tokens', '800', 'cache_write_1h'],
  ['speed,inference_geo', 'Fast,US', 19_800],
  ['batch,service_tier', 'True,default', 1500],
  ['batch,output_text_tokens,input_cached_text_tokens,cached_tokens', 'False,0,800,800', 200 * 3 + 800 * 0.3],
])('no column of a table is dropped: %s', async (columns, cells, outcome) => {
  const text = `date,model,input_tokens,output_tokens,${columns}\n${AT},claude-c,1000,0,${cells}`;
  expect(await cost(text, { rates: RATES })).toMatchObject(
    typeof outcome === 'number'
      ? { total_usd: Math.round(outcome) / M, unpriced: [] }
      : { unpriced: [{ reason: expect.stringContaining(outcome) }] },
  );
});

describe('a flat JSON row', () => {
  const flat = (fields) => ({ timestamp: AT, model: 'gpt-g', ...fields });

  test.each([
    { input_tokens: 1000, cached_input_tokens: 800, output_tokens: 100 },
    { input_tokens: 1000, 'Cached Tokens': 800, completionTokens: 100 },
    { prompt_tokens: 1000, output_tokens: 100, 'Service Tier': 'flex' },
    { inputTokens: 1000, outputTokens: 100, cacheCreationInputTokens: 800 },
    { inputTokens: 1000, outputTokens: 100, cacheReadInputTokens: 800, cacheCreationInputTokens: 50 },
    { input_tokens: 1000, output_tokens: 100, input_audio_tokens: 800 },
    { tokens_in: 1000, tokens_out: 100, audioTokens: 800 },
    { input_tokens: 1000, output_tokens: 100, audio_tokens: 0, Provider: 'groq' },
    { timestamp: undefined, input_tokens: 1000, output_tokens: 100, start_time: '2026-05-01' },
  ])('is read as the same row of a table: %j', async (fields) => {
    const row = JSON.parse(JSON.stringify(flat(fields)));
    const [names, cells] = [Object.keys(row).join(), Object.values(row).join()];
    const outcome = ({ total_usd, unpriced }) => [total_usd, unpriced.map(({ reason }) => reason)];
    const table = await cost(`${names}\n${cells}\n${cells}`, { rates: RATES });
    expect(outcome(await price([row, row]))).toEqual(outcome(table));
  });

  test('keeps its details, and may use a short name for something else', async () => {
    const others = { input: 'hi', output: ['yo'], cached: false, tier: 'pro', calls: [], cache_key: 'a1' };
    const row = flat({ ...chat(1000, 100, { prompt_tokens_details: { cached_tokens: 800 } }), ...others });
    expect(await price([row])).toMatchObject({ total_usd: 0.0016, unpriced: [] });
  });
});

describe('an image model’s reply, which names no model and no kind of output', () => {
  const periods = (card) => [['2026-01-01', null, card, 'modelsdev']];
  const sold = (host, card) => ({ model: 'gpt-image-9', host, listing: 'gpt-image-9', periods: periods(card) });
  const ratesWith = (text) => ({
    ...RATES,
    cards: [{ rates: [{ input: 5, output_image: 40, ...text }] }, { rates: [{ input: 5, output: 50 }] }],
    listings: [sold('openai', 0), sold('vercel', 1)],
  });
  const usage = { input_tokens: 0, output_tokens: M };
  const attributes = { 'gen_ai.request.model': 'gpt-image-9', 'gen_ai.usage.output_tokens': M };

  test.each([
    [{ usage }, { model: 'gpt-image-9' }],
    [{ usage, model: 'Art' }, { aliases: { art: 'openai/gpt-image-9' } }],
    [{ usage, model: 'GPT-Image-9' }, {}],
    [{ attributes }, {}],
  ])('has its maker’s rate for images, however the model is given: %j', async (row, options) => {
    for (const rates of [ratesWith({ output: 10 }), ratesWith({})]) {
      expect(await cost(jsonLines([row]), { rates, ...options })).toMatchObject({ total_usd: 40, unpriced: [] });
    }
  });
});

test('a turn of `codex exec` has its cache within its input, and is no one long prompt', async () => {
  const usage = { input_tokens: M, cached_input_tokens: 800_000, cache_write_input_tokens: 100_000, output_tokens: 0 };
  expect(await price([reply('claude-c', usage, { type: 'turn.completed' })])).toMatchObject({
    total_usd: (300 + 240 + 375) / 1000,
    notes: [{ note: expect.stringContaining('short prompts') }],
  });
});

describe('Codex', () => {
  const at = (second) => new Date(Date.parse(AT) + second * 1000).toISOString();
  const event = (second, type, payload) => ({ timestamp: at(second), type, payload });
  const tokens = (n) => ({
    input_tokens: 1000 * n,
    cached_input_tokens: 800 * n,
    output_tokens: 100 * n,
    reasoning_output_tokens: 50 * n,
  });
  const total = (second, n) =>
    event(second, 'event_msg', {
      type: 'token_count',
      info: { total_token_usage: tokens(n), last_token_usage: tokens(1) },
    });
  const start = (second, meta) => [
    event(second, 'session_meta', meta),
    event(second, 'turn_context', { model: 'gpt-g' }),
  ];
  const parent = [
    ...start(0, { id: 'a' }),
    event(1, 'event_msg', { type: 'token_count', info: null }),
    total(5, 1),
    total(6, 1),
    total(9, 2),
  ];
  const fork = [...start(60, { id: 'b', forked_from_id: 'a' }), parent[0], total(60, 1), total(60, 2), total(70, 3)];

  // Each step costs 200 × 2 + 800 × 0.5 + 100 × 8 = 1,600 millionths.
  test.each([
    ['running totals, with a repeat', [parent], 2],
    ['a fork after its parent', [parent, fork], 3],
    ['a fork before its parent', [fork, parent], 3],
    ['a fork alone', [fork], 1],
    [
      'a fork that starts at its parent’s totals',
      [parent, [...start(60, { id: 'b', forked_from_id: 'a' }), total(70, 3)]],
      3,
    ],
    [
      'two forks that happen to use the same',
      [parent, fork, [...start(60, { id: 'c', forked_from_id: 'a' }), ...fork.slice(2)]],
      4,
    ],
    ['two sessions that do', [parent, [...start(0, { id: 'z' }), total(5, 1)]], 3],
    ['a session that is also archived', [parent, parent], 2],
  ])('%s', async (_, files, rows) => {
    expect(await price(...files)).toMatchObject({ total_usd: (rows * 1600) / M, rows, unpriced: [] });
  });
});

test('only the lowest spans with usage are priced, in any order and either form', async () => {
  const used = (input) => ({
    'gen_ai.request.model': 'gpt-g',
    'gen_ai.usage.input_tokens': input,
    'gen_ai.usage.cache_read.input_tokens': input / 2,
  });
  const span = (spanId, parentSpanId, attributes) => ({
    traceId: 't',
    spanId,
    parentSpanId,
    startTimeUnixNano: `${Date.parse(AT)}000000`,
    attributes,
  });
  const spans = [
    span('agent', '', used(3 * M)),
    span('tool', 'agent', {}),
    span('a', 'tool', used(M)),
    span('b', 'tool', used(2 * M)),
    span('lone', '', used(M)),
  ];
  const listed = (attributes) =>
    Object.entries(attributes).map(([key, value]) => ({
      key,
      value: { [typeof value === 'number' ? 'intValue' : 'stringValue']: String(value) },
    }));
  const otlp = {
    resourceSpans: [{ scopeSpans: [{ spans: spans.map((one) => ({ ...one, attributes: listed(one.attributes) })) }] }],
  };
  for (const rows of [spans, spans.toReversed(), [otlp]]) {
    // 2M × 2 + 2M × 0.5
    expect(await price(rows)).toMatchObject({ total_usd: 5, rows: 3, unpriced: [] });
  }
});

describe('spans of the Vercel AI SDK', () => {
  const span = (provider, model, input, counts = {}, metadata = {}) => ({
    timestamp: AT,
    attributes: {
      'ai.model.provider': provider,
      'gen_ai.system': provider,
      'gen_ai.request.model': model,
      'gen_ai.usage.input_tokens': input,
      'gen_ai.usage.output_tokens': 1000,
      'ai.response.providerMetadata': JSON.stringify(metadata),
      ...Object.fromEntries(Object.entries(counts).map(([name, tokens]) => [`ai.usage.${name}`, tokens])),
    },
  });
  const details = {
    cachedInputTokens: 4000,
    'inputTokenDetails.noCacheTokens': 5000,
    'inputTokenDetails.cacheWriteTokens': 1000,
  };
  // A stream's first event counts one token of output, and early releases keep that.
  const usage = message(5000, 1, { cache_read_input_tokens: 4000, ...long });
  const usageMetadata = { promptTokenCount: 5000, candidatesTokenCount: 1000, thoughtsTokenCount: 2000 };
  const anthropic = { cacheReadInputTokens: 4000, cacheCreationInputTokens: 1000 };
  const bedrock = { usage: { cacheReadInputTokens: 4000, cacheWriteInputTokens: 1000 } };

  test.each([
    ['openai.chat', 'openai'],
    ['azure.responses', 'azure'],
    ['google.generative-ai', 'google'],
    ['google.vertex.chat', 'vertex'],
    ['vertex.anthropic.messages', 'vertex'],
    ['googleVertex.anthropic.messages', 'vertex'],
    ['bedrock.anthropic.messages', 'bedrock'],
    ['togetherai.chat', 'together'],
    ['wafer.ai.chat', 'wafer.ai'],
    ['wafer.ai', 'wafer.ai'],
    ['gateway', 'vercel'],
  ])('%s is %s', async (provider, host) => {
    const rates = { ...RATES, listings: [{ ...RATES.listings[0], host }] };
    const { groups } = await cost(jsonLines([span(provider, 'gpt-g', 1000)]), { rates, by: 'provider' });
    expect(groups).toEqual([{ key: host, rows: 1, total_usd: 0.01 }]);
  });

  test.each([
    ['4, OpenAI', span('openai.chat', 'gpt-g', 5000, {}, { openai: { cachedPromptTokens: 4000 } }), 12_000],
    ['4, Anthropic', span('anthropic.messages', 'claude-c', 5000, {}, { anthropic }), 34_950],
    ['4, Bedrock', span('amazon-bedrock', 'claude-c', 5000, {}, { bedrock }), 46_600],
    ['5, OpenAI', span('openai.chat', 'gpt-g', 5000, { cachedInputTokens: 4000 }), 12_000],
    ['5, Anthropic', span('anthropic.messages', 'claude-c', 5000, {}, { anthropic: { usage } }), 46_950],
    ['5, Gemini', span('google.generative-ai', 'gemini-g', 5000, {}, { google: { usageMetadata } }), 35_000],
    ['6, Anthropic', span('anthropic.messages', 'claude-c', 12_000, {}, { anthropic: { usage } }), 46_950],
    ['6, Bedrock', span('amazon-bedrock', 'claude-c', 10_000, details), 46_600],
    [
      '6, a tier',
      span('openai.responses', 'gpt-g', 5000, { cachedInputTokens: 0 }, { openai: { serviceTier: 'flex' } }),
      8100,
    ],
    [
      'any, an embedding',
      {
        timestamp: AT,
        attributes: { 'ai.model.provider': 'openai.embedding', 'ai.model.id': 'gpt-g', 'ai.usage.tokens': 500 },
      },
      1000,
    ],
  ])('version %s', async (_, row, micros) => {
    expect(await price([row])).toMatchObject({ total_usd: micros / M, rows: 1, unpriced: [], notes: [] });
  });

  test('a cache that is not counted is noted, and one that can be read two ways is not priced', async () => {
    const report = await price([
      span('openai.chat', 'gpt-g', 5000),
      span('amazon-bedrock', 'claude-c', 5000, { cachedInputTokens: 4000 }),
    ]);
    expect(report.notes).toMatchObject([{ line: 1, note: expect.stringContaining('cached') }]);
    expect(report.unpriced).toMatchObject([{ line: 2, reason: expect.stringContaining('cached') }]);
  });
});

describe('files as people save them', () => {
  const row = reply('gpt-g', chat(1_500_000, 1000));
  const csv = 'date,model,input_tokens,output_tokens\n2026-06-14,gpt-g,1500000,1000\n';
  test.each([
    ['a plain table', csv],
    [
      'a title, semicolons, grouped digits and a line of sums',
      'Usage, June\r\n\r\nDate;Model;Input Tokens;Output Tokens\r\n14.06.2026;GPT-G;1.500.000;1.000\r\n;;;\r\nTotal;;1.500.000;1.000',
    ],
    [
      'quotes and a cell of two lines',
      'prompt,time,model,prompt_tokens,completion_tokens\n"a ""b"",\nc","Jun 14, 2026 3:00 PM",gpt-g,"1,500,000",1000.0',
    ],
    ['UTF-16', Buffer.from(`\ufeff${csv.replaceAll(',', '\t')}`, 'utf16le')],
    ['an indented reply', JSON.stringify({ ...row, text: '}"' }, null, 2)],
    ['an array', JSON.stringify([row])],
    ['bytes in small pieces', [...Buffer.from(jsonLines([{ ...row, text: 'é' }]))].map((byte) => Uint8Array.of(byte))],
  ])('%s', async (_, content) => {
    const report = await cost([{ name: 'log', content }], { rates: RATES, by: 'day' });
    expect(report).toMatchObject({ groups: [{ key: '2026-06-14', rows: 1, total_usd: 3.008 }], unpriced: [] });
  });

  test.each([
    [csv.replace('2026-06-14', '06/07/2026'), 'the day or the month first'],
    [csv.replace('1500000', '1,500,000'), 'it has 6 cells'],
    [csv.replace('1500000', '1.5'), 'not a count'],
    [csv.replace('\n', ',audio_tokens\n').replace(/\n$/, ',5'), 'audio_tokens is not understood'],
  ])('what is ambiguous is not guessed: %#', async (text, reason) => {
    expect((await cost(text, { rates: RATES })).unpriced).toMatchObject([
      { line: 2, reason: expect.stringContaining(reason) },
    ]);
  });

  test('a file of another kind is refused', async () => {
    await expect(cost('a,b\n1,2', { rates: RATES })).rejects.toThrow('columns for input_tokens');
  });
});

test('ids are remembered with their largest value as the tables grow', () => {
  const seen = new SeenIds();
  const ids = Array.from({ length: 100_000 }, (_, n) => `msg_${n}`);
  expect(ids.filter((id, n) => seen.raise(id, n) !== -1)).toEqual([]);
  expect(ids.filter((id, n) => seen.raise(id, 5) !== n)).toEqual([]);
  expect([seen.raise('msg_1'), seen.has('other')]).toEqual([5, false]);
});

test('the only request is for the whole rate file, whatever the log holds', async () => {
  const fetch = vi.fn(async () => Response.json(RATES));
  const log = jsonLines([reply('prod', chat(M, 0))]);
  const report = await cost(log, { url: 'https://almanac.example', fetch, aliases: { prod: 'gpt-g' }, by: 'provider' });
  expect(report.groups).toEqual([{ key: 'openai', rows: 1, total_usd: 2 }]);
  expect(fetch.mock.calls.map(([url, { body, headers }]) => [url, body, headers])).toEqual([
    ['https://almanac.example/api/rates.json', undefined, undefined],
  ]);
});

test('the command reads a folder, passes over what is no log, and exits 1 for an unpriced row', async ({
  onTestFinished,
}) => {
  const folder = temporaryDirectory();
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => {
    log.mockRestore();
    rmSync(folder, { recursive: true });
  });
  const run = (words, flags = {}) =>
    command({ words, flags, service: { client: { raw: async () => ({ json: RATES }) } } });
  mkdirSync(join(folder, 'old'));
  writeFileSync(join(folder, 'old/a.jsonl.gz'), gzipSync(jsonLines([reply('gpt-g', chat(M, 0))])));
  writeFileSync(join(folder, 'settings.json'), '{"model": "opus"}');
  expect(await run([folder, join(folder, 'old')], { json: true })).toBe(0);
  expect(JSON.parse(log.mock.lastCall[0])).toMatchObject({ total_usd: 2, rows: 1 });
  writeFileSync(join(folder, 'b.csv'), 'model,input_tokens,output_tokens\ngpt-z,1,1\ngpt-z,1,1');
  expect(await run([folder])).toBe(1);
  expect(log.mock.lastCall[0]).toMatch(/gpt-g +1 +2\.00.*b\.csv:2-3: gpt-z: no catalog lists it/s);
  await expect(run([join(folder, 'none')])).rejects.toThrow('no file or folder');
  await expect(run([folder], { by: 'week' })).rejects.toThrow('--by must be');
});

test('a line of a known shape reads as JSON.parse reads it', () => {
  const leaf = fc.oneof(fc.string({ maxLength: 3 }), fc.double({ noNaN: true }), fc.nat(), fc.boolean());
  const line = fc.tuple(fc.constantFrom('a', 'b', '1', 'c.'), leaf, leaf, fc.constantFrom('', '', '0', '"'));
  const outcomeOf = (parser, text) => {
    try {
      return parser.parse(text);
    } catch {
      return 'invalid';
    }
  };
  const property = fc.property(fc.array(line, { minLength: 30 }), (lines) => {
    const shapes = new LineShapes();
    for (const [key, first, second, slip] of lines) {
      const text = `{"a": 1, "${key}":${slip}${JSON.stringify(first)},"in":[{"x":${JSON.stringify(second)}}]}`;
      expect(outcomeOf(shapes, text)).toEqual(outcomeOf(JSON, text));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
