// The Vercel AI SDK's own attributes. Its `gen_ai.` counts have no cache, and mean other things in each version.
import { BadRow, type Call, count, NOTHING, type Row, rowOf, textOf } from './call.ts';
import { callOf } from './replies.ts';
import type { Tally } from './tally.ts';

/** What the host's reply said, which is JSON under the host's name. */
function metadataOf(attributes: Row): Row {
  const text = textOf(attributes['ai.response.providerMetadata']);
  try {
    return text ? Object.assign({}, ...Object.values(JSON.parse(text))) : NOTHING;
  } catch {
    throw new BadRow('its ai.response.providerMetadata is not valid JSON');
  }
}

/** The usage in one of the shapes that replies have, and whether the span counts the cache at all. */
function usageIn(attributes: Row, metadata: Row, inputTokens: unknown, outputTokens: unknown): [Row, boolean] {
  const own = rowOf(metadata.usage);
  // Anthropic's own may be a stream's first, from before the output.
  if (own.input_tokens !== undefined) return [{ ...own, output_tokens: outputTokens }, true];
  if (rowOf(metadata.usageMetadata).promptTokenCount !== undefined) return [rowOf(metadata.usageMetadata), true];
  // Version 4 has Anthropic's and Bedrock's cache here, in addition to the input.
  const cacheReadInputTokens = 'cacheReadInputTokens' in own ? own.cacheReadInputTokens : metadata.cacheReadInputTokens;
  const cacheWriteInputTokens = own.cacheWriteInputTokens ?? metadata.cacheCreationInputTokens;
  if (cacheReadInputTokens !== undefined)
    return [{ inputTokens, outputTokens, cacheReadInputTokens, cacheWriteInputTokens }, true];

  const used = (name: string): unknown => attributes[`ai.usage.${name}`];
  const cachedInputTokens = used('cachedInputTokens') ?? metadata.cachedPromptTokens;
  const cacheWriteTokens = used('inputTokenDetails.cacheWriteTokens') ?? cacheWriteInputTokens;
  const isItemised = used('inputTokenDetails.noCacheTokens') !== undefined;
  const mayBeBeside = !isItemised && /anthropic|bedrock/.test(String(attributes['ai.model.provider']));
  if (mayBeBeside && count(cachedInputTokens) + count(cacheWriteTokens) > 0)
    throw new BadRow('it does not show whether its cached tokens are a part of the input');
  const totals = { totalTokens: used('totalTokens'), reasoningTokens: used('reasoningTokens') };
  return [
    { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, ...totals },
    isItemised || cachedInputTokens !== undefined,
  ];
}

/** A span's call, with the counts, tier and region of the reply behind it. */
export function withSdkUsage(call: Call, attributes: Row, input: unknown, output: unknown, tally: Tally): Call {
  const metadata = metadataOf(attributes);
  const [usage, countsCache] = usageIn(attributes, metadata, input ?? 0, output);
  const reply = { model: call.model, usage, service_tier: metadata.serviceTier };
  const { parts, tier = call.tier, region } = callOf(reply, call.file, call.line, tally) as Call;
  const note = countsCache
    ? undefined
    : 'the span does not count cached tokens, nor Gemini’s thinking, so none were priced';
  return { ...call, parts, tier, region, note };
}
