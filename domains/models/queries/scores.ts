import type { ResponseOf } from '../../../frame.ts';
import {
  type Data,
  type DateRange,
  endOfDay,
  groupBy,
  heldAt,
  memoryView,
  type NoCharge,
  nearMatches,
  noData,
  observed,
  round,
  rowsAt,
  sql,
} from '../../../frame.ts';
import { makerOf } from '../../common/providers.ts';
import type { SnapshotReader } from '../../common/snapshot-reader.ts';
import type * as contracts from '../contracts/score.ts';
import {
  BENCHMARK_IDS,
  type BenchmarkId,
  benchmarkScores,
  benchmarks,
  SCORE_SOURCES,
  type Score,
} from '../datasets/scores.ts';
import { BENCHMARKS } from '../rules/benchmark-facts.ts';
import { canonicalModel } from '../rules/model-identity.ts';
import { scoreKeyOf } from '../rules/tested-model.ts';
import { idsOf, type Model, priceBook } from './price-book.ts';

export type Scores = Partial<Record<BenchmarkId, number>>;
type ScoreBook = ReadonlyMap<string, Scores>;

/** The key in a `ScoreBook` or the index for any spelling of a model. */
export function scoreKey(name: string): string {
  return scoreKeyOf(canonicalModel(name));
}

function heldKey(byScoreKey: ReadonlyMap<string, unknown>, model: Model): string | undefined {
  const own = scoreKeyOf(model.id);
  return byScoreKey.has(own) ? own : idsOf(model).find((id) => byScoreKey.has(id));
}

/** The key for a caller's name: its own, or else that of the model that the catalogs know by it. */
export async function findScoreKey(data: Data, name: string): Promise<string> {
  const book = await data.load(scoreBook);
  const own = scoreKey(name);
  if (book.has(own)) return own;
  const match = (await data.load(priceBook)).find(name);
  return (match && heldKey(book, match.model)) ?? own;
}

/** A model's entry in a `ScoreBook` or the index, which may be under the name of one of its listings. */
export function scoredAs<Entry>(byScoreKey: ReadonlyMap<string, Entry>, model: Model): Entry | undefined {
  return byScoreKey.get(heldKey(byScoreKey, model) ?? '');
}

function bookOf(rows: readonly Score[]): ScoreBook {
  const byModel = [...groupBy(rows, ({ model }) => model)];
  return new Map(
    byModel.map(([model, own]) => [model, Object.fromEntries(own.map((row) => [row.benchmark, row.score]))]),
  );
}

/** Each model's present scores, 0 to 100. */
export const scoreBook = memoryView([benchmarkScores], async (data) =>
  bookOf(await data.rows(benchmarkScores, sql`valid_to IS NULL`)),
);

export const benchmarkStates = memoryView([benchmarks], async (data) => {
  return new Map((await data.rows(benchmarks)).map((row) => [row.id, row]));
});

export function benchmarksIn(all: Iterable<Scores>): BenchmarkId[] {
  const keys = new Set([...all].flatMap(Object.keys));
  return BENCHMARK_IDS.filter((id) => keys.has(id));
}

export function scoreTable(book: ScoreBook): Omit<ResponseOf<typeof contracts.benchmarkTable>, 'lastUpdated'> {
  return {
    benchmarks: benchmarksIn(book.values()).map((id) => {
      const { name, description, source_url } = BENCHMARKS[id];
      return { id, name, description, maxScore: 100, url: source_url };
    }),
    models: [...book].map(([model, scores]) => ({ model, provider: makerOf(model), scores })),
  };
}

const scoresAt = rowsAt(benchmarkScores);

export const benchmarkSnapshot: SnapshotReader = {
  sources: SCORE_SOURCES,
  read: async (data, date) => scoreTable(bookOf(await scoresAt(data, endOfDay(date)))),
};

/** The score on each day that the benchmark's source was captured. */
export async function scoreSeries(
  data: Data,
  { model: name, benchmark }: { model: string; benchmark: BenchmarkId },
  range: DateRange,
): Promise<ResponseOf<typeof contracts.benchmarkSeries> | NoCharge> {
  const model = await findScoreKey(data, name);
  const rows = await data.rows(benchmarkScores, sql`model = ${model} AND benchmark = ${benchmark}`);
  if (rows.length === 0) {
    const book = await data.load(scoreBook);
    const own = book.get(model);
    const help = own ? { scored_on: Object.keys(own) } : { did_you_mean: nearMatches(model, book.keys()) };
    return noData(`No ${benchmark} score is held for ${name}.`, help);
  }
  const { source } = BENCHMARKS[benchmark];
  const points = (await observed(data, [source], range)).flatMap(({ date }) =>
    heldAt(rows, endOfDay(date)).map(({ score }) => ({ date, score })),
  );
  if (points.length === 0) {
    const last = data.confirmationsOf(benchmarkScores)[source];
    return noData(
      `No capture of ${source} from ${range.from} to ${range.to} scores ${model}. The last was at ${last}.`,
    );
  }
  const values = points.map(({ score }) => score);
  const summary = {
    min_score: Math.min(...values),
    max_score: Math.max(...values),
    delta_pp: round((values.at(-1) as number) - (values[0] as number), 2),
    days_missing: range.days - points.length,
  };
  return { model, benchmark, range, points, summary };
}
