import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assess, trustOf } from '../../../domains/models/rules/benchmark-trust.ts';
import { rankModels } from '../../../domains/models/rules/capability.ts';
import { canonicalGpu } from '../../../domains/models/rules/gpus.ts';
import { costScorer, latencyScorer } from '../../../domains/models/rules/route-scores.ts';
import { testedModel } from '../../../domains/models/rules/tested-model.ts';

const DAY = '2026-06-14';

function rank(table) {
  const scores = Object.entries(table).flatMap(([model, own]) =>
    Object.entries(own).map(([benchmark, score]) => ({ model, benchmark, score })),
  );
  const ids = [...new Set(scores.map(({ benchmark }) => benchmark))];
  const held = ids.map((id) =>
    assess(
      id,
      scores.flatMap((row) => (row.benchmark === id ? [row.score] : [])),
      DAY,
    ),
  );
  return Object.fromEntries(rankModels(scores, held).map((entry) => [entry.model, entry]));
}

describe('task quality', () => {
  const ranked = rank({
    top: { gpqa_diamond: 80, frontier_math: 40, aime: 90 },
    middle: { gpqa_diamond: 64, frontier_math: 20, aime: 72 },
    low: { gpqa_diamond: 20, frontier_math: 0, aime: 9 },
    partial: { gpqa_diamond: 60, aime: 67.5 },
    frozen: { human_eval: 99 },
  });

  test('is the weighted share of the best scores, discounted by contamination', () => {
    // 0.4 × 0.8 + 0.3 × 0.5 + 0.3 × 0.8; GPQA and AIME are of medium risk: 0.56 × 0.92 + 0.15.
    expect(ranked.middle.tasks.reasoning).toMatchObject({ score: 0.71, trust_discounted: 0.6652, estimated: [] });
  });

  test('takes a missing score from the lower of the two nearest peers, scaled down to the model', () => {
    // Through middle: 0.5 × 0.75/0.8 = 0.46875; through top: 1 × 0.75. So 0.7 × 0.75 + 0.3 × 0.46875.
    expect(ranked.partial.tasks.reasoning).toMatchObject({ score: 0.6656, estimated: ['frontier_math'] });
  });

  test('the index is the mean over the tasks that have any benchmark', () => {
    // Reasoning 0.71, creative 0.8 and general 0.8.
    expect(ranked.middle).toMatchObject({ index: 77, rank: 2, coverage: 1 });
  });

  test('a model with no score for a task, or only frozen ones, is not ranked on it', () => {
    expect(ranked.top.tasks.code).toBeUndefined();
    expect(ranked.frozen).toBeUndefined();
  });

  test('an estimate does not put a version below one that it beats on their shared score', () => {
    const { 'x-4.6': newer, 'x-4.5': older } = rank({
      'x-4.6': { swe_bench: 75 },
      'x-4.5': { swe_bench: 71, terminal_bench: 45 },
      near: { swe_bench: 76, terminal_bench: 20 },
    });
    expect(newer.tasks.code.score).toBeGreaterThan(older.tasks.code.score);
  });

  test('a benchmark that has stopped weighs a quarter', () => {
    const held = [assess('swe_bench', [80], DAY, '2026-01-01'), assess('arena_coding', [60], DAY, '2026-06-01')];
    const scores = [
      { model: 'a', benchmark: 'swe_bench', score: 80 },
      { model: 'a', benchmark: 'arena_coding', score: 30 },
    ];
    // (0.0675 × 1 + 0.4 × 0.5) / 0.4675
    expect(rankModels(scores, held)[0].tasks.code.score).toBe(0.5722);
  });

  test('a model never beats its twin by lacking a hard benchmark', () => {
    const score = fc.integer({ min: 1, max: 100 });
    const model = fc.record({ gpqa_diamond: score, aime: score, frontier_math: score });
    const property = fc.property(model, fc.array(model, { maxLength: 8 }), (whole, others) => {
      const { frontier_math, ...lacking } = whole;
      const all = rank({ ...others, whole, lacking });
      expect(all.lacking.tasks.reasoning.score).toBeLessThanOrEqual(all.whole.tasks.reasoning.score);
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});

test.each([
  ['frontier_math', [50, 45, 44, 43, 40], 100, 'reliable'],
  // 100 × 0.85 × 0.9
  ['simple_qa', [77, 76, 75, 74, 72], 77, 'use_with_caution'],
  // 100 × 0.7 × 0.6 × 0.9
  ['gpqa_diamond', [94, 93, 92, 91, 90], 38, 'unreliable'],
  // 100 × 0.4 × 0.5 × 0.6 × 0.7
  ['math', [98, 98, 97, 97, 97], 8, 'unreliable'],
  // 100 × 0.7 × 0.2
  ['mmlu_pro', [60, 55, 54, 53, 50], 14, 'unreliable'],
  // Too few models to show a spread.
  ['frontier_math', [50], 70, 'use_with_caution'],
])('trust in %s with top scores %j is %i', (id, scores, score, band) => {
  expect(trustOf(assess(id, scores, DAY))).toMatchObject({ score, band });
});

test('one very dear model does not flatten the others’ cost scores', () => {
  const prices = [0.1, 1, 10, 1000];
  const scores = prices.map(costScorer(prices));
  for (const [n, expected] of [1, 0.75, 0.5, 0].entries()) expect(scores[n]).toBeCloseTo(expected);
});

test('latency is inverted min-max of what was measured', () => {
  const times = [200, 400, 1000, null];
  expect(times.map(latencyScorer(times, 0.6))).toEqual([1, 0.75, 0, 0.6]);
  expect(latencyScorer([9000, null], 0.5)(9000)).toBe(0.5);
});

test.each([
  ['claude-opus-4-5-20251101_32K', 'claude-opus-4.5'],
  ['claude-opus-4-1-20250805-thinking-16k', 'claude-opus-4.1'],
  ['gpt-5.2-2025-12-11_xhigh', 'gpt-5.2'],
  ['gpt-5.1-codex-max', 'gpt-5.1-codex-max'],
  ['kimi-k2-thinking', 'kimi-k2-thinking'],
  ['mistral-medium', 'mistral-medium'],
  ['fireworks/kimi-k2p5', 'kimi-k2.5'],
  ['DeepSeek R1 (0528)', 'deepseek-r1-0528'],
  ['o3 (high)', 'o3'],
  ['Command-R+', 'command-r-plus'],
  ['open-mixtral-8x7b', 'mixtral-8x7b-instruct'],
  ['Mixtral-8x7B-Instruct-v0.1', 'mixtral-8x7b-instruct'],
  ['gpt-4-0613', 'gpt-4'],
  ['deepseek-chat', 'deepseek-chat-as-tested'],
  ['qwen3-max-2025-09-23', 'qwen3-max-as-tested'],
  ['qwen-max-2025-01-25', 'qwen-max-as-tested'],
])('a leaderboard’s %s is %s', (name, model) => expect(testedModel(name)).toBe(model));

test.each([
  ['h100-sxm', 'H100'],
  ['H100-NVL', 'H100-NVL'],
  ['A100', 'A100-40GB'],
  ['A100-80GB-SXM', 'A100-80GB'],
  ['NVIDIA RTX 4090', 'RTX4090'],
])('the GPU %s is %s', (name, id) => expect(canonicalGpu(name)).toBe(id));
