import { useEffect, useState } from 'preact/hooks';

/** Undefined while it is on its way, or the reason why it failed. */
export function useAnswer<T>(
  get: (abandoned: AbortSignal) => Promise<T>,
  inputs: unknown[],
): T | Error | undefined {
  const [answer, setAnswer] = useState<T | Error>();
  useEffect(() => {
    const controller = new AbortController();
    const keep = (value: T | Error): void => void (controller.signal.aborted || setAnswer(value));
    setAnswer(undefined);
    get(controller.signal).then(keep, keep);
    return () => controller.abort();
  }, inputs);
  return answer;
}
