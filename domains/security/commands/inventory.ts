// A project's packages, from all of its lockfiles, manifests and SBOMs.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve, sep } from 'node:path';
import { decodeText, groupBy, messageOf } from '../../../command-frame.ts';
import { type Dependency, pinOf } from '../rules/dependency.ts';
import { LockfileError, LockfileTooLarge, type Place } from '../rules/lockfiles/dependencies.ts';
import { formatOfFile, MANIFESTS, UNCOVERED, UNREAD_MANIFESTS } from '../rules/lockfiles/formats.ts';
import { type Lockfile, MAX_LOCKFILE_BYTES, readLockfile } from '../rules/lockfiles/read-lockfile.ts';
import { compareVersions, isInRange } from '../rules/versions.ts';

const OTHERS = [...UNCOVERED, ...UNREAD_MANIFESTS];
const SBOMS = ['CycloneDX', 'SPDX'];
/** UTF-16 takes two bytes for each of the limit's. */
const MAX_FILE_BYTES = 2 * MAX_LOCKFILE_BYTES;

export interface Listed {
  path: string;
  dependency: Dependency;
  place: Place;
  isDirect: boolean | null;
}

interface ReadFile extends Lockfile {
  path: string;
  folder: string;
  byName: Map<string, Dependency[]>;
}

export const lineOf = ({ line }: Place): number => (typeof line === 'number' ? line : line());
const keyOf = ({ ecosystem, name }: Dependency): string => `${ecosystem} ${name}`;
const isManifest = ({ format }: Lockfile): boolean => MANIFESTS.includes(format);

const contains = (outer: { folder: string }, inner: { folder: string }): boolean =>
  (inner.folder + sep).startsWith(outer.folder.replace(/[/\\]?$/, sep));

function allows(asked: Dependency, locked: Dependency): boolean {
  if (asked.foreign || locked.foreign) return Boolean(locked.foreign) && !asked.version;
  const pin = pinOf(locked);
  if (!pin) return false;
  if (asked.version) {
    const wanted = pinOf(asked);
    return wanted !== null && compareVersions(asked.ecosystem, wanted, pin) === 0;
  }
  return isInRange(asked.ecosystem, pin, asked.range ?? '');
}

/** A name alone is not enough: an example or a deployment may install a published release of the project. */
function linksTo(asked: Dependency, member: Dependency, manifest: Lockfile): boolean {
  if (asked.foreign) return !asked.foreign.includes('://');
  if (manifest.format === 'requirements.txt') return false;
  return pinOf(member) ? allows(asked, member) : !asked.version;
}

export class Inventory {
  readonly files: ReadFile[] = [];
  readonly errors: { path: string; problem: string }[] = [];
  readonly #others: { path: string; folder: string; ecosystem: string; isManifest: boolean }[] = [];
  readonly #seen = new Set<string>();

  /** True if the file's name is that of a list of packages. */
  static takes(path: string): boolean {
    const name = basename(path);
    return formatOfFile(name, basename(dirname(path))) !== undefined || OTHERS.some((one) => one.name.test(name));
  }

