import type { Data, Handler } from '../../../frame.ts';
import {
  dateRange,
  endOfDay,
  heldAt,
  type NoCharge,
  nearMatches,
  noData,
  observed,
  round,
  sql,
} from '../../../frame.ts';
import type * as contracts from '../contracts/score.ts';
import { modelIndex, SCORE_SOURCES } from '../datasets/scores.ts';
import { indexBook, intelligenceBook } from '../queries/intelligence.ts';
import { findScoreKey, scoreKey } from '../queries/scores.ts';

async function unranked(data: Data, name: string): Promise<NoCharge> {
  const did_you_mean = nearMatches(scoreKey(name), (await data.load(indexBook)).keys());
  return noData(`${name} has no score on a benchmark that is still run.`, { did_you_mean });
}

export const intelligence: Handler<typeof contracts.intelligence> = async ({ model }, { data }) => {
  const book = await data.load(intelligenceBook);
  const one = model && book.get(await findScoreKey(data, model));
  if (model && !one) return unranked(data, model);
  const models = one ? [one] : [...book.values()];
  if (models.length === 0) return noData('Only frozen benchmarks are loaded. The index needs epoch, aider or arena.');
  const capturedAt = data.confirmedAt(modelIndex) as string;
  return { capturedAt, method: 'heuristic', total_ranked: book.size, count: models.length, models };
};

export const intelligenceHistory: Handler<typeof contracts.intelligenceHistory> = async (params, { data, now }) => {
  const range = dateRange(params, now);
  const model = await findScoreKey(data, params.model);
  const rows = await data.rows(modelIndex, sql`model = ${model}`);
  if (rows.length === 0) return unranked(data, params.model);
  const dates = new Set((await observed(data, SCORE_SOURCES, range)).map(({ date }) => date));
  const points = [...dates].flatMap((date) =>
    heldAt(rows, endOfDay(date)).map(({ index, rank }) => ({ date, index, rank })),
  );
  const [first] = points;
  const last = points.at(-1);
  if (!first || !last) return noData(`No capture from ${range.from} to ${range.to} ranks ${model}.`, { model, range });
  const summary = {
    delta_index: round(last.index - first.index, 1),
    places_gained: first.rank - last.rank,
    days_missing: range.days - points.length,
  };
  return { model, method: 'heuristic', range, points, summary };
};
