import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatUsd, priceUsage, toUsd } from '../../../domains/models/costing/index.ts';
import { Resolver } from '../../../domains/models/costing/resolver.ts';
import { fieldsOfCard } from '../../../domains/models/rules/litellm-rates.ts';
import { OfferMerger } from '../../../domains/models/rules/merge-listings.ts';
import { cardOf } from '../../../domains/models/rules/rate-cards.ts';
import { sameModel } from '../../../domains/models/rules/same-model.ts';
import { listingOf } from '../../../domains/models/sources/listings.ts';
import { readLiteLlmEntry } from '../../../domains/models/sources/litellm.ts';
import { readModelsDevEntry } from '../../../domains/models/sources/models-dev.ts';
import { toListing } from '../../../domains/models/sources/openrouter.ts';

const listed = (catalog, host, listing, input = 1, more = {}) =>
  listingOf({ catalog, host, listing, rates: [{ input, output: input * 5 }], ...more });
const merged = (listings, more) => new OfferMerger().merge({ listings, ...more });

describe('the calculator', () => {
  const card = {
    rates: [
      { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75, cache_write_1h: 6, web_searches: 0.01 },
      { above_tokens: 200_000, input: 6, output: 22.5, cache_read: 0.6, cache_write: 7.5 },
      { service_tier: 'batch', input: 1.5, output: 7.5 },
    ],
    regions: { us: 1.1 },
  };
  const usd = (usage, conditions, own = card) => {
    const { amount, missing } = priceUsage(own, usage, conditions);
    return amount === null ? missing : formatUsd(amount);
  };

  test.each([
    ['each cache lifetime', { input: 1000, cache_write: 2000, cache_write_1h: 3000, output: 100 }, {}, '0.03'],
    ['reasoning as output', { output: 100, reasoning: 900, requests: 1 }, {}, '0.015'],
    ['a prompt at the threshold', { input: 200_000 }, {}, '0.6'],
    ['a long prompt that is mostly cached', { input: 1000, cache_read: 200_000, output: 1000 }, {}, '0.1485'],
    ['a batch, with searches at their usual fee', { input: 1e5, web_searches: 2 }, { service_tier: 'batch' }, '0.17'],
    ['a pinned region, on tokens alone', { input: 1e5, web_searches: 1 }, { region: 'us' }, '0.34'],
    ['an unlisted region', { input: 1 }, { region: 'constructor' }, ['input']],
    ['an unlisted tier', { input: 1, output: 1 }, { service_tier: 'flex' }, ['input', 'output']],
    ['a long prompt in a batch', { input: 300_000 }, { service_tier: 'batch' }, ['input']],
    ['a dearer meter that the tier lacks', { cache_write: 1 }, { service_tier: 'batch' }, ['cache_write']],
    ['audio with no rate', { input: 1, input_audio: 1 }, {}, ['input_audio']],
    ['nothing of a meter with no rate', { input_audio: 0 }, {}, '0'],
  ])('%s', (_, usage, conditions, expected) => expect(usd(usage, conditions)).toEqual(expected));

  test('a batch’s cache read with no rate costs as a standard one, and says so', () => {
    const cost = priceUsage(card, { cache_read: 1e5 }, { service_tier: 'batch' });
    expect([toUsd(cost.amount), cost.assumed]).toEqual([0.03, ['cache_read']]);
  });

  test('sums have no binary noise, at any size', () => {
    const cheap = { rates: [{ input: 0.1, output: 0.2, input_seconds: 0.0001 }] };
    expect(usd({ input: 1e6, output: 1e6 }, {}, cheap)).toBe('0.3');
    expect(usd({ input: 1e15 - 1 }, {}, cheap)).toBe('99999999.9999999');
    expect(usd({ input_seconds: 2.5 }, {}, cheap)).toBe('0.00025');
  });

  test.each([-1, Number.NaN, '5'])('a count of %s is refused', (input) =>
    expect(() => priceUsage(card, { input })).toThrow(/input must be 0 or more/),
  );
});