  /** A file whose name promises no format is recognised by its content. */
  add(path: string, expected = formatOfFile(basename(path), basename(dirname(path)))): void {
    if (this.#seen.has(path)) return;
    this.#seen.add(path);
    const other = OTHERS.find(({ name }) => name.test(basename(path)));
    if (other) {
      this.#others.push({
        path,
        folder: dirname(path),
        ecosystem: other.ecosystem,
        isManifest: UNREAD_MANIFESTS.includes(other),
      });
      return;
    }
    try {
      if (statSync(path).size > MAX_FILE_BYTES) throw new LockfileTooLarge('is over 10 MB');
      const read = readLockfile(decodeText(readFileSync(path)), expected);
      const folder = dirname(path);
      this.files.push({ ...read, path, folder, byName: groupBy(read.dependencies, keyOf) });
      for (const { includes } of read.places.values()) {
        if (includes && !includes.includes('://'))
          this.add(resolve(folder, includes.replace(/^(["'])(.*)\1$/, '$2')), 'requirements.txt');
      }
    } catch (error) {
      this.errors.push({
        path,
        problem: error instanceof LockfileError ? error.message : `cannot be read: ${messageOf(error)}`,
      });
    }
  }

  /** The files that are not read, and why. */
  get uncovered(): { path: string; reason: string }[] {
    const speaking = [
      ...this.#others.filter((other) => !other.isManifest),
      ...this.files.map(({ folder, dependencies }) => ({ folder, ecosystem: dependencies[0]?.ecosystem })),
    ];
    return this.#others
      .filter(
        (other) =>
          !other.isManifest || !speaking.some((file) => file.ecosystem === other.ecosystem && contains(file, other)),
      )
      .map(({ path, ecosystem }) => ({
        path,
        reason:
          ecosystem === 'PyPI'
            ? 'its requirements are not read; add a lockfile'
            : `this ecosystem is not covered (${ecosystem})`,
      }));
  }

  /** The files that can say which version a manifest gets: lockfiles at or above it, and pins beside it. */
  #resolversOf(manifest: ReadFile): ReadFile[] {
    const isPinList = ({ format, folder }: ReadFile): boolean =>
      format === 'requirements.txt' &&
      (folder === manifest.folder || folder === resolve(manifest.folder, 'requirements'));
    return this.files.filter(
      (file) => file !== manifest && (isManifest(file) ? isPinList(file) : contains(file, manifest)),
    );
  }

  /** The project's own packages. An npm lockfile gives their names, and their package.json their versions. */
  #membersFor(manifest: ReadFile, locks: readonly ReadFile[]): Dependency[] {
    const top = this.files.find((file) => file.hasWorkspaces && contains(file, manifest));
    const owned = locks.flatMap((lock) => lock.owned);
    const ownedKeys = new Set(owned.map(keyOf));
    const selves = this.files.flatMap(({ self, path, folder }) =>
      self && path !== manifest.path && (ownedKeys.has(keyOf(self)) || (top && contains(top, { folder }))) ? self : [],
    );
    const described = new Set(selves.map(keyOf));
    return [...selves, ...owned.filter((one) => !described.has(keyOf(one)))];
  }

  /** What a manifest asks for is left out where a lockfile has resolved it, and then counts as direct there. */
  #unresolved(manifest: ReadFile, resolvers: readonly ReadFile[], direct: Set<Dependency>): Dependency[] {
    const locks = resolvers.filter((file) => !isManifest(file));
    const members = groupBy(this.#membersFor(manifest, locks), keyOf);
    return manifest.dependencies.filter((asked) => {
      const { isDirect, mayBeUnused, includes } = manifest.places.get(asked) as Place;
      if (includes) return includes.includes('://');
      const isMember = members.get(keyOf(asked))?.some((member) => linksTo(asked, member, manifest));
      if (isMember && !locks.some(({ byName }) => byName.has(keyOf(asked)))) return false;
      const among = asked.version || asked.foreign ? locks : resolvers;
      const held = among.flatMap(({ byName }) => byName.get(keyOf(asked)) ?? []);
      const resolved = held.filter((locked) => allows(asked, locked));
      if (isDirect) for (const locked of resolved) direct.add(locked);
      if (resolved.length > 0) return false;
      const hasLock = locks.some(({ dependencies }) => dependencies[0]?.ecosystem === asked.ecosystem);
      // An override outranks the range that a manifest asks for, so the lockfile's version is the one installed.
      const isOverridden = held.some((locked) =>
        this.files.some((file) => file.byName.get(keyOf(locked))?.some((one) => isForcing(file, one, locked))),
      );
      return asked.version !== null || !(isOverridden || (hasLock && mayBeUnused));
    });
  }

  /** Every place where a package has to be checked. */
  listed(): Listed[] {
    const direct = new Set<Dependency>();
    const described = new Set<ReadFile>();
    const kept = this.files.map((file) => {
      if (!isManifest(file)) return file.dependencies;
      const resolvers = this.#resolversOf(file);
      for (const lock of resolvers) {
        if (lock.folder === file.folder && lock.dependencies[0]?.ecosystem === file.dependencies[0]?.ecosystem)
          described.add(lock);
      }
      return this.#unresolved(file, resolvers, direct);
    });
    return this.files.flatMap((file, index) =>
      (kept[index] ?? []).map((dependency) => {
        const place = file.places.get(dependency) as Place;
        const isKnown = direct.has(dependency) || (described.has(file) && !SBOMS.includes(file.format));
        const isDirect = place.isDirect ?? (isKnown ? direct.has(dependency) : null);
        return { path: file.path, dependency, place, isDirect };
      }),
    );
  }
}

function isForcing(file: ReadFile, forced: Dependency, locked: Dependency): boolean {
  const { isDirect, mayBeUnused } = file.places.get(forced) as Place;
  return isDirect === false && mayBeUnused === true && allows(forced, locked);
}
