import { canonicalModel } from './model-identity.ts';

/** How hard the model was told to think: Epoch's `_high` and `_32K`, Aider's `(high)`, LMArena's `-thinking-32k`. */
const SETTING =
  /_(\d+k|none|minimal|low|medium|x?high|max|thinking|unknown)$|(?<=claude.*)-thinking(-\d+k)?$|-(x?high|no-thinking)$/i;
/** Names that point to a newer model every few months. A past result under one is not today's model's. */
const MOVING = /^(deepseek-(chat|reasoner)|qwen3?-(max|plus|turbo|flash))$|-latest$/;

/** Leaderboards' names for models that the catalogs call otherwise. */
const SAME_AS = new Map(
  Object.entries({
    'claude-sonnet-3.5': 'claude-3.5-sonnet',
    'deepseek-chat-v2.5': 'deepseek-v2.5',
    'deepseek-chat-v3': 'deepseek-v3',
    'deepseek-chat-v3-0324': 'deepseek-v3-0324',
    'gemini-2.0-flash-001': 'gemini-2.0-flash',
    'gemini-2.0-flash-lite-001': 'gemini-2.0-flash-lite',
    'gemini-2.5-pro-exp-03-25': 'gemini-2.5-pro-preview-03-25',
    'gpt-3.5-turbo-0125': 'gpt-3.5-turbo',
    'gpt-4-0613': 'gpt-4',
    'grok-4-0709': 'grok-4',
    'kimi-k2-instruct': 'kimi-k2',
    'kimi-k2-0711-preview': 'kimi-k2',
    'kimi-k2-0905-preview': 'kimi-k2-0905',
    'kimi-k2-thinking-turbo': 'kimi-k2-thinking',
    'llama-4-maverick-17b-128e-instruct': 'llama-4-maverick',
    'llama-4-scout-17b-16e-instruct': 'llama-4-scout',
    'codestral-25.01': 'codestral-2501',
    'mistral-small-2501': 'mistral-small-24b-instruct-2501',
    'mistral-large-instruct-2411': 'mistral-large-2411',
    'mistral-nemo-instruct-2407': 'mistral-nemo',
    'open-mistral-nemo-2407': 'mistral-nemo',
    'open-mistral-7b': 'mistral-7b-instruct-v0.3',
    'mixtral-8x7b-instruct-v0.1': 'mixtral-8x7b-instruct',
    'open-mixtral-8x7b': 'mixtral-8x7b-instruct',
    'mixtral-8x22b-instruct-v0.1': 'mixtral-8x22b-instruct',
    'open-mixtral-8x22b': 'mixtral-8x22b-instruct',
    'llama-2-70b-chat-hf': 'llama-2-70b-chat',
    'llama-2-13b-chat-hf': 'llama-2-13b-chat',
    'llama-2-7b-chat-hf': 'llama-2-7b-chat',
  }),
);

/** The id under which a catalog's model has its scores. */
export function scoreKeyOf(model: string): string {
  return SAME_AS.get(model) ?? model;
}

/**
 * The canonical model behind a leaderboard's name.
 *
 * @example testedModel('claude-opus-4-5-20251101_32K') // 'claude-opus-4.5'
 */
export function testedModel(name: string): string {
  const bare = name
    .trim()
    // A month and day in brackets is a release, not a setting.
    .replace(/\((\d{4})\)/, '$1')
    .replace(/\s*\([^)]*\)/g, '')
    .replace(SETTING, '')
    .replace(/\+$/, '-plus')
    .replace(/(^|\/)c4ai-/i, '$1');
  const model = scoreKeyOf(canonicalModel(bare));
  return MOVING.test(model) ? `${model}-as-tested` : model;
}