describe('rate cards', () => {
  const liteLlm = (fields, key = 'm') =>
    cardOf(
      readLiteLlmEntry(key, {
        litellm_provider: 'p',
        input_cost_per_token: 1e-6,
        output_cost_per_token: 4e-6,
        ...fields,
      }),
    );

  test('LiteLLM’s conditions are read, and written back the same', () => {
    const fields = {
      cache_creation_input_token_cost_above_1hr: 2e-6,
      input_cost_per_token_batches: 5e-7,
      input_cost_per_token_above_272k_tokens: 2e-6,
      input_cost_per_token_above_272k_tokens_priority: 4e-6,
      input_cost_per_image: 0.002,
    };
    expect(liteLlm(fields).rates).toEqual([
      { input: 1, output: 4, cache_write_1h: 2, input_images: 0.002 },
      { above_tokens: 272_000, input: 2 },
      { service_tier: 'batch', input: 0.5 },
      { service_tier: 'priority', above_tokens: 272_000, input: 4 },
    ]);
    expect(fieldsOfCard(liteLlm(fields))).toMatchObject(fields);
    expect(liteLlm({ provider_specific_entry: { fast: 6, us: 1.1 } })).toMatchObject({
      rates: [{}, { service_tier: 'fast', input: 6, output: 24 }],
      regions: { us: 1.1 },
    });
  });

  test('a cache price of 0 is unknown, and so are placeholders; a cache hit’s other name is read', () => {
    const plain = [{ input: 1, output: 4 }];
    expect(cardOf(readModelsDevEntry('p', 'm', { cost: { input: 1, output: 4, cache_read: 0 } })).rates).toEqual(plain);
    expect(liteLlm({ input_cost_per_token_priority: 1e-6, output_cost_per_token_priority: 4e-6 }).rates).toEqual(plain);
    expect(liteLlm({ cache_creation_input_token_cost_above_1hr: 6e-6 }).rates).toEqual(plain);
    expect(liteLlm({ input_cost_per_token_cache_hit: 2.8e-8 }).rates[0].cache_read).toBe(0.028);
  });

  test('models.dev’s fast mode is the tier that its request names', () => {
    const fast = { cost: { input: 2, output: 8 }, provider: { body: { service_tier: 'priority' } } };
    const { rates } = cardOf(
      readModelsDevEntry('p', 'm', { cost: { input: 1, output: 4 }, experimental: { modes: { fast } } }),
    );
    expect(rates[1]).toEqual({ service_tier: 'priority', input: 2, output: 8 });
  });

  test('OpenRouter’s far date is none, and its batch listing is the model’s batch tier', () => {
    const routed = (id, prompt) =>
      toListing({ id, name: id, expiration_date: '2098-12-31', pricing: { prompt, completion: prompt } });
    const [plain, batch] = merged([routed('a/gpt-9', '0.000002'), routed('a/gpt-9:batch', '0.000001')]);
    expect([plain.retires_on, batch.model]).toEqual([null, 'gpt-9']);
    expect(cardOf(plain).rates[1]).toEqual({ service_tier: 'batch', input: 1, output: 1 });
  });
});

