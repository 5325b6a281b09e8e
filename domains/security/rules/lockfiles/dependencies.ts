// What the lockfile readers share: their error, and the list that they fill.

import { type Ecosystem, normalizePackageName } from '../../../common/cohort.ts';
import type { Dependency } from '../dependency.ts';
import { exactVersion } from '../versions.ts';

const MAX_PACKAGES = 20_000;
/** A real project has a few; thousands of one much-advised package would only multiply the work and the answer. */
const MAX_VERSIONS_OF_A_PACKAGE = 250;
const MAX_SHOWN_LENGTH = 120;
/** npm's limit of 214 characters is the looser of the two registries'. */
const PACKAGE_NAME = /^(?=.{1,214}$)(@[\w.~!*'()-]+\/)?[\w.~!*'()-]+$/;

/** The message continues the sentence "lockfile …". */
export class LockfileError extends Error {
  override name = 'LockfileError';
}

export class LockfileTooLarge extends LockfileError {}

export class NotCovered extends LockfileError {
  constructor(file: string, ecosystem: string) {
    super(`is ${file}, and this ecosystem is not covered (${ecosystem}); only PyPI and npm packages can be audited`);
  }
}

/** Where a file names a package, and how. */
export interface Place {
  /** A function where finding the line takes a pass over the text. */
  line: number | (() => number);
  /** Whether the project asks for it itself. Undefined where the file does not say. */
  isDirect?: boolean;
  /** A peer or an override: a lockfile need not hold it. */
  mayBeUnused?: boolean;
  /** The entry is no package, but this other requirements file. */
  includes?: string;
}

/** A component of an SBOM that is from neither registry. */
export interface Uncovered {
  package: string;
  reason: string;
  place: Place;
}

/** A relative path that does not leave the project's folder. */
export function isInProject(path: string): boolean {
  return !/^(\.\.|[/\\~$])|:/.test(path) && !path.includes('/../');
}

/** A folder of the project, whose own dependencies the lockfile lists. An archive there is someone else's code. */
export function isOwnFolder(path: string): boolean {
  return isInProject(path) && !/\.(whl|egg|zip|tar|t?(gz|bz2?|xz|lz)|lzma|zst)(#|$)/i.test(path);
}

/** A piece of the caller's file, fit to send back: short, printable, and without the password or query of a URL. */
export function shown(text: string): string {
  const printable = text.slice(0, MAX_SHOWN_LENGTH * 10).replace(/[^ -~]/g, '?');
  const safe = printable.replace(/\/\/[^/\s]*@/g, '//').replace(/(\/\/[^\s?]*)\?\S*/g, '$1');
  return safe.length > MAX_SHOWN_LENGTH ? `${safe.slice(0, MAX_SHOWN_LENGTH - 1)}…` : safe;
}

export function badLine(line: number, text: string, problem: string): LockfileError {
  return new LockfileError(`cannot be read at line ${line} (${shown(text.trim())}): ${problem}`);
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return value !== null && typeof value === 'object' && !Array.isArray(value);
}

/** Splits `@scope/name@rest` at the `@` that ends the name. */
export function splitAtName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** Mirrors keep the registry's layout, `<name>/-/<file>`, so the host does not matter. */
export function isRegistryTarball(name: string, url: string): boolean {
  const plain = url.replace(/%2f/gi, '/').replace(/%40/g, '@');
  // GitHub Packages has a layout of its own, and only scoped names.
  const layouts = [`/${name}/-/`, `/${name}/download/`, ...(name.startsWith('@') ? [`/download/${name}/`] : [])];
  return /^https?:/.test(plain) && layouts.some((layout) => plain.includes(layout));
}

/** The dependencies of one file, without repeats. */
export class Dependencies {
  readonly places = new Map<Dependency, Place>();
  /** The project's own packages, which are no dependencies. */
  readonly owned: Dependency[] = [];
  readonly uncovered: Uncovered[] = [];
  /** Of a package.json: its own name and version, and whether the packages below it are linked in by theirs. */
  self: Dependency | undefined;
  hasWorkspaces = false;
  #ecosystem: Ecosystem = 'npm';
  #place: Place = { line: 1 };
  readonly #found = new Map<string, Dependency>();
  readonly #versionCounts = new Map<string, number>();

  /** The registry of what is added next. */
  from(ecosystem: Ecosystem): this {
    this.#ecosystem = ecosystem;
    return this;
  }

  /** The place of what is added next. */
  at(place: Place): this {
    this.#place = place;
    return this;
  }

  get all(): Dependency[] {
    return [...this.#found.values()];
  }

  #add(name: string, rest: Omit<Dependency, 'ecosystem' | 'name'>): void {
    const key = [this.#ecosystem, name, rest.version, rest.range, rest.foreign].join('\n');
    const known = this.#found.get(key);
    if (known) {
      if (this.#place.isDirect && !this.places.get(known)?.isDirect) this.places.set(known, this.#place);
      return;
    }
    const versions = (this.#versionCounts.get(name) ?? 0) + (rest.foreign ? 0 : 1);
    if (versions > MAX_VERSIONS_OF_A_PACKAGE) {
      throw new LockfileTooLarge(`lists more than ${MAX_VERSIONS_OF_A_PACKAGE} versions of ${name}`);
    }
    this.#versionCounts.set(name, versions);
    const dependency = { ecosystem: this.#ecosystem, name, ...rest };
    this.#found.set(key, dependency);
    this.places.set(dependency, this.#place);
    this.#checkSize();
  }

  #checkSize(): void {
    if (this.#found.size + this.uncovered.length > MAX_PACKAGES) {
      throw new LockfileTooLarge(`lists more than ${MAX_PACKAGES.toLocaleString('en-US')} packages`);
    }
  }

  #nameOf(name: string): string {
    if (!PACKAGE_NAME.test(name)) throw new LockfileError(`names "${shown(name)}", which is not a package name`);
    return normalizePackageName(this.#ecosystem, name);
  }

  pinned(name: string, version: string): void {
    this.#add(this.#nameOf(name), { version: shown(version) });
  }

  unpinned(name: string, range: string): void {
    // A shortened range could have another floor, so one that does not fit is dropped.
    this.#add(this.#nameOf(name), { version: null, ...(range && shown(range) === range && { range }) });
  }

  /** Something that is not installed from the registry, whatever it is called. */
  foreign(name: string, origin: string): void {
    this.skipped(name, `installed from ${shown(origin)}, not from the registry`);
  }

  skipped(name: string, reason: string): void {
    this.#add(shown(name), { version: null, foreign: reason });
  }

  own(name: string, version: string | null = null): void {
    this.owned.push({ ecosystem: this.#ecosystem, name: normalizePackageName(this.#ecosystem, name), version });
  }

  uncover(name: string, reason: string): void {
    this.uncovered.push({ package: shown(name), reason, place: this.#place });
    this.#checkSize();
  }

  /** What a lockfile resolved a name to: a version, or else the place that it came from. */
  resolved(name: string, target: string): void {
    if (exactVersion(this.#ecosystem, target)) this.pinned(name, target);
    else if (target === '') this.unpinned(name, '');
    else this.foreign(name, target);
  }
}
