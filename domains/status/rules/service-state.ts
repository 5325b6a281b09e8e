// From what a status page shows to a state for the whole service and one for its API.
import { makerOf } from '../../common/providers.ts';
import type { Component, Incident, Polls, State } from '../datasets.ts';
import type { StatusPage } from './status-pages.ts';

const SEVERITY: readonly State[] = ['operational', 'unknown', 'degraded', 'down'];
/** Hosts list a component for each model, so one in outage is not the API down. This share of them is. */
export const DOWN_SHARE = 0.5;
const DEGRADED_CREDIT = 0.5;

const APP_WORDS = [
  'web ?site|web|apps?|dashboard|console|playground|docs|documentation|ui|ios|android|desktop|extension',
  'log ?ins?|sign[- ]?(in|up)|sso|billing|payments?|support',
  'chatgpt|claude\\.ai|cowork|connectors?|workspace|sandbox',
];
const SIDE_FEATURE_STEMS = [
  'audio|speech|voice|whisper|tts|realtime|image|imagine|video|sora|embed|rerank|moderation|ocr',
  'fine[- ]?tun|batch|files?\\b|vector stores?|codex|compliance|costs?\\b|ads\\b',
];
const APPS = new RegExp(`\\b(${APP_WORDS.join('|')})\\b`, 'i');
const SIDE_FEATURES = new RegExp(`\\b(${SIDE_FEATURE_STEMS.join('|')})[\\w-]*( ?API\\b)?`, 'gi');
const MODEL_CALLS = /API\b|completions|inference|\bmodels?\b/i;
/** Each word or two that a number follows, as in `GLM5.2` and `Claude Opus 5`. */
const VERSIONED = /\b(?=([a-z]+(?: [a-z]+)?[ -]?\d))/g;

type Scope = Pick<StatusPage, 'api' | 'sells'>;

export function worst(states: readonly State[]): State {
  return SEVERITY.findLast((state) => states.includes(state)) ?? 'operational';
}

function namesModel(text: string): boolean {
  return [...text.toLowerCase().matchAll(VERSIONED)].some(([, name = '']) => makerOf(name.replaceAll(' ', '-')));
}

/** Whether a title or a component's name is about model calls; null if it does not say. */
function isAboutApi(text: string, { sells, api }: Scope): boolean | null {
  // A tool shares its page with its maker's other APIs, as Copilot does with GitHub's.
  const own = sells === 'tools' && api?.test(text) === false ? text.replace(/API\b/gi, '') : text;
  const rest = sells ? own : own.replace(SIDE_FEATURES, '');
  if (MODEL_CALLS.test(rest)) return true;
  if (rest !== text || APPS.test(text)) return false;
  return namesModel(text) || null;
}

export function markApi(components: readonly Omit<Component, 'is_api'>[], scope: Scope): Component[] {
  // A page that has renamed its components is read like one that we have no pattern for.
  const pattern = components.some(({ name }) => scope.api?.test(name)) ? scope.api : undefined;
  return components.map((one) => ({
    ...one,
    is_api: pattern?.test(one.name) ?? isAboutApi(one.name, scope) !== false,
  }));
}

export function affectsApi(
  { title, components }: Pick<Incident, 'title' | 'components'>,
  onPage: readonly Component[],
  scope: Scope,
): boolean | null {
  const isApi = (name: string): boolean =>
    onPage.find((one) => one.name === name)?.is_api ?? scope.api?.test(name) ?? isAboutApi(name, scope) !== false;
  if (components.length === 0) return isAboutApi(title, scope);
  // With no components to look at, as in a feed, "[API] Video is slow" is known to be a side feature only by its title.
  return components.some(isApi) && (onPage.length > 0 || isAboutApi(title, scope) !== false);
}

function stateOfComponents(components: readonly Component[]): State {
  const states = components.map(({ status }) => status);
  const down = states.filter((status) => status === 'down').length;
  return down > 0 && down < states.length * DOWN_SHARE ? 'degraded' : worst(states);
}

function apiStateOf({ impact, affects_api, is_monitoring }: Incident, hasApiComponents: boolean): State {
  if (affects_api === false || impact === 'informational') return 'operational';
  const isSerious = impact === 'major' || impact === 'critical';
  if (affects_api === null && hasApiComponents) return isSerious ? 'degraded' : 'operational';
  return impact === 'critical' && !is_monitoring ? 'down' : 'degraded';
}

/** `headline` is the page's own overall state. It speaks for the API only when nothing more exact is shown. */
export function judge(
  headline: State,
  components: readonly Component[],
  open: readonly Incident[],
  mayHaveMore: boolean,
): { status: State; api_status: State } {
  const api = components.filter(({ is_api }) => is_api);
  const isExplained = open.length > 0 || components.some(({ status }) => status !== 'operational');
  const api_status = worst([
    stateOfComponents(api),
    (api.length === 0 || mayHaveMore) && !isExplained ? headline : 'operational',
    ...open.map((incident) => apiStateOf(incident, api.length > 0)),
  ]);
  const elsewhere = [headline, ...components.map(({ status }) => status)];
  const hasTrouble = elsewhere.some(isImpaired) || open.some(({ impact }) => impact !== 'informational');
  return { status: worst([api_status, hasTrouble ? 'degraded' : 'operational']), api_status };
}

export function isImpaired(state: State): boolean {
  return state === 'degraded' || state === 'down';
}

export function totalPolls(all: readonly Partial<Polls>[]): Polls {
  const total = { operational: 0, degraded: 0, down: 0, unknown: 0 };
  for (const polls of all) for (const state of SEVERITY) total[state] += polls[state] ?? 0;
  return total;
}

export function knownPolls({ operational, degraded, down }: Polls): number {
  return operational + degraded + down;
}

/** 0 to 1. Unknown polls count as neither up nor down; with no others it is null. */
export function uptimeOf(polls: Polls): number | null {
  const known = knownPolls(polls);
  return known > 0 ? (polls.operational + polls.degraded * DEGRADED_CREDIT) / known : null;
}

/** The worst state that any poll read. */
export function worstPolled(polls: Polls): State {
  return SEVERITY.findLast((state) => state !== 'unknown' && polls[state] > 0) ?? 'unknown';
}