describe('the merge', () => {
  test('rates are borrowed only at the same base price, and the bundled list adds no threshold', () => {
    const rich = (catalog, input) =>
      listed(catalog, 'p', 'm', input, {
        rates: [
          { input, output: input * 5, cache_read: 0.1 },
          { above_tokens: 1000, input: 9 },
        ],
      });
    const ratesWith = (other) => cardOf(merged([listed('modelsdev', 'p', 'm'), other])[0]).rates;
    expect(ratesWith(rich('litellm', 2))).toEqual([{ input: 1, output: 5 }]);
    expect(ratesWith(rich('litellm', 1))).toHaveLength(2);
    expect(ratesWith(rich('genai-prices', 1))).toEqual([{ input: 1, output: 5, cache_read: 0.1 }]);
  });

  test('a Vertex id has one price, with or without @default', () => {
    const offers = merged([
      listed('modelsdev', 'vertex', 'claude-a@default', 5),
      listed('litellm', 'vertex', 'claude-a', 4),
    ]);
    expect(offers.map(({ input }) => input)).toEqual([5, 5]);
  });

  test('a host’s own word wins while it is fresh', () => {
    const listings = [listed('modelsdev', 'openrouter', 'a/b', 4), listed('openrouter', 'openrouter', 'a/b', 18)];
    const priceWith = (openrouter) => merged(listings, { readAt: { modelsdev: '2026-06-13', openrouter } })[0].input;
    expect([priceWith('2026-06-10'), priceWith('2026-05-01')]).toEqual([18, 4]);
  });

  test('a catalog’s link joins names that no rule would, outlasts its listing, and is not followed to a parent', () => {
    const linking = listed('openrouter', 'openrouter', 'acme/zed-2', 1, { same_as: ['acme/Zed-2-90B-Chat'] });
    const other = listed('modelsdev', 'groq', 'zed-2-90b-chat');
    const distilled = listed('modelsdev', 'p', 'zed-2-distill-7b', 1, { same_as: ['acme/zed-2'] });
    const renamed = listed('modelsdev', 'q', 'house-zed-2', 1, { same_as: ['acme/zed-2'] });
    const modelsOf = (offers) => offers.map(({ model }) => model);
    expect(modelsOf(merged([linking, other, distilled, renamed]))).toEqual([
      'zed-2',
      'zed-2',
      'zed-2-distill-7b',
      'zed-2',
    ]);
    expect(modelsOf(merged([other], { ended: [linking] }))).toEqual(['zed-2']);
    expect(modelsOf(merged([linking, listed('openrouter', 'openrouter', 'acme/zed-2-90b-chat')]))).toEqual([
      'zed-2',
      'zed-2-90b-chat',
    ]);
  });

  test('a reseller’s plain name is the preview that it shares a release date with, until the maker sells that name', () => {
    const dated = (host, id, released = '2026-01-01') => listed('modelsdev', host, id, 1, { released });
    const modelOf = (...others) => merged([...others, dated('google', 'gemini-9-pro-preview')])[0].model;
    expect(modelOf(dated('p', 'gemini-9-pro'))).toBe('gemini-9-pro-preview');
    expect(modelOf(dated('p', 'gemini-9-pro', '2026-06-01'))).toBe('gemini-9-pro');
    expect(modelOf(dated('p', 'gemini-9-pro'), dated('google', 'gemini-9-pro'))).toBe('gemini-9-pro');
  });

  test('depends on neither order nor earlier calls, and leaves what did not change alone', () => {
    const one = fc.tuple(
      fc.constantFrom('modelsdev', 'litellm', 'openrouter', 'genai-prices'),
      fc.constantFrom('openrouter', 'vertex'),
      fc.constantFrom('zed-2', 'zed-2@default', 'zed-2:batch', 'zed-2-chat'),
      fc.constantFrom(1, 2),
      fc.constantFrom({}, { same_as: ['zed-2-chat'] }, { retires_on: '2026-01-01' }),
    );
    const state = fc.uniqueArray(one, { selector: (row) => row.slice(0, 3).join() });
    const sorted = (offers) =>
      offers.toSorted((a, b) => `${a.host} ${a.listing}`.localeCompare(`${b.host} ${b.listing}`));
    const merger = new OfferMerger();
    const holds = (rows) => {
      const listings = rows.map((row) => listed(...row));
      const offers = merger.merge({ listings });
      expect(sorted(offers)).toEqual(sorted(merged(listings.toReversed())));
      const again = merger.merge({ listings: [...structuredClone(listings), listed('litellm', 'p', 'm')] });
      expect(again.filter((offer) => !offers.includes(offer))).toHaveLength(1);
    };
    fc.assert(fc.property(state, holds), { seed: 1, numRuns: 200 });
  });
});

