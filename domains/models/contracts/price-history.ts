import { z } from 'zod';
import { coverageOfPoints, free, observedDays, paid, range } from '../../../schemas/index.ts';
import { dateSpan, figure, weekTo } from '../../common/fields.ts';
import { offers } from '../datasets/prices.ts';
import { HISTORY, modelName, sampleModel } from './fields.ts';

const point = z.object({
  date: z.iso.date(),
  input: z.number(),
  output: z.number(),
  blended: z.number(),
  catalog: z.string(),
  /** When a catalog last showed this price, up to that day. */
  observed_at: z.iso.datetime(),
});
const series = z.object({
  model: z.string(),
  provider: z.string(),
  host: z.string(),
  range: dateSpan,
  points: z.array(point),
  summary: z.object({
    first: point,
    latest: point,
    min_blended: z.number(),
    max_blended: z.number(),
    delta_pct_blended: figure,
    changes_detected: z.int(),
    days_with_data: z.int(),
    days_missing: z.int(),
  }),
  notes: z.array(z.string()),
});

export const priceSeries = paid({
  path: '/api/premium/history/pricing/series',
  hasTable: true,
  summary: 'A model’s price on each captured day, for up to 90 days',
  credits: 1,
  reads: [offers],
  alsoReads: [observedDays],
  freshness: HISTORY,
  evidence: ({ points, range }) => coverageOfPoints(points, range.days),
  freeSibling: '/api/history/pricing/series',
  params: z.object({ model: modelName, ...range }),
  example: (samples) => ({ model: sampleModel(samples), ...weekTo(samples.ids.pricingDay ?? samples.today) }),
  response: series,
});

export const recentPriceSeries = free({
  path: '/api/history/pricing/series',
  summary: 'A model’s price over the 7 days up to its last capture',
  reads: [offers],
  alsoReads: [observedDays],
  selector: 'model',
  upgrade: priceSeries.path,
  params: z.object({ model: modelName.default('gpt-4o') }),
  example: (samples) => ({ model: sampleModel(samples) }),
  response: series,
});
