import { z } from 'zod';
import { coverageOfPoints, free, HOUR, observedDays, oneOf, paid, preview, range } from '../../../schemas/index.ts';
import { dateSpan, figure, textOrNull, weekTo } from '../../common/fields.ts';
import { citation, curated, heuristic } from '../../common/provenance.ts';
import { offers } from '../datasets/prices.ts';
import {
  BENCHMARK_CATEGORIES,
  BENCHMARK_IDS,
  benchmarkScores,
  benchmarkStatus,
  benchmarks,
  modelIndex,
  risk,
  TASKS,
} from '../datasets/scores.ts';
import { HISTORY, modelName, SCORES, scoredModel } from './fields.ts';

const benchmarkName = oneOf(BENCHMARK_IDS).describe('A benchmark’s id');
const scores = z.record(z.string(), z.number());

export const benchmarkTable = free({
  path: '/api/benchmarks',
  summary: 'Every model’s benchmark scores, 0 to 100',
  reads: [benchmarkScores],
  response: z.object({
    lastUpdated: textOrNull,
    benchmarks: z.array(
      z.object({ id: z.string(), name: z.string(), description: z.string(), maxScore: z.int(), url: z.string() }),
    ),
    models: z.array(z.object({ model: z.string(), provider: textOrNull, scores })),
  }),
});

const scoreSeries = z.object({
  model: z.string(),
  benchmark: z.string(),
  range: dateSpan,
  points: z.array(z.object({ date: z.iso.date(), score: z.number() })),
  summary: z.object({ min_score: z.number(), max_score: z.number(), delta_pp: z.number(), days_missing: z.int() }),
});

export const benchmarkSeries = paid({
  path: '/api/premium/history/benchmarks/series',
  hasTable: true,
  summary: 'A model’s score on one benchmark by day, for up to 90 days',
  credits: 1,
  freshness: HISTORY,
  evidence: ({ points, range }) => coverageOfPoints(points, range.days),
  freeSibling: '/api/history/benchmarks/series',
  reads: [benchmarkScores],
  alsoReads: [observedDays, offers],
  params: z.object({ model: modelName, benchmark: benchmarkName, ...range }),
  example: (samples) => ({
    model: scoredModel(samples),
    benchmark: samples.ids.scoredBenchmark ?? 'gpqa_diamond',
    ...weekTo(samples.ids.scoredDay ?? samples.today),
  }),
  response: scoreSeries,
});

export const recentBenchmarkSeries = free({
  path: '/api/history/benchmarks/series',
  summary: 'A model’s score on one benchmark over the 7 days up to its last capture',
  reads: [benchmarkScores],
  alsoReads: [observedDays, offers],
  selector: 'model',
  upgrade: benchmarkSeries.path,
  params: z.object({ model: modelName.default('gpt-4o'), benchmark: benchmarkName.default('gpqa_diamond') }),
  // With the default benchmark left out, the example is a static file.
  example: (samples) =>
    samples.ids.gpqaLeader
      ? { model: samples.ids.gpqaLeader }
      : { model: scoredModel(samples), benchmark: samples.ids.scoredBenchmark },
  response: scoreSeries,
});

const ranked = z.object({
  model_id: z.string(),
  name: z.string(),
  provider: textOrNull,
  index: z.number(),
  rank: z.int(),
});

export const intelligenceEntry = ranked.extend({
  subscores: z.record(z.enum(TASKS), figure),
  benchmarks_used: scores,
  benchmarks_estimated: z.array(z.string()),
  coverage: z.number(),
  blended_price: figure,
});

const indexHead = { capturedAt: z.string(), ...heuristic, total_ranked: z.int(), count: z.int() };

export const intelligence = paid({
  path: '/api/premium/model-intelligence',
  summary: 'A 0 to 100 capability index with task subscores, for one model or all',
  credits: 1,
  freshness: { maxAgeSeconds: 48 * HOUR, reason: 'Benchmarks are read daily', inputs: [SCORES] },
  evidence: null,
  freeSibling: '/api/intelligence',
  reads: [modelIndex],
  alsoReads: [benchmarkScores, offers],
  params: z.object({ model: modelName.optional() }),
  example: (samples) => ({ model: scoredModel(samples) }),
  response: z.object({ ...indexHead, models: z.array(intelligenceEntry) }),
});

export const topIntelligence = free({
  path: '/api/intelligence',
  summary: 'The 25 most capable models, by index',
  reads: [modelIndex],
  alsoReads: [benchmarkScores, offers],
  upgrade: intelligence.path,
  response: z.object({ ...indexHead, models: z.array(ranked) }),
});

export const intelligenceHistory = paid({
  path: '/api/premium/model-intelligence/history',
  summary: 'A model’s index and rank by day, for up to 90 days',
  credits: 1,
  freshness: HISTORY,
  evidence: ({ points, range }) => coverageOfPoints(points, range.days),
  freeSibling: '/api/intelligence',
  reads: [modelIndex],
  alsoReads: [observedDays, benchmarkScores, offers],
  params: z.object({ model: modelName, ...range }),
  example: (samples) => ({ model: scoredModel(samples), ...weekTo(samples.ids.scoredDay ?? samples.today) }),
  response: z.object({
    model: z.string(),
    ...heuristic,
    range: dateSpan,
    points: z.array(z.object({ date: z.iso.date(), index: z.number(), rank: z.int() })),
    summary: z.object({ delta_index: z.number(), places_gained: z.int(), days_missing: z.int() }),
  }),
});

const trustBand = z.object({
  id: z.string(),
  name: z.string(),
  trust_band: z.enum(['reliable', 'use_with_caution', 'unreliable']),
  trust_score: z.int(),
});
const trustHead = {
  capturedAt: z.string(),
  ...heuristic,
  ...curated,
  filter: z.object({ benchmark: textOrNull, category: textOrNull }),
  count: z.int(),
};

export const trustVerdict = paid({
  path: '/api/premium/benchmark-trust-verdict',
  summary: 'Whether each benchmark still tells models apart',
  credits: 1,
  freshness: {
    maxAgeSeconds: SCORES.maxAgeSeconds,
    reason: 'Each benchmark source may be 30 days old',
    inputs: [{ ...SCORES, dataset: benchmarks }],
  },
  evidence: null,
  freeSibling: '/api/preview/benchmark-trust-verdict',
  reads: [benchmarks],
  params: z.object({
    benchmark: benchmarkName.optional().describe('Only this benchmark'),
    category: oneOf(BENCHMARK_CATEGORIES).optional().describe('Only the benchmarks of this category'),
  }),
  response: z.object({
    verdict_kind: z.literal('benchmark_trust'),
    ...trustHead,
    verdicts: z.array(
      trustBand.extend({
        category: z.string(),
        status: benchmarkStatus,
        contamination_risk: risk,
        frontier_score: z.number(),
        score_range: z.object({ min: z.number(), max: z.number() }),
        signals: z.object({
          ceiling_proximity: z.enum(['low', 'medium', 'high']),
          frontier_compression: z.enum(['compressed', 'moderate', 'spread', 'unknown']),
          top_score_spread: figure,
          models_scored: z.int(),
        }),
        recommendation: z.string(),
        leaderboard_url: z.string(),
        /** `published` is null for questions that are held out or always new. */
        questions: z.object({ published: textOrNull, ...citation }),
      }),
    ),
  }),
});

export const trustPreview = preview({
  path: '/api/preview/benchmark-trust-verdict',
  of: trustVerdict,
  summary: 'Each benchmark’s trust band and score, without the signals',
  response: z.object({ ...trustHead, verdicts: z.array(trustBand) }),
});
