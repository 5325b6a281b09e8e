import type { Handler, ResponseOf } from '../../../frame.ts';
import { invalidParameter, noData } from '../../../frame.ts';
import { cohortMember, normalizePackageName } from '../../common/cohort.ts';
import type * as contracts from '../contracts/package.ts';
import { type AuditedPackage, INSTALL_AGE, type MatchedCve } from '../contracts/shapes.ts';
import { AUDIT_READS, osvAdvisories } from '../datasets.ts';
import { advisoriesAsOf, findingsFor, OSV_SOURCES } from '../queries/advisories.ts';
import { signalsFor, waivedWithoutKev, whyNoAllClear } from '../queries/audit.ts';
import { kevOnlyFindings, recordedVersions } from '../queries/kev-only.ts';
import { worstThreatFirst } from '../rules/cve-signals.ts';
import { isUnfixed, newestFix } from '../rules/findings.ts';
import { auditPackage } from '../rules/package-audit.ts';
import { openRiskScore, riskBandOf } from '../rules/package-risk.ts';
import { exactVersion } from '../rules/versions.ts';

type Answer = ResponseOf<typeof contracts.packageVerdict>;

const MAX_REASONS = 20;
const MINOR = ['medium', 'low', 'none'];

function reasonOf(match: MatchedCve): Answer['reasons'][number] {
  const { cve_id, summary, affected_version_ranges, fixed_in, is_malware, exploited_in_wild } = match;
  const flaw = exploited_in_wild ? 'exploited_advisory' : 'open_advisory';
  const score = match.cvss_score === null ? '' : `CVSS ${match.cvss_score}, `;
  const fix = fixed_in ? `Fixed in ${fixed_in}.` : 'No fix is listed.';
  const versions = affected_version_ranges.join('; ') || 'versions that are not known';
  return {
    signal: is_malware ? 'known_malicious' : flaw,
    severity: match.severity_label,
    detail: `${cve_id}: ${summary} (${score}affects ${versions}). ${is_malware ? '' : fix}`.trim(),
  };
}

const openOf = ({ matched_cves }: AuditedPackage): MatchedCve[] =>
  matched_cves.filter(({ version_status }) => version_status !== 'cleared').sort(worstThreatFirst);

function verdictOf(open: readonly MatchedCve[], isPinned: boolean): Answer['verdict'] {
  if (open.some(({ is_malware, version_status }) => is_malware && (!isPinned || version_status === 'affected'))) {
    return 'BLOCK';
  }
  const isMinor = ({ severity_label, exploited_in_wild }: MatchedCve): boolean =>
    MINOR.includes(severity_label) && !exploited_in_wild;
  return open.every(isMinor) ? 'GO' : 'REVIEW';
}

function recommend(verdict: Answer['verdict'], isPinned: boolean, openCount: number, better: string | null): string {
  if (verdict === 'BLOCK') {
    return isPinned
      ? 'Do not install it: this version is malware.'
      : 'Do not install it unless you have checked the exact version: malware was published under this name.';
  }
  const clear = openCount > 0 ? 'Only advisories of medium or low severity are open.' : 'No advisory is open.';
  const lead = verdict === 'GO' ? clear : 'Read the open advisories before you install it.';
  if (!better) return lead;
  return `${lead} ${isPinned ? `Upgrade to ${better}.` : `Use ${better} or later: earlier versions have known flaws.`}`;
}

export const packageVerdict: Handler<typeof contracts.packageVerdict> = async (params, { data, now }) => {
  const { ecosystem, version = null } = params;
  if (version && !exactVersion(ecosystem, version)) {
    throw invalidParameter('version', `must be one exact ${ecosystem} version, such as 1.2.3`);
  }
  const asOf = advisoriesAsOf(data, [ecosystem]);
  if (!asOf) return noData(data.hintFor(osvAdvisories[ecosystem]));

  const spellings = [params.package, params.package.toLowerCase()].map((name) => ({
    ecosystem,
    name: normalizePackageName(ecosystem, name),
  }));
  const findingsOf = await findingsFor(data, spellings);
  const known = spellings.find((one) => findingsOf(one).length > 0 || cohortMember(ecosystem, one.name));
  if (!known) {
    const hint = 'No security feed names this package, and it is outside the AI cohort. That does not show it is safe.';
    return noData(hint, {}, 'out_of_coverage');
  }

  const completed = await recordedVersions(data, findingsOf(known));
  const findings = [...findingsOf(known).map(completed), ...(await data.load(kevOnlyFindings))(known)];
  const weighed = version
    ? findings
    : findings.filter((finding) => finding.is_malware || isUnfixed(ecosystem, finding));
  const signals = await signalsFor(data, findings);
  const audited = auditPackage({ ...known, version }, weighed, signals);
  const open = openOf(audited);
  const found = verdictOf(open, version !== null);
  const doubt = found === 'GO' ? whyNoAllClear(data, ecosystem, now, INSTALL_AGE) : undefined;
  const verdict = doubt ? 'REVIEW' : found;
  const risk_score = openRiskScore(open);
  const detail = `Advisories known: ${findings.length}. Open${version ? ` for ${version}` : ''}: ${open.length}.`;
  const better = version ? audited.upgrade_to : newestFix(ecosystem, findings);
  const left = better && openOf(auditPackage({ ...known, version: better }, findings, signals))[0];
  const caveat =
    left && verdict !== 'BLOCK'
      ? ` ${better} is not clear either: the worst that may apply to it is ${left.cve_id} (${left.severity_label}${left.exploited_in_wild ? ', exploited' : ''}).`
      : '';
  const otherRegistry = OSV_SOURCES[ecosystem === 'npm' ? 'PyPI' : 'npm'];
  const answer: Answer & { freshness: object } = {
    verdict_kind: 'package_safety',
    package: known.name,
    ecosystem,
    version,
    verdict,
    risk_score,
    risk_band: riskBandOf(risk_score),
    reasons: [...open.slice(0, MAX_REASONS).map(reasonOf), { signal: 'advisory_count', severity: 'info', detail }],
    coverage_sources: data.sourcesOf(AUDIT_READS).flatMap(({ id }) => (id === otherRegistry ? [] : id)),
    recommendation: doubt
      ? `No all-clear. ${doubt}`
      : recommend(verdict, version !== null, open.length, better) + caveat,
    method: 'heuristic',
    freshness: { as_of: asOf },
  };
  return waivedWithoutKev(data, answer, doubt !== undefined);
};
