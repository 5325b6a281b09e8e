// Each vendor's usage object as counts that do not overlap. The object's shape decides, never the model's maker.
import type { Usage } from '../price-usage.ts';
import type { Meter } from '../rate-card.ts';
import { BadRow, count, NOTHING, type Row, rowOf, rowsOf } from './call.ts';

/** A count of input that is null was not logged, and is not a count of none. */
const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** Moves tokens out of a wider meter into their own. */
function carve(usage: Usage, wider: Meter, meter: Meter, tokens: number): void {
  if (tokens === 0) return;
  const left = (usage[wider] ?? 0) - tokens;
  if (left < 0) throw new BadRow(`its ${meter} tokens are more than the ${wider} tokens that should include them`);
  usage[wider] = left;
  usage[meter] = (usage[meter] ?? 0) + tokens;
}

/** `all` counts a medium's tokens in the whole prompt, and `cached` those of them that were read from the cache. */
function carveMedium(usage: Usage, medium: 'audio' | 'image', all: number, cached: number): void {
  if (all === 0 && cached === 0) return;
  carve(usage, 'cache_read', `cache_read_${medium}`, cached);
  carve(usage, 'input', `input_${medium}`, Math.max(0, all - cached));
}

/** A table for many vendors has a column for each name, with 0 in those that a row does not use. */
function readWithin(given: Row): number {
  return (
    count(given.cached_tokens ?? given.cached_input_tokens) ||
    count(given.prompt_cache_hit_tokens) ||
    count(given.cache_read_tokens)
  );
}

/** Anthropic's and Bedrock's count the cache beside the input. */
function besideUsage(input: unknown, read: unknown, written: unknown, forAnHour: unknown, output: unknown): Usage {
  const usage = {
    input: count(input),
    cache_read: count(read),
    cache_write: count(written),
    output: count(output),
    requests: 1,
  };
  carve(usage, 'cache_write', 'cache_write_1h', count(forAnHour));
  return usage;
}

/** Undefined where nothing is cached under Anthropic's names. */
function anthropicUsage(given: Row): Usage | undefined {
  const { ephemeral_5m_input_tokens: short, ephemeral_1h_input_tokens: long } = rowOf(given.cache_creation);
  const forAnHour = count(long ?? given.cache_write_1h_tokens);
  const written = Math.max(count(given.cache_creation_input_tokens), count(short) + forAnHour);
  const read = count(given.cache_read_input_tokens);
  if (read + written === 0) return undefined;
  if (readWithin(given) > read || count(given.cache_write_tokens) > written) {
    throw new BadRow('it counts its cache in two ways, as a part of the input and in addition to it');
  }
  return besideUsage(given.input_tokens, read, written, forAnHour, given.output_tokens);
}

function converseUsage(given: Row): Usage {
  const forAnHour = rowsOf(given.cacheDetails).find(({ ttl }) => ttl === '1h')?.inputTokens;
  const { inputTokens, cacheReadInputTokens, cacheWriteInputTokens, outputTokens } = given;
  return besideUsage(inputTokens, cacheReadInputTokens, cacheWriteInputTokens, forAnHour, outputTokens);
}

/** A line of Bedrock's invocation log. */
export function invocationUsage(input: Row, output: Row): Usage {
  const { inputTokenCount, cacheReadInputTokenCount, cacheWriteInputTokenCount } = input;
  return besideUsage(inputTokenCount, cacheReadInputTokenCount, cacheWriteInputTokenCount, 0, output.outputTokenCount);
}

/** Google's Python library writes the same fields in snake case. */
function camelCased(given: Row): Row {
  const nameOf = (key: string): string => key.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(given).map(([key, value]) => [nameOf(key), value]));
}

function tokensOf(details: unknown, modality: string): number {
  if (!Array.isArray(details)) return 0;
  const own = rowOf(details.find((one) => rowOf(one).modality === modality));
  return count(own.tokenCount ?? own.token_count);
}

function geminiUsage(given: Row): Usage {
  const prompt = count(given.promptTokenCount) + count(given.toolUsePromptTokenCount);
  const output = count(given.candidatesTokenCount ?? given.responseTokenCount);
  const thoughts = count(given.thoughtsTokenCount);
  const usage: Usage = { input: prompt, cache_read: 0, cache_write: 0, output, requests: 1 };
  if (thoughts > 0 && count(given.totalTokenCount) === prompt + output) carve(usage, 'output', 'reasoning', thoughts);
  else if (thoughts > 0) usage.reasoning = thoughts;
  carve(usage, 'input', 'cache_read', count(given.cachedContentTokenCount));
  const { promptTokensDetails: all, cacheTokensDetails: cached } = given;
  carveMedium(usage, 'audio', tokensOf(all, 'AUDIO'), tokensOf(cached, 'AUDIO'));
  carveMedium(usage, 'image', tokensOf(all, 'IMAGE'), tokensOf(cached, 'IMAGE'));
  carve(usage, 'input', 'input_video', Math.max(0, tokensOf(all, 'VIDEO') - tokensOf(cached, 'VIDEO')));
  const made = given.candidatesTokensDetails ?? given.responseTokensDetails;
  carve(usage, 'output', 'output_audio', tokensOf(made, 'AUDIO'));
  carve(usage, 'output', 'output_image', tokensOf(made, 'IMAGE'));
  return usage;
}

