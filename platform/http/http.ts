export interface HttpRequest {
  url: string;
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  /** For one try, from connecting to the last byte. Default 30 s. */
  timeoutMs?: number;
  /** After decompression. Default 32 MB. */
  maxBytes?: number;
  /** Further tries after a network error, a 429 or a 5xx. Default 2. */
  retries?: number;
  /** Default 5. With 0, a redirect is returned as it is. */
  maxRedirects?: number;
  /** The least time between two requests to this host. */
  paceMs?: number;
  /** Refuse private addresses, at every redirect too. For any URL that a caller or an upstream chose. */
  publicOnly?: boolean;
  /** Skip the host's queue, pace and breaker, for a caller that keeps its own by URL. */
  isUnqueued?: boolean;
  /** Stream the body to this file instead of holding it in memory. */
  saveTo?: string;
  /** Only the status and headers count, whatever becomes of the body. */
  ignoresBody?: boolean;
  signal?: AbortSignal;
}

export interface HttpReply {
  /** After redirects. */
  url: string;
  status: number;
  /** Names are lower-case. */
  headers: Record<string, string>;
  /** Empty with `saveTo` or `ignoresBody`. */
  body: Buffer;
  /** From the start of the last try, in whole milliseconds. */
  timing?: { firstByteMs: number; totalMs: number };
}

/** All outbound HTTP. Any status is a reply; having none is an `HttpError`. */
export interface Http {
  request(request: HttpRequest): Promise<HttpReply>;
}

export class HttpError extends Error {
  override name = 'HttpError';
  readonly code: 'offline' | 'refused' | 'timeout' | 'too_large' | 'network' | 'breaker_open';

  constructor(code: HttpError['code'], message: string) {
    super(message);
    this.code = code;
  }
}
