// What a CVE record's `affected` list means: statuses, the default for versions not listed, and changes within a range.
import type { Ecosystem } from '../../common/cohort.ts';
import type { ShownProduct } from '../contracts/cve.ts';
import type { Advisory, AffectedProduct, ProductStatus, VersionRange } from '../datasets.ts';
import { looseName } from './loose-name.ts';
import { describeRange, versionStatus } from './version-match.ts';
import { boundVersion } from './versions.ts';

type Stated = AffectedProduct['versions'][number];
/** A run of versions with one status, or else one version or phrase as the record words it. */
type Span = { status: ProductStatus } & ({ range: VersionRange } | { text: string });

const NOT_STATED = /^(n\/a|unspecified|unknown|-|)$/i;
const FROM_THE_FIRST = /^(0|\*|n\/a|unspecified|-|)$/i;
const byVersion = new Intl.Collator('en', { numeric: true }).compare;

const rangeOf = (introduced: string | null, fixed: string | null, last_affected: string | null): VersionRange => ({
  introduced,
  fixed,
  last_affected,
  last_known: null,
});

/** GitHub writes a range into `version`, as `>= 1.0, < 1.5`. */
function spanOfText(text: string, status: ProductStatus): Span {
  const [, from = null, orEqual, to] = /^(?:>= ?([^\s,]+), ?)?<(=?) ?([^\s,]+)$/.exec(text) ?? [];
  return to ? { status, range: orEqual ? rangeOf(from, null, to) : rangeOf(from, to, null) } : { status, text };
}

function spansOf({ version, status, less_than, less_than_or_equal, changes }: Stated): Span[] {
  if (less_than === null && less_than_or_equal === null && changes.length === 0) return [spanOfText(version, status)];
  const [below, through] = [less_than, less_than_or_equal].map((end) => (end === '*' ? null : end)) as [
    string | null,
    string | null,
  ];
  // A record need not list its changes in order.
  const steps = changes.filter(({ at }) => at !== below).sort((a, b) => byVersion(a.at, b.at));
  const starts = [{ at: FROM_THE_FIRST.test(version) ? null : version, status }, ...steps];
  return starts.map((start, index) => {
    const next = steps[index];
    return { status: start.status, range: next ? rangeOf(start.at, next.at, null) : rangeOf(start.at, below, through) };
  });
}

/** A product that is listed with no word on any version is listed as affected. */
export function statusOf({ default_status, versions }: AffectedProduct): ProductStatus {
  const statuses = [default_status, ...versions.flatMap(spansOf).map(({ status }) => status)].filter(Boolean);
  if (statuses.length === 0 || statuses.includes('affected')) return 'affected';
  return statuses.includes('unknown') ? 'unknown' : 'unaffected';
}

export function labelOf({ vendor, product, package_name }: AffectedProduct): string {
  const name = (product ?? package_name) as string;
  return vendor && !name.startsWith(vendor) ? `${vendor} ${name}` : name;
}

function describe({ default_status, versions }: AffectedProduct, wanted: ProductStatus): string[] {
  const texts = versions.flatMap(spansOf).flatMap((span) => {
    if (span.status !== wanted) return [];
    if ('range' in span) return describeRange(span.range);
    return NOT_STATED.test(span.text) ? [] : /^v?\d\S*$/.test(span.text) ? `= ${span.text}` : span.text;
  });
  const rest = default_status === wanted ? [versions.length > 0 ? 'all other versions' : 'all versions'] : [];
  return [...new Set([...texts, ...rest])];
}

export function shownProduct(product: AffectedProduct): ShownProduct {
  return {
    ...product,
    status: statusOf(product),
    affected_version_ranges: describe(product, 'affected'),
    unaffected_version_ranges: describe(product, 'unaffected'),
  };
}

/** The record's products that have this package's name, perhaps after an owner as in `owner/name`. */
export function productsNamed(products: readonly AffectedProduct[], name: string): AffectedProduct[] {
  const isIt = (given: string | null): boolean =>
    given !== null && [given, given.split('/').at(-1) as string].some((one) => looseName(one) === looseName(name));
  // A distributor's build, such as Red Hat's, has the package's name and versions of its own.
  const own = products.filter(({ product }) => isIt(product));
  return own.length > 0
    ? own
    : products.filter(
        ({ package_name, versions }) =>
          isIt(package_name) && versions.every(({ version_type }) => version_type !== 'rpm'),
      );
}

/** Their affected versions for matching. Undefined unless every statement can be read, since the rest are then cleared. */
export function versionsAffected(
  ecosystem: Ecosystem,
  products: readonly AffectedProduct[],
): Pick<Advisory, 'ranges' | 'versions'> | undefined {
  const ranges: VersionRange[] = [];
  const versions: string[] = [];
  const isVersion = (bound: string | null): boolean => bound === null || boundVersion(ecosystem, bound) !== null;
  // Some issuers repeat the fixed version as the first one, and such an empty range would clear every version.
  const isUsable = (range: VersionRange): boolean => {
    if (![range.introduced, range.fixed, range.last_affected].every(isVersion)) return false;
    const first = range.introduced && boundVersion(ecosystem, range.introduced);
    return (
      !first || versionStatus(ecosystem, first, { ranges: [range], versions: [], is_malware: false }) !== 'cleared'
    );
  };
  for (const { default_status, versions: stated } of products) {
    if (default_status === 'affected' || stated.length === 0) return undefined;
    for (const span of stated.flatMap(spansOf).filter(({ status }) => status !== 'unaffected')) {
      if (span.status === 'unknown') return undefined;
      if ('range' in span && isUsable(span.range)) ranges.push(span.range);
      // One version, with nothing said of the others, is only the one that was tested.
      else if ('text' in span && default_status === 'unaffected' && isVersion(span.text)) versions.push(span.text);
      else return undefined;
    }
  }
  return ranges.length + versions.length > 0 ? { ranges, versions } : undefined;
}