function carveMedia(usage: Usage, asked: Row, made: Row): void {
  const cached = rowOf(asked.cached_tokens_details);
  carveMedium(usage, 'audio', count(asked.audio_tokens), count(cached.audio_tokens));
  carveMedium(usage, 'image', count(asked.image_tokens), count(cached.image_tokens));
  carve(usage, 'output', 'output_audio', count(made.audio_tokens));
  carve(usage, 'output', 'output_image', count(made.image_tokens));
}

/** OpenAI's shapes and those modelled on them, where details are parts of the input and output, unless the total says not. */
export function inclusiveUsage(given: Row, model = ''): Usage {
  const isChat = isGiven(given.prompt_tokens);
  const input = count(isChat ? given.prompt_tokens : given.input_tokens);
  const output = count(given.completion_tokens ?? given.output_tokens);
  const asked = rowOf(given.prompt_tokens_details ?? given.input_tokens_details ?? given.input_token_details);
  const made = rowOf(given.completion_tokens_details ?? given.output_tokens_details ?? given.output_token_details);
  const read =
    count(asked.cached_tokens ?? asked.cache_read) || readWithin(given) || count(given.cache_read_input_tokens);
  const written =
    count(asked.cache_write_tokens ?? asked.cache_creation) ||
    count(given.cache_write_tokens ?? given.cache_write_input_tokens) ||
    count(given.cache_creation_input_tokens);
  const reasoning = count(made.reasoning_tokens ?? made.reasoning ?? given.reasoning_tokens);
  const total = count(given.total_tokens);
  const usage: Usage = { input, cache_read: read, cache_write: written, output, requests: 1 };

  const surplus = total === 0 ? 0 : total - input - output;
  const isAdded =
    reasoning > 0 &&
    (total === 0 ? isChat && model.includes('grok') : surplus === reasoning || surplus === reasoning + read + written);
  const left = total > 0 && isAdded ? surplus - reasoning : surplus;
  if (isAdded) usage.reasoning = reasoning;
  else carve(usage, 'output', 'reasoning', reasoning);
  if (left === 0 || left !== read + written) {
    usage.input = input - read - written;
    if (usage.input < 0) throw new BadRow('its cached tokens are more than the input tokens that should include them');
    // Gemini's OpenAI-style replies show thinking only in the total.
    if (left > 0 && model.includes('gemini')) usage.reasoning = reasoning + left;
    else if (left !== 0) throw new BadRow('its counts do not add up to its total_tokens');
  }
  if (written > 0 || given.cache_write_1h_tokens) {
    const { ephemeral_1h_input_tokens: long } = rowOf(asked.cache_creation_token_details ?? given.cache_creation);
    carve(usage, 'cache_write', 'cache_write_1h', count(long ?? given.cache_write_1h_tokens));
  }
  if (asked !== NOTHING || made !== NOTHING) carveMedia(usage, asked, made);
  // An image model's reply does not say that its output is an image.
  if (made === NOTHING && model.includes('gpt-image')) carve(usage, 'output', 'output_image', output);
  return usage;
}

/** Undefined for an object that has no count of input tokens. */
export function usageOf(given: Row, model?: string): Usage | undefined {
  if (isGiven(given.prompt_tokens)) return inclusiveUsage(given, model);
  if (isGiven(given.input_tokens)) {
    const cache = given.cache_read_input_tokens ?? given.cache_creation_input_tokens ?? given.cache_creation;
    const isBeside = isGiven(cache) && !given.input_tokens_details;
    return (isBeside && anthropicUsage(given)) || inclusiveUsage(given, model);
  }
  if (isGiven(given.promptTokenCount)) return geminiUsage(given);
  if (isGiven(given.prompt_token_count)) return geminiUsage(camelCased(given));
  if (!isGiven(given.inputTokens)) return undefined;
  if (given.cacheReadInputTokens !== undefined || given.cacheWriteInputTokens !== undefined)
    return converseUsage(given);
  const { inputTokens: input_tokens, outputTokens: output_tokens, totalTokens: total_tokens } = given;
  const { cacheReadTokens = given.cachedInputTokens, cacheWriteTokens } = rowOf(given.inputTokenDetails ?? given);
  const cache = { cached_tokens: cacheReadTokens, cache_write_tokens: cacheWriteTokens };
  return inclusiveUsage(
    { input_tokens, output_tokens, total_tokens, reasoning_tokens: given.reasoningTokens, ...cache },
    model,
  );
}
