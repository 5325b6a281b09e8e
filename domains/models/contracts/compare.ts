import { z } from 'zod';
import { HOUR, list, MINUTE, paid } from '../../../schemas/index.ts';
import { figure, textOrNull } from '../../common/fields.ts';
import { serviceStatus, state } from '../../status/datasets.ts';
import { deprecationNotices } from '../datasets/market.ts';
import { offers } from '../datasets/prices.ts';
import { benchmarkScores, modelIndex } from '../datasets/scores.ts';
import { modelName, PRICED_AND_SCORED, PRICES, pricing, SCORES, taskName } from './fields.ts';

const point = z.object({ model_id: z.string(), capability: z.number(), blended_price: z.number() });
const namedPoint = point.extend({
  name: z.string(),
  provider: z.string(),
  deprecated: z.boolean(),
  sunset_date: textOrNull,
});

export const frontier = paid({
  path: '/api/premium/models/frontier',
  summary: 'The models that nothing beats on both price and capability',
  credits: 1,
  freshness: PRICED_AND_SCORED,
  evidence: null,
  freeSibling: '/api/models',
  reads: [offers, modelIndex],
  alsoReads: [deprecationNotices],
  params: z.object({ task: taskName.default('general') }),
  response: z.object({
    verdict_kind: z.literal('price_performance_frontier'),
    task: z.string(),
    frontier: z.array(namedPoint),
    dominated: z.array(namedPoint.extend({ dominated_by: point })),
    counts: z.object({ priced: z.int(), frontier: z.int(), dominated: z.int() }),
    recommendation: z.string(),
  }),
});

const compared = z.object({
  matched: z.boolean(),
  asked: z.string(),
  id: textOrNull,
  name: textOrNull,
  provider: textOrNull,
  host: textOrNull,
  tier: textOrNull,
  pricing: pricing.nullable(),
  context_window: z.int().nullable(),
  capabilities: z.array(z.string()),
  status: state.nullable(),
  sunset_date: textOrNull,
  benchmarks: z.record(z.string(), figure),
  notes: z.array(z.string()),
  did_you_mean: z.array(z.string()).optional(),
});
const placing = z.array(
  z.object({ rank: z.int(), id: z.string(), name: z.string(), host: textOrNull, value: z.number() }),
);

export const compare = paid({
  path: '/api/premium/compare/models',
  summary: 'Two to five models side by side: price, context, status and benchmarks',
  credits: 1,
  freshness: {
    maxAgeSeconds: 24 * HOUR,
    reason: 'Prices are read every 6 hours',
    inputs: [PRICES, { ...SCORES, dataset: benchmarkScores }],
  },
  evidence: null,
  freeSibling: '/api/models',
  reads: [offers],
  alsoReads: [benchmarkScores, serviceStatus, deprecationNotices],
  recomputeSeconds: MINUTE,
  params: z.object({
    ids: list(modelName, 2, 5).describe('The models to compare, each a name such as `gpt-4o` or `host/model`'),
  }),
  example: ({ ids }) => ({ ids: ids.comparedModels ?? 'gpt-4o,gpt-5' }),
  response: z.object({
    benchmark_keys: z.array(z.string()),
    models: z.array(compared),
    rankings: z.object({
      cheapest_blended: placing,
      most_context: placing,
      by_benchmark: z.record(z.string(), placing),
    }),
  }),
});
