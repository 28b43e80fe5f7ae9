/** Wraps `work` so that runs never overlap, and any number of calls during one run lead to one more. */
export function coalesced(work: () => Promise<void>): () => void {
  let tail = Promise.resolve();
  let isQueued = false;
  return () => {
    if (isQueued) return;
    isQueued = true;
    tail = tail
      .then(() => {
        isQueued = false;
        return work();
      })
      .catch(console.error);
  };
}
