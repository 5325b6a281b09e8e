// Versions by each registry's own rules: semver for npm, PEP 440 for PyPI.
import pep440 from '@renovatebot/pep440';
import semver from 'semver';
import type { Ecosystem } from '../../common/cohort.ts';

/** No real version or range is longer, and the limit bounds the libraries' patterns. */
const MAX_VERSION_LENGTH = 128;
const MAX_RANGE_LENGTH = 256;
const PYPI_LOWER_BOUND = /^(?:>=?|~=|==)\s*(\S+?)(\.\*)?$/;

/**
 * One exact version in the spelling that `compareVersions` takes, or null. A build label is dropped: `2.3.1+cpu` has
 * the flaws of 2.3.1, though PEP 440 sorts it later.
 */
export function exactVersion(ecosystem: Ecosystem, text: string): string | null {
  if (text.length > MAX_VERSION_LENGTH) return null;
  if (ecosystem === 'npm') return semver.valid(text.trim(), { loose: true });
  return pep440.clean(text)?.split('+')[0] ?? null;
}

/** Like `exactVersion`, for the end of an advisory's range, where npm's `10.3` stands for 10.3.0. */
export function boundVersion(ecosystem: Ecosystem, text: string): string | null {
  const isShort = ecosystem === 'npm' && /^v?\d+(\.\d+)?$/.test(text);
  return isShort ? (semver.coerce(text)?.version ?? null) : exactVersion(ecosystem, text);
}

/** Negative when `a` is older. Both must come from `exactVersion` or `boundVersion`. */
export function compareVersions(ecosystem: Ecosystem, a: string, b: string): number {
  return ecosystem === 'npm' ? semver.compare(a, b) : pep440.compare(a, b);
}

export function highestVersion(ecosystem: Ecosystem, versions: readonly string[]): string | null {
  return versions.toSorted((a, b) => compareVersions(ecosystem, a, b)).at(-1) ?? null;
}

/** The release that a pre-release leads up to; any other version is its own. */
export function releaseOf(ecosystem: Ecosystem, version: string): string {
  return ecosystem === 'npm' ? version.replace(/-.*/, '') : version.replace(/(a|b|rc|\.dev)\d.*/, '');
}

/** What is no range, such as the tag `latest`, allows any version. Poetry's `^` and `~` are npm's. */
export function isInRange(ecosystem: Ecosystem, version: string, range: string): boolean {
  if (ecosystem === 'PyPI' && pep440.validRange(range)) return pep440.satisfies(version, range, { prereleases: true });
  const valid = semver.validRange(range.replaceAll(',', ' '));
  const comparable = ecosystem === 'npm' ? version : semver.coerce(version, { loose: true });
  return !valid || !comparable || semver.satisfies(comparable, valid, { includePrerelease: true });
}

/** A version that nothing allowed by a range such as `^4.17.0` or `>=1.24,<2` is below; null if there is none. */
export function floorOf(ecosystem: Ecosystem, range: string): string | null {
  if (range.length > MAX_RANGE_LENGTH) return null;
  if (ecosystem === 'npm') return semver.validRange(range) ? (semver.minVersion(range)?.version ?? null) : null;
  const floors = range.split(',').flatMap((clause) => {
    const [, version, wildcard] = PYPI_LOWER_BOUND.exec(clause.trim()) ?? [];
    return (version && exactVersion(ecosystem, wildcard ? `${version}.dev0` : version)) || [];
  });
  return highestVersion(ecosystem, floors);
}