describe('names', () => {
  test.each([
    ['llama-3.3-70b-versatile', 'llama-3.3-70b-instruct'],
    ['openai-gpt-55', 'gpt-5.5'],
    ['gpt-35-turbo-0125', 'gpt-3.5-turbo'],
    ['gpt-35-turbo-1106', 'gpt-3.5-turbo-1106'],
    ['moonshot-v1-128k-vision-preview', 'moonshot-v1-vision-preview'],
    ['us.meta.llama4-maverick-17b-instruct-v1:0', 'llama-4-maverick'],
    ['meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8', 'llama-4-maverick'],
    ['deepseek.v3-v1:0', 'deepseek-v3.1'],
    ['cohere.embed-v4:0', 'embed-v4.0'],
    ['mistral.mistral-7b-instruct-v0:2', 'mistral-7b-instruct-v0.2'],
    ['meta-textgeneration-llama-2-70b-b-f', 'llama-2-70b-chat'],
    ['grok-4-1-fast-non-reasoning', 'grok-4.1-fast'],
    ['grok-4.20-beta-0309-reasoning', 'grok-4.20'],
    ['grok-3-mini-fast-latest', 'grok-3-mini'],
    ['claude-3-5-haiku-latest', 'claude-3.5-haiku'],
    ['glm-4.5-airx', 'glm-4.5-air'],
    ['claude-opus-4-thinking:8192', 'claude-opus-4'],
  ])('%s is %s', (name, model) => expect(sameModel(name)).toBe(model));

  test.each([
    'grok-4-fast',
    'glm-5-turbo',
    'mistral-large-latest',
    'gpt-5.5-pro',
    'gpt-4-turbo',
    'kimi-k2-thinking',
    'gemini-2.0-flash',
    'qwen3-vl-8b-thinking',
  ])('%s is a model of its own', (name) => expect(sameModel(name)).toBe(name));

  const sold = {
    anthropic: ['claude-opus-4-8'],
    bedrock: ['anthropic.claude-opus-4-8', 'us.anthropic.claude-opus-4-8'],
    openai: ['gpt-5', 'ft:gpt-4o-2024-08-06', 'gpt-4o-2024-08-06'],
    azure: ['gpt-5'],
    google: ['gemini-2.5-flash'],
    vertex: ['gemini-2.5-flash'],
    groq: ['llama-3.3-70b-versatile'],
    openrouter: ['openai/gpt-5', 'meta-llama/llama-3.3-70b-instruct', 'meta-llama/llama-3.3-70b-instruct:free'],
  };
  const resolver = new Resolver(
    merged(Object.entries(sold).flatMap(([host, ids]) => ids.map((id) => listed('litellm', host, id)))),
  );
  const found = (name, provider) => {
    const { offer, standsIn } = resolver.find(name, provider) ?? {};
    return offer && `${offer.host} ${offer.listing}${standsIn ? ' stands in' : ''}`;
  };

  test.each([
    ['bedrock/converse/us.anthropic.claude-opus-4-8', 'bedrock us.anthropic.claude-opus-4-8'],
    [
      'arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-8',
      'bedrock us.anthropic.claude-opus-4-8',
    ],
    ['jp.anthropic.claude-opus-4-8', 'bedrock us.anthropic.claude-opus-4-8 stands in'],
    ['azure/eu/gpt-5', 'azure gpt-5 stands in'],
    ['models/gemini-2.5-flash', 'google gemini-2.5-flash'],
    ['projects/p/locations/l/publishers/google/models/gemini-2.5-flash', 'vertex gemini-2.5-flash'],
    ['Claude-Opus-4-8[1m]', 'anthropic claude-opus-4-8'],
    ['openai:gpt-5', 'openai gpt-5'],
    ['ft:gpt-4o-2024-08-06:acme::x1', 'openai ft:gpt-4o-2024-08-06'],
    ['openai/gpt-5:nitro', 'openrouter openai/gpt-5 stands in'],
    ['meta-llama/llama-3.3-70b-instruct:free', 'openrouter meta-llama/llama-3.3-70b-instruct:free'],
    ['llama-3.3-70b-versatile', 'groq llama-3.3-70b-versatile'],
    ['groq/llama-3.3-70b-instruct', 'groq llama-3.3-70b-versatile'],
    ['ft:gpt-5:acme::x1', undefined],
    ['openai/gpt-5:free', undefined],
    ['claude-opus-4-8-fast', undefined],
    ['groq:gpt-5', undefined],
  ])('%s finds %s', (name, expected) => expect(found(name)).toBe(expected));

  test('a log’s provider picks the host, and no other answers for it', () => {
    expect(found('openai/gpt-5', 'openrouter')).toBe('openrouter openai/gpt-5');
    expect(found('models/gemini-2.5-flash', 'gcp.gemini')).toBe('google gemini-2.5-flash');
    for (const name of ['azure.ai.openai', 'az.ai.openai']) expect(found('gpt-5', name)).toBe('azure gpt-5');
    expect(found('gpt-5', 'groq')).toBeUndefined();
  });
});
