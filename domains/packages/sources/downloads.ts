// Both counters lose whole days and add up the rest, so the days are asked for. Old captures have only the totals.
import { z } from 'zod';
import type { Capture } from '../../../frame.ts';
import { addDays, day, dayOf, parseReply, source, sum } from '../../../frame.ts';
import { cohortNames, normalizePackageName } from '../../common/cohort.ts';
import { npmDownloads, pypiDownloads } from '../datasets.ts';
import { PLAIN_NAME } from './load-releases.ts';

/** pypistats is run by volunteers and limits by address. */
const PYPISTATS_PACE_MS = 3000;
/** npm's downloads API answers 429 to a burst. */
const NPM_PACE_MS = 1000;
/** pypistats adds a day each night. One that is this old and absent is lost, not late. */
const PYPISTATS_LAG_DAYS = 3;
/** Before last week, one lost day moves the momentum by about 5%, and two can make it a trend. */
const MAX_LOST_IN_MONTH = 1;

const count = z.int().min(0);
const name = z.string().regex(PLAIN_NAME);
const totals = z.object({ last_day: count, last_week: count, last_month: count });
const pypiReply = z.object({
  package: name,
  data: z.union([z.array(z.object({ date: day, downloads: count })), totals]),
});
const npmReply = z.union([
  z.object({ package: name, end: day, downloads: z.array(z.object({ day, downloads: count })) }),
  z.object({ package: name, downloads: count }),
]);

/** `days` are newest first. */
type Counted<Totals> = { package: string; totals: Totals; days: number[] };

const daysUpTo = (end: string, length: number, counts: Map<string, number>): number[] =>
  Array.from({ length }, (_, age) => counts.get(addDays(end, -age)) ?? 0);

/** Every followed package is downloaded daily. */
function gapIn(days: number[], latest: number): string | undefined {
  const lost = days.filter((downloads) => downloads === 0).length;
  const isBroken = latest === 0 || days.slice(0, 7).includes(0) || lost > MAX_LOST_IN_MONTH;
  return isBroken ? 'it counts no downloads on some days, so the counter is broken' : undefined;
}

function pypiCounts(capture: Capture): Counted<z.output<typeof totals>> {
  const { data, ...named } = parseReply(pypiReply, capture.json());
  if (!Array.isArray(data)) return { ...named, totals: data, days: [] };
  const counts = new Map(data.map(({ date, downloads }) => [date, downloads]));
  const end = [...counts.keys(), addDays(dayOf(capture.at), -PYPISTATS_LAG_DAYS)].sort().at(-1) as string;
  const days = daysUpTo(end, 30, counts);
  const over = (length: number): number => sum(days.slice(0, length));
  return { ...named, totals: { last_day: over(1), last_week: over(7), last_month: over(30) }, days };
}

function npmCounts(capture: Capture): Counted<{ last_week: number }> {
  const reply = parseReply(npmReply, capture.json());
  if (!('end' in reply)) return { package: reply.package, totals: { last_week: reply.downloads }, days: [] };
  const days = daysUpTo(reply.end, 7, new Map(reply.downloads.map((one) => [one.day, one.downloads])));
  return { package: reply.package, totals: { last_week: sum(days) }, days };
}

export const pypiStats = source({
  id: 'pypistats',
  description: 'Download counts of the cohort’s PyPI packages',
  url: 'https://pypistats.org',
  license: 'Public download counts',
  terms: 'facts',
  schedule: '0 4 * * *',
  claims: [/^https:\/\/pypistats\.org\/api\/packages\/[^/]+\/(recent|overall\?mirrors=false)/],
  checked: 'docs',
  writes: [pypiDownloads],
  async fetch({ get }) {
    for (const member of cohortNames('PyPI')) {
      await get(`https://pypistats.org/api/packages/${member}/overall?mirrors=false`, { paceMs: PYPISTATS_PACE_MS });
    }
  },
  parse: pypiCounts,
  implausible({ totals: { last_day, last_week, last_month }, days }) {
    if (last_day > last_week || last_week > last_month) return 'a shorter period has more downloads than a longer one';
    return gapIn(days, last_day);
  },
  load: (reply, { tx, at }) =>
    tx.put(pypiDownloads, [{ package: normalizePackageName('PyPI', reply.package), ...reply.totals, captured_at: at }]),
});

export const npmStats = source({
  id: 'npm-downloads',
  description: 'Download counts of the cohort’s npm packages',
  url: 'https://api.npmjs.org/downloads',
  license: 'Public download counts',
  terms: 'facts',
  schedule: '15 4 * * *',
  claims: [/^https:\/\/api\.npmjs\.org\/downloads\/(point|range)\/last-week\//],
  checked: 'docs',
  writes: [npmDownloads],
  async fetch({ get }) {
    for (const member of cohortNames('npm')) {
      await get(`https://api.npmjs.org/downloads/range/last-week/${member}`, { paceMs: NPM_PACE_MS });
    }
  },
  parse: npmCounts,
  implausible: ({ totals: { last_week }, days }) => gapIn(days, last_week),
  load: (reply, { tx, at }) => tx.put(npmDownloads, [{ package: reply.package, ...reply.totals, captured_at: at }]),
});
