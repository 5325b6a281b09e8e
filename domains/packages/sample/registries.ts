// Real package names with invented versions and counts.
import { addDays, chance, dayOf, type SampleRequest, type SampleUpstream } from '../../../frame.ts';

const RELEASES_BEFORE_START = 8;
/** The package whose major release, three days before the start, the drift verdict can find. */
const BREAKING = { name: 'langchain', daysAgo: 3 };

/** Oldest first, with their times. */
function versionsOf(name: string, { age, world }: SampleRequest): [string, string][] {
  const interval = 2 + Math.floor(chance(name, 'pace') * 20);
  const major = name === BREAKING.name ? 1 : Math.floor(chance(name, 'major') * 3);
  const newest = name === BREAKING.name ? BREAKING.daysAgo : chance(name, 'phase') * interval;
  const count = RELEASES_BEFORE_START + Math.floor((newest - age) / interval);
  return Array.from({ length: Math.max(1, count) }, (_, index) => {
    const sinceBreak = name === BREAKING.name ? index - RELEASES_BEFORE_START + 1 : -1;
    const version =
      sinceBreak >= 0 ? `${major + 1}.0.${sinceBreak}` : `${major}.${1 + Math.floor(index / 3)}.${index % 3}`;
    return [version, world.timeAgo(newest + (RELEASES_BEFORE_START - 1 - index) * interval)];
  });
}

/** The last 30 days, oldest first. */
function downloadsOf(name: string, at: Date): { day: string; downloads: number }[] {
  const daily = 10 ** (3.7 + 3 * chance(name, 'downloads'));
  const before = daily * (0.75 + 0.5 * chance(name, 'trend'));
  return Array.from({ length: 30 }, (_, index) => ({
    day: addDays(dayOf(at), index - 30),
    downloads: Math.round(index < 23 ? before : daily),
  }));
}

export const registries: SampleUpstream[] = [
  {
    match: /^https:\/\/pypi\.org\/pypi\/[^/]+\/json/,
    reply(request) {
      const name = request.url.pathname.split('/')[2] as string;
      const versions = versionsOf(name, request);
      const releases = versions.map(([version, at]) => [version, [{ upload_time_iso_8601: at, yanked: false }]]);
      return { info: { name, version: versions.at(-1)?.[0] }, releases: Object.fromEntries(releases) };
    },
  },
  {
    match: /^https:\/\/npm-registry\.example\//,
    reply(request) {
      const name = decodeURIComponent(request.url.pathname.slice(1));
      const versions = versionsOf(`npm ${name}`, request);
      return {
        name,
        'dist-tags': { latest: versions.at(-1)?.[0] },
        versions: Object.fromEntries(versions.map(([version]) => [version, { name, version }])),
        time: Object.fromEntries(versions),
      };
    },
  },
  {
    match: /^https:\/\/pypistats\.org\/api\/packages\//,
    reply({ url, at }) {
      const name = url.pathname.split('/')[3] as string;
      const data = downloadsOf(name, at).map(({ day, downloads }) => ({
        category: 'without_mirrors',
        date: day,
        downloads,
      }));
      return { package: name, data };
    },
  },
  {
    match: /^https:\/\/api\.npmjs\.org\/downloads\/range\/last-week\//,
    reply({ url, at }) {
      const name = url.pathname.split('last-week/')[1] as string;
      const downloads = downloadsOf(name, at).slice(-7);
      return { package: name, end: downloads.at(-1)?.day, downloads };
    },
  },
];
