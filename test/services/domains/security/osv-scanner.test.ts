// The lockfile audit against osv-scanner, both given the same two recorded OSV archives.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ECOSYSTEMS, normalizePackageName } from '../../../../domains/common/cohort.ts';
import { readLockfile } from '../../../../domains/security/rules/lockfiles/read-lockfile.ts';
import { exactVersion } from '../../../../domains/security/rules/versions.ts';
import { osvScan } from '../../../domains/security/osv-scanner.ts';
import { startAlmanac, temporaryDirectory } from '../../../support/almanac.ts';
import { hasRecordings, RECORDINGS } from '../../../support/recordings.ts';

const LOCKFILES = join(RECORDINGS, 'security/lockfiles');
/** domains/security/README.md explains each kind. */
const KNOWN_DIFFERENCES = {
  PyPI: ['langchain@0 CVE-2024-7042: only we find it', 'langchain-experimental@0.1.17 CVE-2023-44467: only we find it'],
  npm: [],
};
const archiveOf = (ecosystem) => join(RECORDINGS, 'security/osv', ecosystem, 'all.zip');
const keyOf = (ecosystem, name, version) => `${normalizePackageName(ecosystem, name)}@${version}`;

describe.skipIf(!hasRecordings)('cve-check and osv-scanner', () => {
  let almanac;
  let directory;
  beforeAll(async () => {
    directory = temporaryDirectory();
    for (const ecosystem of ECOSYSTEMS)
      cpSync(archiveOf(ecosystem), join(directory, 'osv-scanner', ecosystem, 'all.zip'));
    almanac = await startAlmanac({
      replay: { directory: RECORDINGS, only: ['osv-pypi', 'osv-npm'] },
      now: '2025-02-19T00:00:00Z',
    });
  });
  afterAll(async () => {
    await almanac.close();
    rmSync(directory, { recursive: true });
  });

  async function both(name, bytes) {
    const path = join(directory, name);
    writeFileSync(path, bytes);
    const { body } = await almanac.paid('/api/premium/cve-check', { body: bytes });
    expect(body.packages, body.message).toBeDefined();
    const scanned = await osvScan(path, directory);
    const theirs = new Map(
      scanned.map(({ package: one, groups = [] }) => [
        keyOf(one.ecosystem, one.name, one.version),
        groups.flatMap(({ ids }) => ids),
      ]),
    );
    return { audit: body, theirs };
  }

  /** Each disagreement about a pinned package, as text. */
  function differences({ audit, theirs }) {
    return audit.packages
      .filter(({ version }) => version !== null)
      .flatMap(({ ecosystem, package: name, version, matched_cves }) => {
        const key = keyOf(ecosystem, name, version);
        const reported = theirs.get(key);
        if (!reported) return [`${key}: only we read it`];
        const isAbout = (match, id) => [match.cve_id, ...match.aliases].includes(id);
        const affected = matched_cves.filter(({ version_status }) => version_status === 'affected');
        const extra = affected.filter((match) => !reported.some((id) => isAbout(match, id)));
        const missed = reported.filter((id) => !affected.some((match) => isAbout(match, id)));
        const howMissed = (id) =>
          matched_cves.some((match) => isAbout(match, id)) ? 'we call it ambiguous' : 'we miss it';
        return [
          ...extra.map(({ cve_id }) => `${key} ${cve_id}: only we find it`),
          ...missed.map((id) => `${key} ${id}: ${howMissed(id)}`),
        ];
      });
  }

  const files = hasRecordings ? readdirSync(LOCKFILES, { recursive: true }).filter((file) => file.includes('/')) : [];

  test.each(files.filter((file) => !file.endsWith('package.json')))('%s', async (file) => {
    const stored = readFileSync(join(LOCKFILES, file));
    const bytes = file.endsWith('.gz') ? gunzipSync(stored) : stored;
    // osv-scanner would follow an include, which an audit of one file cannot.
    const name = basename(file, '.gz').replace(/^requirements.*/, 'requirements.txt');
    const result = await both(name, Buffer.from(bytes.toString().replace(/^-r .*/gm, '')));
    expect(differences(result)).toEqual([]);

    const { packages, format } = result.audit;
    const pinned = new Set(packages.map((one) => keyOf(one.ecosystem, one.package, one.version)));
    const unchecked = packages.filter(({ version }) => version === null).map((one) => one.package);
    const unread = [...result.theirs.keys()].filter(
      (key) => !pinned.has(key) && !unchecked.some((one) => key.startsWith(`${one}@`)),
    );
    // It takes the project's own packages for the public ones of those names.
    const own = new Set(readLockfile(bytes.toString()).owned.map(({ name }) => name));
    const nameOf = (key) => key.slice(0, key.lastIndexOf('@'));
    expect(unread.map(nameOf).sort()).toEqual([...own].filter(() => format !== 'yarn.lock').sort());
    expect(own.size).toBeLessThanOrEqual(4);
  });

  // osv-scanner does not read package.json, so it is given the exact pins as a lockfile.
  test.each(files.filter((file) => file.endsWith('package.json')))('%s', async (file) => {
    const text = readFileSync(join(LOCKFILES, file), 'utf8');
    const { dependencies, devDependencies, resolutions } = JSON.parse(text);
    const forced = Object.entries(resolutions ?? {}).map(([key, version]) => [key.replace(/(?<=.)@.*/, ''), version]);
    const pins = [...Object.entries({ ...dependencies, ...devDependencies }), ...forced].filter(([, version]) =>
      /^\d+\.\d+\.\d+/.test(version),
    );
    const audit = (await almanac.paid('/api/premium/cve-check', { body: text })).body;
    expect(audit.packages.filter(({ version }) => version)).toHaveLength(pins.length);
    if (pins.length > 0)
      expect(differences({ ...(await both('package-lock.json', npmLock(pins))), audit })).toEqual([]);
  });

  function npmLock(pins) {
    const entries = pins.map(([name, version], index) => [`node_modules/p${index}/node_modules/${name}`, { version }]);
    return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) });
  }

  function pythonLock(pins) {
    return pins.map(([name, version]) => `[[package]]\nname = "${name}"\nversion = "${version}"\n`).join('');
  }

  test.each(ECOSYSTEMS)('every %s version that bounds an advisory’s range', async (ecosystem) => {
    const records = Object.values(unzipSync(readFileSync(archiveOf(ecosystem)))).map((bytes) =>
      JSON.parse(Buffer.from(bytes)),
    );
    const pins = records
      .flatMap(({ affected }) => affected.filter((entry) => entry.package.ecosystem === ecosystem))
      .flatMap(({ package: { name }, ranges = [], versions = [] }) => {
        const bounds = ranges
          .filter(({ type }) => type !== 'GIT')
          .flatMap(({ events }) => events.flatMap(Object.values));
        return [...bounds, ...versions.slice(-1)]
          .filter((version) => exactVersion(ecosystem, version))
          .map((version) => [name, version]);
      });
    const result = await (ecosystem === 'npm'
      ? both('package-lock.json', npmLock(pins))
      : both('poetry.lock', pythonLock(pins)));
    expect([...result.theirs.values()].flat().length).toBeGreaterThan(500);
    expect(differences(result)).toEqual(KNOWN_DIFFERENCES[ecosystem]);
  });
});
